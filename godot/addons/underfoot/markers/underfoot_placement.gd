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
## One of the scatter's surfaces. Without one, the surface that this node is under, or the main one.
@export var surface: Node3D:
	set(value):
		surface = value
		_Marking.note_change(self)
## Needed only if this node is not under its [UnderfootWorld] or [UnderfootScatter].
@export var scatter: Node3D:
	set(value):
		scatter = value
		_Marking.note_change(self)

## What its scatter has found wrong with it, or "".
var problem: String = "":
	set(value):
		problem = value
		update_configuration_warnings.call_deferred()


func _notification(what: int) -> void:
	_Marking.notify(self, what)


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([problem] if problem != "" else [])


## Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	if piece == "":
		return
	var entry: Dictionary = {
		"piece": piece,
		"at": _Marking.flat(place.origin),
		"yaw_deg": snappedf(rad_to_deg(atan2(place.basis.z.x, place.basis.z.z)), 0.01),
		"scale": snappedf(place.basis.y.length(), 0.001),
		"pose": pose,
	}
	lists.get_or_add("placed", []).append(entry.merged(common))
