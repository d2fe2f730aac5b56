@tool
extends "tool.gd"
## Sculpts or paints. A stroke is one step of undo.

## As the native library counts them.
enum Kind { RAISE, LOWER, SMOOTH, FLATTEN, SLOPE, NOISE, ERODE, BIOME, DENSITY, ERASE }

const _EVERYTHING: String = "(all paint)"
const _SCULPTING: String = "(sculpting)"
## Dabs are this share of the brush's size apart, and come this often while it rests.
const _SPACING: float = 0.15
const _DABS_PER_S: float = 20.0
const _MOST_DABS_A_FRAME: int = 8

var _kind: Kind
## While a stroke is under way: its layer, and the strokes before it and with it.
var _layer: UnderfootStrokesLayer
var _is_new_layer: bool = false
var _before: UnderfootNativeStrokes
var _strokes: UnderfootNativeStrokes
var _only_before: PackedStringArray = []
var _brush: Dictionary = {}
## These are in the world's space.
var _at: Vector3
var _last_dab: Vector3
var _due: PackedVector3Array = []
var _rest_s: float = 0.0
var _pressure: float = 1.0


func _init(kind: Kind) -> void:
	_kind = kind
	option_keys = ["size_m", "strength", "falloff", "picture"]
	option_keys.append_array({Kind.BIOME: ["target"], Kind.DENSITY: ["target", "density", "only"], Kind.ERASE: ["target"]}.get(kind, []))
	hint = "Drag from one end of the slope to the other." if kind == Kind.SLOPE else "[ and ] change the size."
	hint += {Kind.RAISE: " Ctrl lowers, and Shift smooths.", Kind.BIOME: " Ctrl erases.", Kind.DENSITY: " Ctrl erases."}.get(kind, "")


func targets() -> PackedStringArray:
	var names: Dictionary = bench.native().names()
	var biomes: PackedStringArray = bench.world.get_shaping().biome_names()
	var grown: PackedStringArray = names["classes"]
	if names["has_grass"]:
		grown.append("grass")
	for spawner: String in names["spawners"]:
		var shared: String = spawner.substr(spawner.find("/") + 1)
		grown.append_array([shared] if shared not in grown and not shared.is_valid_int() else [])
	grown += PackedStringArray(names["spawners"])
	return biomes if _kind == Kind.BIOME else grown if _kind == Kind.DENSITY else PackedStringArray([_SCULPTING, _EVERYTHING]) + biomes + grown


func press(hit: Dictionary, event: InputEventMouseButton) -> void:
	var target: String = bench.options.target() if _kind >= Kind.BIOME else _SCULPTING
	_at = bench.world.to_local(hit["at"])
	if not _open(target != _SCULPTING):
		return
	_brush = {"tool": _kind_with(event), "from": _at, "to": _at, "yaw_deg": 0.0, "target": "" if target in [_SCULPTING, _EVERYTHING] else target}
	_last_dab = _at
	_due = [_at] if _kind != Kind.SLOPE else []
	_rest_s = 0.0
	work(0.0)


func move(hit: Dictionary, event: InputEventMouseMotion) -> void:
	if hit.is_empty():
		bench.cursor.hide()
		return
	_at = bench.world.to_local(hit["at"])
	# A mouse has no pressure.
	_pressure = event.pressure if event.pressure > 0.0 else 1.0
	var start: PackedVector3Array = [bench.world.to_global(_brush["from"])] if _layer != null and _kind == Kind.SLOPE else []
	bench.show_line(start + bench.ring(hit["at"], bench.options.number("size_m")))
	if _layer != null and _kind != Kind.SLOPE:
		_add_dabs_to(_at)


func work(delta: float) -> void:
	if not is_instance_valid(_layer):
		return
	_rest_s = _rest_s + delta if _due.is_empty() else 0.0
	if _rest_s > 1.0 / _DABS_PER_S and _kind != Kind.SLOPE:
		_due.append(_at)
	# The world has yet to hear of a new layer.
	if not _due.is_empty() and (bench.world.get_shaping().live.can_sketch() and _has_layer()):
		_dab(_due.slice(0, _MOST_DABS_A_FRAME))
		_due = _due.slice(_MOST_DABS_A_FRAME)


