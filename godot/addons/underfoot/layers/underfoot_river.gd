@tool
@icon("underfoot_river.svg")
class_name UnderfootRiver
extends UnderfootPathLayer
## A river along the curve, which runs from its higher end to its lower.

## Its width, from side to side.
@export_range(0.1, 30, 0.1, "or_greater", "suffix:m") var width_m: float = 5.0:
	set(value):
		width_m = value
		_link.note_change()
## The water's depth in the middle.
@export_range(0.05, 20, 0.05, "or_greater", "suffix:m") var depth_m: float = 1.0:
	set(value):
		depth_m = value
		_link.note_change()
## If true, it passes through the curve's points at their own heights. If false, it follows the ground.
@export var fixes_heights: bool = false:
	set(value):
		fixes_heights = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	return {"kind": "river", "points": _points_at(place, fixes_heights), "width_m": width_m, "depth_m": depth_m}
