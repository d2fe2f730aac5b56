@tool
@abstract
@icon("underfoot_road.svg")
class_name UnderfootPathLayer
extends Path3D
## A layer along or inside a curve, over the ground of the [UnderfootWorld] that it is under. Later nodes lie over
## earlier ones.

const _LayerLink := preload("layer_link.gd")
const _Marking := preload("../markers/marking.gd")

## While it is off, the world is as if it were not there.
@export var enabled: bool = true:
	set(value):
		enabled = value
		_link.note_change()
## Over this distance the ground goes back to what it was. -1 suits it to the height of the bank.
@export_range(-1, 64, 0.1, "or_greater", "suffix:m") var blend_m: float = -1.0:
	set(value):
		blend_m = value if value >= 0.0 else -1.0
		_link.note_change()
## The biome that it gives to what it covers: one of the world's, or a built-in one such as [code]gravel[/code].
@export var biome: String = "":
	set(value):
		biome = value
		_link.note_change()

## What its world has found wrong with it, or "".
var problem: String = "":
	set(value):
		problem = value
		update_configuration_warnings.call_deferred()

var _link: _LayerLink = _LayerLink.new(self, _keys_at, _lack)


func _init() -> void:
	curve_changed.connect(_link.note_change)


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
	return "" if curve != null and curve.point_count >= _fewest_points() else "Give its curve at least %d points." % _fewest_points()


func _fewest_points() -> int:
	return 2


## With [param fixes_heights], the curve's own points have theirs.
func _points_at(place: Transform3D, fixes_heights: bool = false) -> Array:
	var points: Array = []
	var next: int = 0
	for point: Vector3 in curve.tessellate(5, 3.0):
		points.append(_Marking.flat(place * point))
		if fixes_heights and next < curve.point_count and point.is_equal_approx(curve.get_point_position(next)):
			points[-1].insert(1, snappedf((place * point).y, 0.001))
			next += 1
	return points
