@tool
@abstract
@icon("underfoot_flatten.svg")
class_name UnderfootAreaLayer
extends UnderfootPathLayer
## A layer inside the outline of a curve.


func _fewest_points() -> int:
	return 3
