@tool
extends EditorNode3DGizmoPlugin
## Outlines a stamp, so that it can be seen and clicked, with handles for its size and its height.

enum Handle { SIZE, HEIGHT }

const _REACH_M: float = 4096.0

var _undo: EditorUndoRedoManager


func _init(undo: EditorUndoRedoManager) -> void:
	_undo = undo
	create_material("outline", Color(1.0, 0.85, 0.2), false, true)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "UnderfootStamp"


func _has_gizmo(node: Node3D) -> bool:
	return node is UnderfootStamp


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var stamp: UnderfootStamp = gizmo.get_node_3d()
	var half: Vector3 = Vector3(stamp.size_m.x, 0.0, stamp.size_m.y) / 2.0
	var corners: int = 48 if stamp.picture_file == "" else 4
	var lines: PackedVector3Array = [Vector3.ZERO, Vector3.UP * stamp.height_m]
	for end: int in 2 * corners:
		var turn: float = TAU * (ceili(end / 2.0) + 0.5) / corners
		lines.append(Vector3.RIGHT.rotated(Vector3.UP, turn) * half * (sqrt(2.0) if corners == 4 else 1.0))
	gizmo.add_lines(lines, get_material("outline", gizmo))
	gizmo.add_collision_segments(lines)
	gizmo.add_handles([Vector3.RIGHT * half.x, lines[1]], get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> String:
	return _property_of(handle).trim_suffix("_m").capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_property_of(handle))


func _set_handle(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, camera: Camera3D, point: Vector2) -> void:
	var stamp: UnderfootStamp = gizmo.get_node_3d()
	var from: Vector3 = camera.project_ray_origin(point)
	var axis: Vector3 = Vector3.RIGHT if handle == Handle.SIZE else Vector3.UP
	var nearest: Vector3 = Geometry3D.get_closest_points_between_segments(
			-axis * _REACH_M, axis * _REACH_M, stamp.to_local(from), stamp.to_local(from + camera.project_ray_normal(point) * _REACH_M))[0]
	if handle == Handle.SIZE:
		stamp.size_m *= maxf(snappedf(2.0 * nearest.x, 0.1), 1.0) / stamp.size_m.x
	else:
		stamp.height_m = snappedf(nearest.y, 0.1)


func _commit_handle(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, before: Variant, is_cancelled: bool) -> void:
	var stamp: Node3D = gizmo.get_node_3d()
	if is_cancelled:
		stamp.set(_property_of(handle), before)
		return
	_undo.create_action("Change the stamp's " + _property_of(handle).trim_suffix("_m"), UndoRedo.MERGE_DISABLE, stamp)
	_undo.add_do_property(stamp, _property_of(handle), stamp.get(_property_of(handle)))
	_undo.add_undo_property(stamp, _property_of(handle), before)
	_undo.commit_action()


func _property_of(handle: int) -> String:
	return "size_m" if handle == Handle.SIZE else "height_m"
