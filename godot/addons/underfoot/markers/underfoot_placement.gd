@tool
@icon("underfoot_placement.svg")
class_name UnderfootPlacement
extends Marker3D
## Stands a piece by hand, on the ground under or over this node, with its yaw and scale.

const _Marking := preload("marking.gd")

## The piece's id.
@export var piece: String = "":
	set(value):
		piece = value
		_Marking.note_change(self)
## 0 is as built, and the others are rolled onto another face.
@export_range(0, 4) var pose: int = 0:
	set(value):
		pose = value
		_Marking.note_change(self)
## Raises the piece off the ground. In the editor, dragging the node straight up or down changes this.
@export_range(-10, 10, 0.01, "or_greater", "or_less", "suffix:m") var lift_m: float = 0.0:
	set(value):
		lift_m = value
		_Marking.note_change(self)
## If true, the piece leans as this node does. If false, it leans as its manifest says. In the editor, tilting the node
## turns this on.
@export var tilts: bool = false:
	set(value):
		tilts = value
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

var _last_transform: Transform3D


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED and Engine.is_editor_hint():
		_follow_gizmo()
	if what == NOTIFICATION_TRANSFORM_CHANGED or what == NOTIFICATION_ENTER_TREE:
		_last_transform = transform
	_Marking.notify(self, what)


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([problem] if problem != "" else [])


## Internal. Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	if piece == "":
		return
	var up: Vector3 = place.basis.y.normalized()
	var front: Vector3 = Quaternion(up, Vector3.UP) * place.basis.z if tilts else place.basis.z
	var entry: Dictionary = {
		"piece": piece,
		"at": _Marking.flat(place.origin),
		"yaw_deg": snappedf(rad_to_deg(atan2(front.x, front.z)), 0.01),
		"scale": snappedf(place.basis.y.length(), 0.001),
		"pose": pose,
	}
	if lift_m != 0.0:
		entry["lift_m"] = snappedf(lift_m, 0.001)
	if tilts:
		entry["up"] = [snappedf(up.x, 0.0001), snappedf(up.y, 0.0001), snappedf(up.z, 0.0001)]
	lists.get_or_add("placed", []).append(entry.merged(common))


# These follow the transform alone, so undoing a drag undoes them too.
func _follow_gizmo() -> void:
	var move: Vector3 = position - _last_transform.origin
	if move.y != 0.0 and Vector2(move.x, move.z).length() < 0.0005:
		lift_m = snappedf(lift_m + move.y, 0.00001)
	if not basis.y.normalized().is_equal_approx(_last_transform.basis.y.normalized()):
		tilts = not basis.y.normalized().is_equal_approx(Vector3.UP)
