@tool
@icon("underfoot_lake.svg")
class_name UnderfootLake
extends UnderfootAreaLayer
## A lake inside the curve, with a bank that holds it.

## If true, the water is at this node's height. If false, it is just under the lowest ground of its shore.
@export var fixes_level: bool = false:
	set(value):
		fixes_level = value
		_link.note_change()
## The water's depth in the middle.
@export_range(0.05, 20, 0.05, "or_greater", "suffix:m") var depth_m: float = 2.0:
	set(value):
		depth_m = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	var keys: Dictionary = {"kind": "lake", "points": _points_at(place), "depth_m": depth_m}
	return keys.merged({"level_m": snappedf(place.origin.y, 0.001)} if fixes_level else {})
