@tool
@icon("underfoot_stamp.svg")
class_name UnderfootStamp
extends UnderfootLayer
## A hill, a crater or a picture of heights, pressed into the ground. Move, turn and scale it as any node.

## The built-in shapes.
enum Shape {
	HILL, ## A round hill.
	PEAK, ## A pointed mountain.
	PLATEAU, ## A hill with a flat top.
	CRATER, ## A bowl with a raised rim.
}
## How it meets the ground.
enum Mode {
	ADD, ## It lies on top of the ground.
	SET, ## It replaces the ground.
	RAISE, ## The higher of the stamp and the ground is kept.
	LOWER, ## The lower of the two is kept.
}

const _Files := preload("../common/files.gd")

## Its shape, if there is no [member picture_file].
@export var shape: Shape = Shape.HILL:
	set(value):
		shape = value
		_link.note_change()
## A height picture to press into the ground. Black is 0, and white is [member height_m].
@export_file("*.png", "*.exr", "*.tif", "*.tiff", "*.jpg", "*.r16", "*.r32") var picture_file: String = "":
	set(value):
		picture_file = value
		_link.note_change()
## Its size along its own x and z.
@export_custom(PROPERTY_HINT_LINK, "suffix:m") var size_m: Vector2 = Vector2(64.0, 64.0):
	set(value):
		size_m = value
		_link.note_change()
## The height of its top, or a crater's depth.
@export_range(-100, 100, 0.1, "or_greater", "or_less", "suffix:m") var height_m: float = 12.0:
	set(value):
		height_m = value
		_link.note_change()
## How it meets the ground. In any mode but [code]ADD[/code], its heights count from this node's height.
@export var mode: Mode = Mode.ADD:
	set(value):
		mode = value
		_link.note_change()
## Over this distance inside its edge it fades out. -1 suits it to its size.
@export_range(-1, 64, 0.1, "or_greater", "suffix:m") var blend_m: float = -1.0:
	set(value):
		blend_m = value if value >= 0.0 else -1.0
		_link.note_change()
## The biome that it gives to what it covers: one of the world's, or a built-in one such as [code]gravel[/code].
@export var biome: String = "":
	set(value):
		biome = value
		_link.note_change()
## Keeps scattered trees, rocks and other solid pieces off it. Plants still grow.
@export var clears: bool = false:
	set(value):
		clears = value
		_link.note_change()


func _keys_at(place: Transform3D) -> Dictionary:
	var size: Vector3 = place.basis.get_scale().abs()
	var foot_m: float = place.origin.y if mode != Mode.ADD else 0.0
	var keys: Dictionary = {
		"kind": "stamp",
		"size_m": [snappedf(size_m.x * size.x, 0.001), snappedf(size_m.y * size.z, 0.001)],
		"height_m": [snappedf(foot_m, 0.001), snappedf(foot_m + height_m * size.y, 0.001)],
		"mode": (Mode.keys()[mode] as String).to_lower(),
	}
	keys.merge({"file": _Files.find(picture_file)} if picture_file != "" else {"shape": (Shape.keys()[shape] as String).to_lower()})
	return keys.merged(_LayerLink.keys_of(place))
