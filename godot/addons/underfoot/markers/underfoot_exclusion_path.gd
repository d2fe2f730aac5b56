@tool
@icon("underfoot_exclusion_path.svg")
class_name UnderfootExclusionPath
extends UnderfootPathMarker
## Keeps scattered pieces off a road along the curve.

## Its width, from side to side.
@export_range(0, 50, 0.01, "or_greater", "suffix:m") var width_m: float = 4.0:
	set(value):
		width_m = value
		_Marking.note_change(self)
## The classes that it keeps out. Empty for all.
@export var classes: PackedStringArray = []:
	set(value):
		classes = value
		_Marking.note_change(self)


## Internal. Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	if curve == null or curve.point_count == 0:
		return
	var points: Array = Array(place * curve.tessellate(6, 1.0)).map(_Marking.flat)
	var entry: Dictionary = {"shape": "path", "points": points, "width_m": width_m}
	if not classes.is_empty():
		entry["classes"] = classes
	lists.get_or_add("exclusions", []).append(entry.merged(common))
