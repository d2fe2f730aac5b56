@tool
extends HBoxContainer
## The 3D view's toolbar for the selected [UnderfootWorld] or [UnderfootScatter]: placing by a click, and saving.

const _REACH_M: float = 4000.0

var _undo: EditorUndoRedoManager
## The selected node, and the scatter that it is or has.
var _node: Node3D
var _scatter: UnderfootScatter
var _pieces: OptionButton = OptionButton.new()
var _save_dialog: EditorFileDialog = EditorFileDialog.new()


func _init(undo: EditorUndoRedoManager) -> void:
	name = "UnderfootTools"
	_undo = undo
	visible = false
	_pieces.tooltip_text = "Choose a piece, and click on the ground to place it."
	_pieces.get_popup().about_to_popup.connect(_list_pieces)
	add_child(_pieces)
	var save: Button = Button.new()
	save.text = "Save as World File..."
	save.flat = true
	save.pressed.connect(_save_dialog.popup_file_dialog)
	add_child(save)
	_save_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	_save_dialog.filters = ["*.json;World files"]
	_save_dialog.file_selected.connect(_save)
	add_child(_save_dialog)


func edit(node: Node3D) -> void:
	_node = node
	_scatter = (node as UnderfootWorld).get_scatter() if node is UnderfootWorld else node as UnderfootScatter
	visible = _scatter != null
	_list_pieces()
	_pieces.select(0)


func is_placing() -> bool:
	return _is_loaded() and _pieces.selected > 0


## Adds an [UnderfootPlacement] where the ray first meets a surface.
func place_along(from: Vector3, direction: Vector3) -> void:
	var nearest: float = INF
	var hit_surface: Node3D = null
	# The main surface comes last, so that it is chosen as such only if it is no node.
	for surface: Variant in _scatter.surfaces.filter(is_instance_valid) + [null]:
		var distance: float = _distance_to(surface, from, direction)
		if distance < nearest:
			nearest = distance
			hit_surface = surface
	if is_inf(nearest):
		return
	var marker: UnderfootPlacement = UnderfootPlacement.new()
	marker.piece = _pieces.get_item_text(_pieces.selected)
	marker.name = marker.piece.to_pascal_case()
	# Under its surface, it moves when that does.
	var parent: Node3D = _node
	if hit_surface != null:
		parent = hit_surface
		marker.scatter = _node
	var standing: Transform3D = Transform3D(_scatter.get_surface_transform(hit_surface).basis, from + direction * nearest)
	marker.transform = parent.global_transform.affine_inverse() * standing
	_undo.create_action("Place " + marker.piece, UndoRedo.MERGE_DISABLE, _node)
	_undo.add_do_method(parent, &"add_child", marker, true)
	_undo.add_do_property(marker, &"owner", EditorInterface.get_edited_scene_root())
	_undo.add_do_reference(marker)
	_undo.add_undo_method(parent, &"remove_child", marker)
	_undo.commit_action()


# Steps along the ray until it passes from above the ground to below it, then halves that step.
func _distance_to(surface: Variant, from: Vector3, direction: Vector3) -> float:
	var to_surface: Transform3D = _scatter.get_surface_transform(surface).affine_inverse()
	var clearance: Callable = func(distance: float) -> float:
		var point: Vector3 = to_surface * (from + direction * distance)
		return point.y - _scatter.height_at(point, surface)
	var above: float = 0.0
	var was_above: bool = false
	while above < _REACH_M:
		var below: float = above + 0.1 + above * 0.005
		var height: float = clearance.call(below)
		if was_above and height <= 0.0:
			for halving: int in 16:
				var middle: float = (above + below) / 2.0
				if clearance.call(middle) > 0.0:
					above = middle
				else:
					below = middle
			return below
		was_above = height > 0.0
		above = below
	return INF


# Asking a world that is still loading would hold the editor up.
func _is_loaded() -> bool:
	return is_instance_valid(_scatter) and not _scatter.is_loading(true)


func _list_pieces() -> void:
	var chosen: String = _pieces.text
	_pieces.clear()
	_pieces.add_item("Place a piece...")
	for id: String in _scatter.get_piece_ids() if _is_loaded() else PackedStringArray():
		_pieces.add_item(id)
		if id == chosen:
			_pieces.select(_pieces.item_count - 1)


func _save(path: String) -> void:
	var error: String = _scatter.save_world_file(path)
	if error != "":
		EditorInterface.get_editor_toaster().push_toast(error, EditorToaster.SEVERITY_ERROR)
	EditorInterface.get_resource_filesystem().scan()
