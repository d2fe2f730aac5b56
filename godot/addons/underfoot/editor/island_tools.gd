@tool
extends HBoxContainer
## The 3D view's toolbar for an [UnderfootIsland], shown while it or anything under it is selected.

var _undo: EditorUndoRedoManager
var _island: UnderfootIsland
var _running: UnderfootIsland
var _idle: Array[Button] = []
var _linter: Button
var _cancel: Button
var _bar: ProgressBar = ProgressBar.new()
var _save_dialog: EditorFileDialog = EditorFileDialog.new()


func _init(undo: EditorUndoRedoManager) -> void:
	name = "UnderfootIslandTools"
	_undo = undo
	visible = false
	_linter = _add_button("Linter", _toggle_linter)
	_linter.toggle_mode = true
	_idle = [
		_add_button("Finalize", func() -> void: _finalize([_island])),
		_add_button("Finalize All", func() -> void: _finalize(_islands_in_scene())),
		_add_button("Export...", _save_dialog.popup_file_dialog),
	]
	_bar.custom_minimum_size.x = 120.0
	_bar.size_flags_vertical = SIZE_SHRINK_CENTER
	_bar.max_value = 1.0
	add_child(_bar)
	_cancel = _add_button("Cancel", func() -> void: _running.cancel())
	_save_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	_save_dialog.filters = ["*.glb;A model with collision", "*.json;A whitebox file"]
	_save_dialog.file_selected.connect(_save)
	add_child(_save_dialog)
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)


func _process(_delta: float) -> void:
	var is_running: bool = is_instance_valid(_running)
	visible = is_running or (is_instance_valid(_island) and _island.is_inside_tree())
	if not visible:
		return
	for button: Button in _idle:
		button.visible = not is_running
	_linter.set_pressed_no_signal(is_instance_valid(_island) and _island.show_linter)
	_bar.visible = is_running
	_cancel.visible = is_running
	if is_running:
		var progress: Dictionary = _running.get_progress()
		_bar.value = progress.get("done", 0.0)
		_cancel.text = "Cancel %s: %s" % [_running.name, progress.get("stage", "")]


func _add_button(words: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.name = words.to_pascal_case()
	button.text = words
	button.flat = true
	button.pressed.connect(action)
	add_child(button)
	return button


func _follow_selection() -> void:
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var node: Node = selected[0] if not selected.is_empty() else null
	while node != null and node is not UnderfootIsland:
		node = node.get_parent()
	_island = node


func _toggle_linter() -> void:
	if not is_instance_valid(_island):
		return
	_undo.create_action("Toggle the CSG linter", UndoRedo.MERGE_DISABLE, _island)
	_undo.add_do_property(_island, &"show_linter", not _island.show_linter)
	_undo.add_undo_property(_island, &"show_linter", _island.show_linter)
	_undo.commit_action()


# Parts that are added inside an instanced scene would not be saved with this one.
func _is_saved_here(node: Node) -> bool:
	var root: Node = EditorInterface.get_edited_scene_root()
	return node == root or (node.owner == root and node.scene_file_path == "")


func _islands_in_scene() -> Array:
	var root: Node = EditorInterface.get_edited_scene_root()
	var is_own_island: Callable = func(node: Node) -> bool: return node is UnderfootIsland and _is_saved_here(node)
	return ([root] + root.find_children("*", "Node3D")).filter(is_own_island)


func _finalize(islands: Array) -> void:
	for island: Variant in islands:
		if not is_instance_valid(island):
			continue
		var fault: String = "it or its body is part of another scene; open that scene and finalize it there"
		if _is_saved_here(island) and (island.body == null or island.body.owner in [null, EditorInterface.get_edited_scene_root()]):
			_running = island
			fault = await _running.finalize(_undo)
		if fault == "cancelled":
			break
		if fault != "":
			EditorInterface.get_editor_toaster().push_toast("%s: %s" % [island.name, fault], EditorToaster.SEVERITY_ERROR)
	_running = null


func _save(path: String) -> void:
	if not is_instance_valid(_island):
		return
	_running = _island
	var fault: String = await _running.save(path)
	_running = null
	if fault not in ["", "cancelled"]:
		EditorInterface.get_editor_toaster().push_toast(fault, EditorToaster.SEVERITY_ERROR)
	EditorInterface.get_resource_filesystem().scan()
