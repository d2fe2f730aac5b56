@tool
@icon("underfoot_exclusion_path.svg")
class_name UnderfootExclusionPath
extends Path3D
## Keeps scattered pieces off a road along the curve.

const _Marking := preload("marking.gd")

## From side to side.
@export_range(0, 50, 0.01, "or_greater", "suffix:m") var width_m: float = 4.0:
	set(value):
		width_m = value
		_Marking.note_change(self)
## The classes that it keeps out. Empty for all.
@export var classes: PackedStringArray = []:
	set(value):
		classes = value
		_Marking.note_change(self)
## One of the scatter's surfaces. Without one, the surface that this node is under, or the main one.
@export var surface: Node3D:
	set(value):
		surface = value
		_Marking.note_change(self)
## Needed only if this node is not under its [UnderfootWorld] or [UnderfootScatter].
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


## Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	if curve == null or curve.point_count == 0:
		return
	var points: Array = Array(place * curve.tessellate(6, 1.0)).map(_Marking.flat)
	var entry: Dictionary = {"shape": "path", "points": points, "width_m": width_m}
	if not classes.is_empty():
		entry["classes"] = classes
	lists.get_or_add("exclusions", []).append(entry.merged(common))


func _on_curve_changed() -> void:
	_Marking.note_change(self)
