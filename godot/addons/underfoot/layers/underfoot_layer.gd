@tool
@abstract
@icon("underfoot_stamp.svg")
class_name UnderfootLayer
extends Node3D
## A layer over the ground of the [UnderfootWorld] that it is under. Later nodes lie over earlier ones.

const _LayerLink := preload("layer_link.gd")

## While it is off, the world is as if it were not there.
@export var enabled: bool = true:
	set(value):
		enabled = value
		_link.note_change()

## What its world has found wrong with it, or "".
var problem: String = "":
	set(value):
		problem = value
		update_configuration_warnings.call_deferred()

var _link: _LayerLink = _LayerLink.new(self, _keys_at, _lack)


func _notification(what: int) -> void:
	_link.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings()


func _validate_property(property: Dictionary) -> void:
	_link.suggest_biomes(property)


## The layer in the world file's format. Empty if it is not complete yet.
func to_layer() -> Dictionary:
	return _link.entry()


@abstract func _keys_at(place: Transform3D) -> Dictionary


func _lack() -> String:
	return ""
