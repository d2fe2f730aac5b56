@tool
@icon("underfoot_row.svg")
class_name UnderfootRow
extends UnderfootPathMarker
## Stands pieces along the curve, as for a fence, a wall or an avenue. With no curve of its own, it follows that of its
## parent, such as an [UnderfootRoad].

## The ids of the pieces. Each is as likely as another.
@export var pieces: PackedStringArray = []:
	set(value):
		pieces = value
		_Marking.note_change(self)
## The distance between pieces. With 0 they stand end to end, and tilt with the slope.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var spacing_m: float = 0.0:
	set(value):
		spacing_m = value
		_Marking.note_change(self)
## How far to the right of the curve they stand.
@export_range(-20, 20, 0.05, "or_greater", "or_less", "suffix:m") var offset_m: float = 0.0:
	set(value):
		offset_m = value
		_Marking.note_change(self)
## Adds a second row, as far to the left.
@export var on_both_sides: bool = false:
	set(value):
		on_both_sides = value
		_Marking.note_change(self)
## Turns each piece from having its longer side along the curve.
@export_range(-180, 180, 1, "degrees") var yaw_deg: float = 0.0:
	set(value):
		yaw_deg = value
		_Marking.note_change(self)
## Multiplies the size of each piece.
@export_range(0.1, 4, 0.01, "or_greater") var piece_scale: float = 1.0:
	set(value):
		piece_scale = value
		_Marking.note_change(self)


func _enter_tree() -> void:
	if get_parent() is Path3D:
		(get_parent() as Path3D).curve_changed.connect(_on_curve_changed)


func _exit_tree() -> void:
	if get_parent() is Path3D:
		(get_parent() as Path3D).curve_changed.disconnect(_on_curve_changed)


## Internal. Called by the scatter. [param place] is this node's transform on its surface.
func add_to_world(lists: Dictionary, place: Transform3D, common: Dictionary) -> void:
	var is_own: bool = curve != null and curve.point_count > 0 or get_parent() is not Path3D
	var line: Curve3D = curve if is_own else (get_parent() as Path3D).curve
	if line == null or line.point_count < 2 or pieces.is_empty():
		return
	var entry: Dictionary = {
		"pieces": pieces,
		"points": Array((place if is_own else place * transform.affine_inverse()) * line.tessellate(5, 3.0)).map(_Marking.flat),
		"closed": line.closed,
		"offset_m": [offset_m, -offset_m] if on_both_sides and offset_m != 0.0 else [offset_m],
		"yaw_deg": yaw_deg,
		"scale": piece_scale,
	}
	lists.get_or_add("rows", []).append(entry.merged({"spacing_m": spacing_m} if spacing_m > 0.0 else {}).merged(common))
