@tool
@icon("underfoot_obstacle.svg")
class_name UnderfootObstacle
extends "volume.gd"
## A shape that paths keep out of, wherever it moves. Nothing is rebuilt.
##
## It counts for every [UnderfootWorld] and [UnderfootNavigation] in its world, and keeps each agent its radius away.


func _outline_color() -> Color:
	return Color(1.0, 0.35, 0.3, 0.4)
