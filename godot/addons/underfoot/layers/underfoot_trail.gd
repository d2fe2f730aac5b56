@tool
@icon("underfoot_trail.svg")
class_name UnderfootTrail
extends UnderfootPathLayer
## A trail that finds its own way from the curve's first point to its last.

## Its width, from side to side.
@export_range(0.1, 30, 0.1, "or_greater", "suffix:m") var width_m: float = 2.0:
	set(value):
		width_m = value
		_link.note_change()
## The steepest that it climbs.
@export_range(0.5, 60, 0.5, "degrees") var slope_max_deg: float = 15.0:
	set(value):
		slope_max_deg = value
		_link.note_change()
## Keeps scattered pieces and plants off it.
@export var clears: bool = true:
	set(value):
		clears = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	var points: Array = _points_at(place)
	return {"kind": "trail", "from": points[0], "to": points[-1], "width_m": width_m, "slope_max_deg": slope_max_deg}
