@tool
extends Node3D
## What an [UnderfootObstacle] and an [UnderfootArea] share: a shape that is drawn in the editor.

const _Triangles := preload("../common/triangles.gd")

## Its shape. What counts is the convex hull as seen from above, between its lowest and its highest point.
@export var shape: Shape3D = null:
	set(value):
		if shape != null:
			shape.changed.disconnect(_on_shape_changed)
		shape = value
		if shape != null:
			shape.changed.connect(_on_shape_changed)
		_on_shape_changed()
## While this is off, paths ignore it.
@export var enabled: bool = true

var _corners: PackedVector3Array = []
var _outline: MeshInstance3D


func _get_configuration_warnings() -> PackedStringArray:
	return [] if not _corners.is_empty() else ["Give it a shape, such as a BoxShape3D."]


## Internal. The corners of its shape, in its own space.
func get_corners() -> PackedVector3Array:
	return _corners


func _outline_color() -> Color:
	return Color.WHITE


func _on_shape_changed() -> void:
	_corners = _Triangles.corners_of(shape) if shape != null else PackedVector3Array()
	if _corners.is_empty() and shape is ConcavePolygonShape3D:
		_corners = (shape as ConcavePolygonShape3D).get_faces()
	if not Engine.is_editor_hint():
		return
	if _outline == null:
		var material: StandardMaterial3D = StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.albedo_color = _outline_color()
		_outline = MeshInstance3D.new()
		_outline.material_override = material
		_outline.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(_outline, false, INTERNAL_MODE_BACK)
	_outline.mesh = shape.get_debug_mesh() if shape != null else null
	update_configuration_warnings()
