@tool
@icon("underfoot_exclusion.svg")
class_name UnderfootExclusion
extends Marker3D
## Keeps scattered pieces off the ground under and over a shape.

const _Marking := preload("marking.gd")
const _Triangles := preload("../common/triangles.gd")

## The area to keep clear. What counts is its convex outline, seen from above.
@export var shape: Shape3D:
	set(value):
		if shape != null:
			shape.changed.disconnect(_on_shape_changed)
		shape = value
		if shape != null:
			shape.changed.connect(_on_shape_changed)
		_on_shape_changed()
## The classes that it keeps out. Empty for all.
@export var classes: PackedStringArray = []:
	set(value):
		classes = value
		_Marking.note_change(self)
## One of the scatter's surfaces. Without one, the surface that this node is under, or the main one.
@export var surface: Node3D:
	set(value):
		surface = value
		_Marking.note_change(self)
## Its [UnderfootWorld] or [UnderfootScatter]. Needed only if this node is not under that.
@export var scatter: Node3D:
	set(value):
		scatter = value
		_Marking.note_change(self)

## What its scatter has found wrong with it, or "".
var problem: String = "":
	set(value):
		problem = value
		update_configuration_warnings.call_deferred()

var _outline: MeshInstance3D


func _notification(what: int) -> void:
	_Marking.notify(self, what)


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([problem] if problem != "" else [])


## Internal. Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	if shape == null:
		return
	var entry: Dictionary = {}
	var is_round: bool = shape is SphereShape3D or shape is CylinderShape3D or shape is CapsuleShape3D
	if is_round and place.basis.is_conformal() and place.basis.y.normalized().is_equal_approx(Vector3.UP):
		var radius: float = shape.get(&"radius") * place.basis.x.length()
		entry = {"shape": "circle", "at": _Marking.flat(place.origin), "radius_m": snappedf(radius, 0.001)}
	else:
		var from_above: PackedVector2Array = []
		for corner: Vector3 in place * _Triangles.of_shape(shape):
			from_above.append(Vector2(corner.x, corner.z))
		entry = {"shape": "polygon", "points": []}
		for corner: Vector2 in Geometry2D.convex_hull(from_above).slice(1):
			entry["points"].append(_Marking.flat(Vector3(corner.x, 0.0, corner.y)))
		if entry["points"].size() < 3:
			return
	if not classes.is_empty():
		entry["classes"] = classes
	lists.get_or_add("exclusions", []).append(entry.merged(common))


func _on_shape_changed() -> void:
	_Marking.note_change(self)
	if not Engine.is_editor_hint():
		return
	if _outline == null:
		_outline = MeshInstance3D.new()
		_outline.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(_outline, false, Node.INTERNAL_MODE_BACK)
	_outline.mesh = shape.get_debug_mesh() if shape != null else null
