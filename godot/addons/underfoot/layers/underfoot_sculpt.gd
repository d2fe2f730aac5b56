@tool
@icon("underfoot_sculpt.svg")
class_name UnderfootSculpt
extends UnderfootStrokesLayer
## Heights that brushes have added to the ground beneath it.

## The biome that it gives to what it covers: one of the world's, or a built-in one such as [code]gravel[/code].
@export var biome: String = "":
	set(value):
		biome = value
		_link.note_change()


func _kind() -> String:
	return "sculpt"
