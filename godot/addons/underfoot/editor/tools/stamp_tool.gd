@tool
extends "tool.gd"
## Adds an [UnderfootStamp] with a click.

## A new one is as high as this share of its width.
const _HEIGHT_SHARE: float = 0.2


func _init() -> void:
	option_keys = ["size_m", "target", "picture"]
	hint = "Click to press it into the ground. Then move, turn and scale it as any node."


func targets() -> PackedStringArray:
	return UnderfootStamp.Shape.keys().map(func(key: String) -> String: return key.capitalize())


func press(hit: Dictionary, _event: InputEventMouseButton) -> void:
	var stamp: UnderfootStamp = UnderfootStamp.new()
	stamp.picture_file = bench.options.picture()
	stamp.name = bench.options.target() if stamp.picture_file == "" else stamp.picture_file.get_file().get_basename().to_pascal_case()
	stamp.shape = UnderfootStamp.Shape[bench.options.target().to_upper()]
	stamp.size_m = Vector2.ONE * bench.options.number("size_m")
	stamp.height_m = snappedf(stamp.size_m.x * _HEIGHT_SHARE, 0.1)
	stamp.position = bench.world.to_local(hit["at"])
	bench.begin_adding("Add " + stamp.name, stamp, bench.world)
	bench.undo.commit_action()
	finished.emit(stamp)


func move(hit: Dictionary, _event: InputEventMouseMotion) -> void:
	bench.show_line(bench.ring(hit["at"], bench.options.number("size_m")) if not hit.is_empty() else PackedVector3Array())
