@tool
extends RefCounted
## Puts a point that is clicked onto a [Path3D] on the ground or the piece under the mouse. Godot 4.6 puts it in the air.

const LiveWorld := preload("../world/live_world.gd")


## Call it with each click in the 3D view, before the editor has seen that.
static func watch(camera: Camera3D, click: InputEventMouseButton, undo: EditorUndoRedoManager) -> void:
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var path: Path3D = selected[0] as Path3D if selected.size() == 1 else null
	if path == null or path.curve == null:
		return
	var from: Vector3 = camera.project_ray_origin(click.position)
	var query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, from + camera.project_ray_normal(click.position) * camera.far)
	var hit: Dictionary = path.get_world_3d().direct_space_state.intersect_ray(query)
	var is_its_world: Callable = func(world: Node) -> bool: return world == hit["collider"] or world.is_ancestor_of(hit["collider"])
	if hit.get("collider") is Node and path.get_tree().get_nodes_in_group(LiveWorld.GROUP).any(is_its_world):
		_drop.call_deferred(path, _points_of(path.curve), path.to_local(hit["position"]), undo)


static func _points_of(curve: Curve3D) -> Array:
	return range(curve.point_count).map(curve.get_point_position)


# A click that moves a point or splits the curve is left alone.
static func _drop(path: Path3D, before: Array, onto: Vector3, undo: EditorUndoRedoManager) -> void:
	if path.curve.point_count != before.size() + 1 or _points_of(path.curve).slice(0, -1) != before:
		return
	var history: UndoRedo = undo.get_history_undo_redo(undo.get_object_history_id(path.curve))
	path.curve.set_point_position(before.size(), onto)
	# It joins the editor's own action, so that one undo takes the point away and a redo brings it back here.
	undo.create_action(history.get_current_action_name(), UndoRedo.MERGE_ALL, path.curve)
	undo.add_do_method(path.curve, &"set_point_position", before.size(), onto)
	undo.commit_action(false)
