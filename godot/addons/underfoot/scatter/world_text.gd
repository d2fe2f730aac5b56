@tool
extends RefCounted
## The world file that a scatter's own file, its settings and its markers make together.

const Files := preload("../common/files.gd")

## Empty unless something is wrong.
var error: String = ""
var path: String
## Serves the world at `path`, and the manifests of the pieces made from sources.
var files: Files = Files.new()
## By id in lower case: the `godot` keys of each piece that has any.
var looks: Dictionary[String, Dictionary] = {}
## False for endless flat ground.
var has_ground: bool = false
## The ids of the surfaces that hand placements and exclusions name.
var named_surfaces: Dictionary[String, bool] = {}
## That section of the world, with its keys in lower case.
var scatter: Dictionary = {}

## The settings' pieces that are in the overlay, and the one of them that could not be measured.
var _piece_ids: Array = []
var _unmeasured: String = ""


## It is written as if for [param for_path], or else in the place of [param world_file].
## [param overlay] is in the world file's format.
func _init(world_file: String, settings: UnderfootSettings, overlay: Dictionary, for_path: String = "") -> void:
	world_file = Files.find(world_file).simplify_path()
	path = for_path.simplify_path()
	if path == "":
		path = world_file if world_file != "" else "res://(inspector)"
	var base: Variant = files.read(world_file) if world_file != "" else "{}".to_utf8_buffer()
	if base == null:
		error = world_file + ": the world file is missing or cannot be read; check the path"
		return
	var pieces: Array[UnderfootPiece] = []
	if settings != null:
		_piece_ids = overlay.get("scatter", {}).get("pieces", {}).keys()
		pieces = settings.named_pieces().filter(func(piece: UnderfootPiece) -> bool: return piece.get_id() in _piece_ids)
	var manifests: Dictionary[String, Dictionary] = _measure(pieces)
	if for_path != "":
		_add_looks(pieces, overlay)
	var base_path: String = world_file if world_file != "" else path
	var tools: UnderfootNativeTools = UnderfootNativeTools.new()
	var merged: Dictionary = tools.merge(base_path, base, JSON.stringify(overlay, "", false), path)
	# New pieces would change every other world that uses the kit, so a new file gets a copy of it.
	if for_path != "" and path != world_file and not manifests.is_empty() and not merged.has("error"):
		overlay["scatter"]["kit"] = path.get_basename() + "_kit"
		_plan_copies(Files.find(merged["kit"]), overlay["scatter"]["kit"])
		merged = tools.merge(base_path, base, JSON.stringify(overlay, "", false), path)
	error = merged.get("error", error)
	if error != "":
		return
	files.overlay[path] = (merged["text"] as String).to_utf8_buffer()
	var kit: String = Files.find(merged["kit"]) if not manifests.is_empty() else ""
	for id: String in manifests:
		var manifest_path: String = kit.path_join(id + ".piece.json").simplify_path()
		files.overlay[manifest_path] = (JSON.stringify(manifests[id], "", false) + "\n").to_utf8_buffer()
	var world: Dictionary = _lowered(JSON.parse_string(merged["text"]))
	has_ground = _lowered(world.get("ground")).has("file")
	scatter = _lowered(world.get("scatter"))
	_read_scatter()
	for piece: UnderfootPiece in pieces:
		looks.get_or_add(piece.get_id().to_lower(), {}).merge(piece.get_looks(), true)


## The id of the settings' piece that [param message] is about, or "".
func piece_at_fault(message: String) -> String:
	for id: String in _piece_ids if message != "" else []:
		var places: Array[String] = ["scatter.pieces.%s:" % id, "scatter.pieces.%s." % id, "/%s.piece.json:" % id]
		if id == _unmeasured or _unmeasured == "" and places.any(message.contains):
			return id
	return ""


## Writes the world and its manifests. A file that has what they would lose is first kept as a copy.
func save() -> Error:
	for file: String in files.overlay:
		var status: Error = Files.keep_a_copy(file) if _would_lose(file) else OK
		if status != OK:
			return status
	return Files.write_all(files.overlay)


# Comments and damage are what Godot's parser refuses. A manifest may have been edited by hand.
func _would_lose(file: String) -> bool:
	if not FileAccess.file_exists(file) or FileAccess.get_file_as_bytes(file) == files.overlay[file]:
		return false
	var parser: JSON = JSON.new()
	if file.get_extension().to_lower() != "json" or parser.parse(FileAccess.get_file_as_string(file)) != OK:
		return true
	var stored: Dictionary = _lowered(parser.data) if file.to_lower().ends_with(".piece.json") else {}
	var saved: Dictionary = _lowered(JSON.parse_string(files.overlay[file].get_string_from_utf8())) if not stored.is_empty() else {}
	return stored.keys().any(func(key: String) -> bool: return not is_same(typeof(stored[key]), typeof(saved.get(key))) or stored[key] != saved[key])


func _plan_copies(kit: String, to: String) -> void:
	for file: String in DirAccess.get_files_at(kit) if DirAccess.dir_exists_absolute(kit) else PackedStringArray():
		if file.get_extension() != "import" and files.read(kit.path_join(file)) != null:
			files.overlay[to.path_join(file).simplify_path()] = files.read(kit.path_join(file))


func _measure(pieces: Array[UnderfootPiece]) -> Dictionary[String, Dictionary]:
	var manifests: Dictionary[String, Dictionary] = {}
	for piece: UnderfootPiece in pieces:
		if not piece.has_source():
			continue
		manifests[piece.get_id()] = piece.get_manifest()
		error = manifests[piece.get_id()].get("error", error)
		if not piece.get_id().is_valid_filename():
			error = '"%s" cannot name a piece\'s files; choose another id' % piece.get_id()
		if error != "":
			_unmeasured = piece.get_id()
			break
	return manifests


func _add_looks(pieces: Array[UnderfootPiece], overlay: Dictionary) -> void:
	for piece: UnderfootPiece in pieces:
		if not piece.get_looks().is_empty():
			overlay["scatter"]["pieces"][piece.get_id()]["godot"] = _with_paths(piece.get_looks(), piece)


func _with_paths(value: Variant, piece: UnderfootPiece) -> Variant:
	if value is Dictionary:
		var converted: Dictionary = {}
		for key: String in value:
			converted[key] = _with_paths(value[key], piece)
		return converted
	if value is not Resource:
		return value
	if (value as Resource).is_built_in():
		error = 'the piece "%s" uses a resource that has no file; save that first' % piece.get_id()
	return (value as Resource).resource_path


# The library has yet to check the text, so nothing here may count on its shape.
func _read_scatter() -> void:
	var rows: Dictionary = _lowered(scatter.get("pieces"))
	for id: String in rows:
		looks[id] = _lowered(_lowered(rows[id]).get("godot"))
	for list: Variant in [scatter.get("placed"), scatter.get("exclusions")]:
		for item: Variant in list if list is Array else [list]:
			named_surfaces[str(_lowered(item).get("surface", ""))] = true


func _lowered(object: Variant) -> Dictionary:
	var lowered: Dictionary = {}
	for key: String in object if object is Dictionary else {}:
		if object[key] != null:
			lowered[key.to_lower()] = object[key]
	return lowered
