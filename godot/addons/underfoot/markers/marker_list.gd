@tool
extends RefCounted
## The layers, hand placements, rows and exclusions that a scatter's markers stand for, and which marker each came from.

const Marking := preload("marking.gd")
const Triangles := preload("../common/triangles.gd")

## Each has its `marker`, its `list` in the world file, and its `entry` there.
var _items: Array[Dictionary] = []
var _scatter: Node3D
var _removed: PackedStringArray
## The text that was last blamed in, and its values.
var _text: String = ""
var _world: Variant


## [param main] is the node of the main surface.
func _init(scatter: Node3D, surfaces: Array[Node3D], main: Node3D, id_of: Callable) -> void:
	_scatter = scatter
	_removed = scatter.get(&"removed_pieces")
	var named_from: Node = scatter.get_parent() if Marking.is_own_scatter(scatter) else scatter
	for marker: Node3D in scatter.get_tree().get_nodes_in_group(Marking.GROUP) if scatter.is_inside_tree() else []:
		if Marking.scatter_of(marker) != scatter:
			continue
		if marker.has_method(&"to_layer"):
			var layer: Dictionary = marker.call(&"to_layer")
			if not layer.is_empty():
				_items.append({"marker": marker, "path": layer["name"], "list": "layers", "entry": layer})
			continue
		var surface: Node = marker.get(&"surface") if marker.get(&"surface") in surfaces else marker
		while surface != null and not (surface is Node3D and surface in surfaces):
			surface = surface.get_parent()
		var on: Node3D = surface if surface != null else main
		var space: Transform3D = on.global_transform * (Triangles.unscaling(on) if on != scatter else Transform3D.IDENTITY)
		var common: Dictionary = {"surface": id_of.call(surface)} if surface != null else {}
		var lists: Dictionary = {}
		marker.call(&"add_to_world", lists, space.affine_inverse() * marker.global_transform, common)
		for list: String in lists:
			_items.append({"marker": marker, "path": named_from.get_path_to(marker), "list": list, "entry": lists[list][0]})


func is_empty() -> bool:
	return _items.is_empty() and _removed.is_empty()


## Adds its lists to [param world], which is in the world file's format.
func add_to(world: Dictionary) -> void:
	for item: Dictionary in _items:
		world.get_or_add("ground" if item["list"] == "layers" else "scatter", {}).get_or_add(item["list"], []).append(item["entry"])
	if not _removed.is_empty():
		world.get_or_add("scatter", {})["removed"] = _removed


## The strokes that have not been saved, by the paths of their files.
func unsaved_strokes() -> Dictionary:
	var strokes: Dictionary = {}
	for item: Dictionary in _items:
		var marker: Variant = item["marker"]
		if is_instance_valid(marker) and marker.has_method(&"get_unsaved_strokes") and marker.get_unsaved_strokes() != null:
			strokes[item["entry"]["file"]] = marker.get_unsaved_strokes()
	return strokes


## Takes the warning off every marker of the scatter.
func clear_problems() -> void:
	for marker: Node in _scatter.get_tree().get_nodes_in_group(Marking.GROUP) if _scatter.is_inside_tree() else []:
		if marker.get(&"problem") != "" and Marking.scatter_of(marker) == _scatter:
			marker.set(&"problem", "")


## If [param message] is about an entry that markers gave, this shows it on them, and returns it once for each with
## that marker's path. With [param drops], they are left out from then on. [param world_text] is the world file that the
## message is about.
func blame(message: String, world_text: String, drops: bool) -> PackedStringArray:
	var found: RegExMatch = RegEx.create_from_string(r"(?s)(?:scatter|ground)\.(placed|exclusions|rows|layers)\[(\d+)\]\.?(\w*)[^:]*: (.*)").search(message) if not is_empty() else null
	var list: Variant = _member(_member(_parsed(world_text), "ground" if found.get_string(1) == "layers" else "scatter"), found.get_string(1)) if found != null else null
	if list is not Array or int(found.get_string(2)) >= list.size():
		return []
	var entry: Variant = list[int(found.get_string(2))]
	var key: String = found.get_string(3)
	var is_it: Callable = func(item: Dictionary) -> bool:
		if item["list"] != found.get_string(1):
			return false
		return item["path"] == entry.get("name") if item["list"] == "layers" else JSON.parse_string(JSON.stringify(item["entry"])) == entry
	var blamed: Array[Dictionary] = _items.filter(is_it)
	# A piece that was renamed may have hundreds of markers, and each would cost a load.
	if not blamed.is_empty() and drops and key == "piece" and entry.has("piece"):
		blamed = _items.filter(func(item: Dictionary) -> bool: return item["entry"].get("piece") == entry["piece"])
	var problem: String = found.get_string(4) if key == "" else "%s: %s" % [key, found.get_string(4)]
	var messages: PackedStringArray = []
	for item: Dictionary in blamed:
		item["is_dropped"] = drops
		if is_instance_valid(item["marker"]):
			item["marker"].set(&"problem", problem)
		messages.append("%s: %s" % [item["path"], problem])
	_items = _items.filter(func(item: Dictionary) -> bool: return not item.get("is_dropped", false))
	return messages


func _parsed(text: String) -> Variant:
	if text != _text:
		_text = text
		_world = JSON.parse_string(text)
	return _world


# In any letter case.
func _member(object: Variant, key: String) -> Variant:
	for own: String in object if object is Dictionary else {}:
		if own.to_lower() == key:
			return object[own]
	return null
