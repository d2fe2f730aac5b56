@tool
@icon("underfoot_area.svg")
class_name UnderfootArea
extends "volume.gd"
## Gives the ground in its shape a cost, so that paths prefer it or go round it. It may move, and nothing is rebuilt.
##
## Its cost counts in place of the ground's own. Where areas overlap, the highest counts.

## An agent whose [member UnderfootAgentProfile.costs] has this name pays that, and not [member cost]. If it is empty,
## the node's name counts.
@export var area_name: String = ""
## What a metre costs. Plain ground costs 1.
@export_range(0.01, 10.0, 0.01, "or_greater") var cost: float = 1.0:
	set(value):
		if not (value >= 0.01 and value <= 1000.0):
			push_warning("UnderfootArea: a cost runs from 0.01 to 1000, and %s was given" % value)
		cost = clampf(value, 0.01, 1000.0) if not is_nan(value) else 1.0


func _outline_color() -> Color:
	return Color(0.9, 0.65, 0.25, 0.4)
