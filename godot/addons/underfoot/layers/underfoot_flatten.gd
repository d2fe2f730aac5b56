@tool
@icon("underfoot_flatten.svg")
class_name UnderfootFlatten
extends UnderfootAreaLayer
## Levels the ground inside the curve.

## If true, the ground is levelled to this node's height. If false, to the mean height of its outline.
@export var fixes_level: bool = true:
	set(value):
		fixes_level = value
		_link.note_change()
## Keeps scattered trees, rocks and other solid pieces off it. Plants still grow.
@export var clears: bool = false:
	set(value):
		clears = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	var keys: Dictionary = {"kind": "flatten", "points": _points_at(place)}
	return keys.merged({"height_m": snappedf(place.origin.y, 0.001)} if fixes_level else {})
