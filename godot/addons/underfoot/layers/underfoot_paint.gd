@tool
@icon("underfoot_paint.svg")
class_name UnderfootPaint
extends UnderfootStrokesLayer
## Biomes, and densities of classes and spawners, that brushes have painted.

## Classes and spawners that grow only where this layer gives them a density.
@export var only: PackedStringArray = []:
	set(value):
		only = value
		_link.note_change()


func _kind() -> String:
	return "paint"


func _keys_at(place: Transform3D) -> Dictionary:
	return super(place).merged({"only": only} if not only.is_empty() else {})
