@tool
extends RefCounted
## What is left to do for a scene's worlds once the editor has written it.


## The scene may be in another tab. If it is being saved under a new name, its root still has the earlier one.
static func finish(path: String) -> void:
	for root: Node in EditorInterface.get_open_scene_roots():
		var worlds: Array = ([root] + root.find_children("*", "UnderfootWorld")).filter(_is_being_saved.bind(root))
		for world: UnderfootWorld in worlds:
			var own_name: String = "." + str(root.get_path_to(world)).to_snake_case().validate_filename() if worlds.size() > 1 else ""
			_write_for_command_line(world, "%s%s.world.json" % [path.get_basename(), own_name])
		if not worlds.is_empty() and root.scene_file_path != path:
			_follow_new_name(root, path)


static func _is_being_saved(node: Node, root: Node) -> bool:
	return node is UnderfootWorld and (node == root or node.owner == root) and (node as UnderfootWorld).get_shaping().is_being_saved


static func _write_for_command_line(world: UnderfootWorld, path: String) -> void:
	if world.is_inside_tree():
		world.get_shaping().live.wait(false)
	var error: String = world.get_scatter().get_view().source.save_copy(path)
	if error != "":
		EditorInterface.get_editor_toaster().push_toast(error, EditorToaster.SEVERITY_WARNING)


static func _follow_new_name(root: Node, path: String) -> void:
	var is_due: bool = false
	for layer: UnderfootStrokesLayer in root.find_children("*", "UnderfootStrokesLayer"):
		is_due = layer.owner == root and layer.follow_scene_to(path) or is_due
	if is_due and root.is_inside_tree():
		root.get_tree().process_frame.connect(EditorInterface.save_scene, CONNECT_ONE_SHOT)
