@tool
@abstract
@icon("underfoot_exclusion_path.svg")
class_name UnderfootPathMarker
extends Path3D
## Something that a scatter does along a curve.

const _Marking := preload("marking.gd")

## One of the scatter's surfaces. Without one, the surface that this node is under, or the main one.
@export var surface: Node3D:
	set(value):
		surface = value
		_Marking.note_change(self)
## Its [UnderfootWorld] or [UnderfootScatter]. Needed only if this node is not under that.
@export var scatter: Node3D:
	set(value):
		scatter = value
		_Marking.note_change(self)

## What its scatter has found wrong with it, or "".
var problem: String = "":
	set(value):
		problem = value
		update_configuration_warnings.call_deferred()


func _init() -> void:
	curve_changed.connect(_on_curve_changed)


func _notification(what: int) -> void:
	_Marking.notify(self, what)


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([problem] if problem != "" else [])


## Internal. Called by the scatter. [param place] is this node's transform on its surface.
@abstract func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void


func _on_curve_changed() -> void:
	_Marking.note_change(self)
