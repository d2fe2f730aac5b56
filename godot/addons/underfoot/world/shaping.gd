@tool
extends RefCounted
## Changes the layers of a live world: those that are dragged and brushed in the editor, and those that play adds.

const LiveWorld := preload("live_world.gd")

## After a drag has rested for this long, the pieces, the solids and the navigation follow it.
const _REST_MSEC: int = 80

var live: LiveWorld
## The editor is saving its scene.
var is_being_saved: bool = false

var _scatter: UnderfootScatter
## Layer nodes that have changed since the last frame.
var _due: Dictionary[int, bool] = {}
## The JSON of each added layer by its name, the lowest first.
var _added: Dictionary[String, String] = {}


func _init(world: LiveWorld, scatter: UnderfootScatter) -> void:
	live = world
	_scatter = scatter


## Called by a layer's node.
func note_change(layer: Node3D) -> void:
	_scatter.refresh()
	if Engine.is_editor_hint():
		_due[layer.get_instance_id()] = true


## One frame's work, before the world's own.
func follow() -> void:
	if _due.is_empty() or not live.can_sketch():
		return
	var are_sketched: bool = true
	for id: int in _due:
		var layer: Node3D = instance_from_id(id)
		var entry: Dictionary = layer.call(&"to_layer") if layer != null else {}
		# Finding a trail's way takes too long for this thread.
		are_sketched = are_sketched and entry.get("kind", "trail") != "trail" and not live.native.sketch(JSON.stringify(entry)).has("error")
	_due.clear()
	if are_sketched:
		live.put_off_loading(_REST_MSEC)


## Adds a dab at each point to [param strokes], and shows them as the layer of that name. Nothing is loaded until
## [method LiveWorld.put_off_loading] says so. Returns "", or what went wrong.
func dab(layer_name: String, strokes: UnderfootNativeStrokes, brush: Dictionary, points: PackedVector3Array) -> String:
	live.put_off_loading(INF)
	var error: String = live.native.dab(layer_name, strokes, brush, points).get("error", "")
	live.look()
	return error


## The world's own, and then the built-in ones.
func biome_names() -> PackedStringArray:
	var names: Dictionary = live.native.names()
	return names["biomes"] + (names["built_in_biomes"] as Array).filter(func(own: String) -> bool: return own not in names["biomes"])


## See [method UnderfootWorld.add_layer].
func add(layer: Dictionary) -> String:
	var own: Dictionary = _as_json(layer)
	var number: int = _added.size()
	while str(own.get("name", "")) == "" or not layer.has("name") and _added.has(own["name"]):
		number += 1
		own["name"] = "layer %d" % number
	var layers: Dictionary[String, String] = _added.duplicate()
	layers[str(own["name"])] = JSON.stringify(own, "", false)
	return _replace(layers)


## See [method UnderfootWorld.remove_layer].
func remove(layer_name: String) -> bool:
	var hidden: String = JSON.stringify({"name": layer_name, "kind": "stamp", "enabled": false}, "", false)
	if not live.wait() or _added.get(layer_name) == hidden:
		return false
	var layers: Dictionary[String, String] = _added.duplicate()
	var was_added: bool = layers.erase(layer_name)
	if layer_name in live.native.names()["layers"]:
		layers[layer_name] = hidden
	elif not was_added:
		return false
	return _replace(layers) == ""


## The added layers, as texts.
func get_added() -> Array:
	return _added.values()


## Returns "", or why nothing has changed.
func set_added(texts: Array) -> String:
	var layers: Dictionary[String, String] = {}
	var parser: JSON = JSON.new()
	for text: Variant in texts:
		if text is not String or parser.parse(text) != OK or parser.data is not Dictionary:
			return "a layer is damaged"
		layers[str(parser.data.get("name"))] = text
	return _replace(layers)


## For another world file.
func forget() -> void:
	_added = {}
	live.native.set_added_layers([])


func _replace(layers: Dictionary[String, String]) -> String:
	if not live.wait():
		return live.error
	var error: String = live.ground.reshape(live.native.set_added_layers.bind(layers.values())).get("error", "")
	if error == "":
		_added = layers
		live.hurry()
	return error


# Vectors become lists of numbers, and a curve a line on the ground.
func _as_json(value: Variant) -> Variant:
	if value is Dictionary:
		var converted: Dictionary = {}
		for key: Variant in value:
			converted[str(key)] = _as_json(value[key])
		return converted
	if value is Curve3D:
		return _as_json(Array((value as Curve3D).tessellate()).map(func(point: Vector3) -> Vector2: return Vector2(point.x, point.z)))
	if value is Vector2 or value is Vector2i:
		return _as_json([value.x, value.y])
	if value is Vector3 or value is Vector3i:
		return _as_json([value.x, value.y, value.z])
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(_as_json)
	return str(value) if value is float and not is_finite(value) else value