func release() -> void:
	if not is_instance_valid(_layer):
		_layer = null
		return
	if _kind == Kind.SLOPE:
		_brush["to"] = _at
		_add_dabs_to(_at)
	if not _due.is_empty() and (_has_layer() or bench.world.get_shaping().live.wait(false)):
		_dab(_due)
	_due = []
	var action: String = (Kind.keys()[_brush["tool"]] as String).capitalize()
	if _is_new_layer:
		bench.begin_adding(action, _layer, bench.world)
	else:
		bench.undo.create_action(action, UndoRedo.MERGE_DISABLE, _layer)
	bench.undo.add_do_method(_layer, &"set_strokes", _strokes)
	bench.undo.add_undo_method(_layer, &"set_strokes", _before)
	if _layer is UnderfootPaint and (_layer as UnderfootPaint).only != _only_before:
		bench.undo.add_do_property(_layer, &"only", (_layer as UnderfootPaint).only)
		bench.undo.add_undo_property(_layer, &"only", _only_before)
	bench.undo.commit_action(false)
	_layer.set_strokes(_strokes)
	_layer = null
	bench.world.get_shaping().live.put_off_loading(0.0)


func _kind_with(event: InputEventMouseButton) -> Kind:
	if event.is_command_or_control_pressed():
		return {Kind.RAISE: Kind.LOWER, Kind.LOWER: Kind.RAISE}.get(_kind, Kind.ERASE)
	return Kind.SMOOTH if event.shift_pressed and _kind < Kind.BIOME else _kind


# The layer that is selected, or else the topmost of that kind, or else a new one. Returns whether it can be brushed.
func _open(paints: bool) -> bool:
	var suits: Callable = func(node: Node) -> bool:
		return (node is UnderfootPaint if paints else node is UnderfootSculpt) and node.enabled and node.owner == EditorInterface.get_edited_scene_root()
	var layers: Array = (bench.world.find_children("*", "Node3D") + EditorInterface.get_selection().get_selected_nodes()).filter(suits)
	_is_new_layer = layers.is_empty()
	var layer: UnderfootStrokesLayer = layers.pop_back()
	if _is_new_layer:
		layer = (UnderfootPaint.new() as UnderfootStrokesLayer) if paints else (UnderfootSculpt.new() as UnderfootStrokesLayer)
		layer.name = "Paint" if paints else "Sculpt"
		bench.world.add_child(layer, true)
		bench.world.move_child(layer, bench.index_for(layer, bench.world))
		layer.owner = EditorInterface.get_edited_scene_root()
	var empty: UnderfootNativeStrokes = UnderfootNativeStrokes.new()
	bench.native().begin_strokes(empty)
	var opened: Dictionary = layer.open_strokes(empty)
	if opened.has("error"):
		bench.complain(opened["error"])
		return false
	_layer = layer
	_before = opened["strokes"]
	_strokes = UnderfootNativeStrokes.new()
	_strokes.copy(_before)
	_only_before = (layer as UnderfootPaint).only.duplicate() if paints else PackedStringArray()
	if _kind == Kind.DENSITY and bench.options.is_only() and bench.options.target() not in _only_before:
		(layer as UnderfootPaint).only = _only_before + PackedStringArray([bench.options.target()])
	return true


func _has_layer() -> bool:
	return not bench.native().layer_line(_layer.to_layer()["name"]).has("error")


func _add_dabs_to(point: Vector3) -> void:
	var step_m: float = bench.options.number("size_m") * _SPACING
	while Vector2(point.x - _last_dab.x, point.z - _last_dab.z).length() >= step_m:
		_last_dab += Vector3(point.x - _last_dab.x, 0.0, point.z - _last_dab.z).normalized() * step_m
		_due.append(_last_dab)


func _dab(points: PackedVector3Array) -> void:
	for key: String in ["size_m", "falloff", "density"]:
		_brush[key] = bench.options.number(key)
	_brush["strength"] = bench.options.number("strength") * _pressure
	_brush["picture"] = bench.options.picture()
	var fault: String = bench.world.get_shaping().dab(_layer.to_layer()["name"], _strokes, _brush, points)
	if fault != "" and fault != _brush.get("fault"):
		_brush["fault"] = fault
		bench.complain(fault)
