@tool
extends HBoxContainer
## Shows in a corner of the 3D view what the scene's worlds are busy with. In the toolbar it would make that wrap, which
## moves the view under the mouse.

const LiveWorld := preload("../world/live_world.gd")

## Work that is over sooner is not shown, so that this does not flicker.
const _DELAY_MSEC: int = 300

var _label: Label = Label.new()
var _bar: ProgressBar = ProgressBar.new()
var _idle_msec: int = 0


func _init() -> void:
	name = "UnderfootProgress"
	visible = false
	set_anchors_and_offsets_preset(PRESET_BOTTOM_RIGHT, PRESET_MODE_MINSIZE, 8)
	grow_horizontal = GROW_DIRECTION_BEGIN
	grow_vertical = GROW_DIRECTION_BEGIN
	mouse_behavior_recursive = MOUSE_BEHAVIOR_DISABLED
	_label.add_theme_color_override(&"font_color", Color.WHITE)
	_label.add_theme_color_override(&"font_outline_color", Color.BLACK)
	_label.add_theme_constant_override(&"outline_size", 4)
	_bar.custom_minimum_size.x = 120.0
	_bar.size_flags_vertical = SIZE_SHRINK_CENTER
	_bar.max_value = 1.0
	add_child(_label)
	add_child(_bar)


func _process(_delta: float) -> void:
	for world: Node in get_tree().get_nodes_in_group(LiveWorld.GROUP):
		var progress: Dictionary = world.call(&"get_progress") if world.get(&"enabled") != false else {}
		if not progress.is_empty():
			visible = Time.get_ticks_msec() > _idle_msec + _DELAY_MSEC
			_label.text = "%s: %s" % [world.name, progress["stage"]]
			_bar.value = progress["done"]
			return
	visible = false
	_idle_msec = Time.get_ticks_msec()
