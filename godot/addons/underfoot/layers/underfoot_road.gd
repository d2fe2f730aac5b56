@tool
@icon("underfoot_road.svg")
class_name UnderfootRoad
extends UnderfootPathLayer
## A road along the curve, which cuts and fills to keep to its slope limit.

## Its width, from side to side.
@export_range(0.1, 30, 0.1, "or_greater", "suffix:m") var width_m: float = 4.0:
	set(value):
		width_m = value
		_link.note_change()
## The steepest that it climbs.
@export_range(0.5, 60, 0.5, "degrees") var slope_max_deg: float = 12.0:
	set(value):
		slope_max_deg = value
		_link.note_change()
## If true, it passes through the curve's points at their own heights. If false, it follows the ground.
@export var fixes_heights: bool = false:
	set(value):
		fixes_heights = value
		_link.note_change()
## Keeps scattered pieces and plants off it.
@export var clears: bool = true:
	set(value):
		clears = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	return {"kind": "road", "points": _points_at(place, fixes_heights), "width_m": width_m, "slope_max_deg": slope_max_deg}
