@tool
extends RefCounted
## Writes a scatter's world file, its settings and its markers as one world file.

const Files := preload("../common/files.gd")
const MarkerList := preload("../markers/marker_list.gd")

## What messages call a world that has only settings.
const NO_FILE: String = "res://(inspector)"

## The key by which a copy is known.
const _COPY_NOTE: String = "_written_by_the_scene"

var _world_file: String
var _settings: UnderfootSettings
var _path: String
## Its overlay has all that is to be written.
var _files: Files = Files.new()
var _error: String = ""


func _init(world_file: String, settings: UnderfootSettings, path: String) -> void:
	_world_file = Files.find(world_file).simplify_path()
	_settings = settings
	_path = path.simplify_path() if path.get_file() != "" else ""


## Of a piece that has a source, or else its [code]error[/code].
static func manifest_of(piece: UnderfootPiece) -> Dictionary:
	if not piece.get_id().is_valid_filename():
		return {"error": '"%s" cannot name a piece\'s files; choose another id' % piece.get_id()}
	return piece.get_manifest()


## Returns "", or what went wrong. A file that has what the new one would lose is first kept as a copy.
func save(markers: MarkerList) -> String:
	if _path == "":
		return "no file is named; give the path of a .json file"
	if _path == _world_file and not markers.is_empty():
		return _path + ": the markers would stand twice, in this file and in the scene; choose another file"
	var overlay: Dictionary = _settings.to_json() if _settings != null else {}
	markers.add_to(overlay)
	_plan(overlay)
	if _error != "":
		return _error
	# What would not load is not saved.
	var error: String = UnderfootNativeTools.new().read_world(_path, "", _files).get("error", "")
	for message: String in markers.blame(error, _files.overlay[_path].get_string_from_utf8(), false):
		error = message
	if error == "" and _write() != OK:
		error = _path + ": cannot write here; choose another folder"
	return error


## Writes the same, unchecked, as a copy for the command line. It writes none if the scene adds nothing to its world
## file, and replaces only an earlier copy. Returns "", or what went wrong.
func save_copy(markers: MarkerList) -> String:
	var is_there: bool = FileAccess.file_exists(_path)
	if _path == _world_file or not is_there and markers.is_empty() and _settings == null:
		return ""
	if is_there and not FileAccess.get_file_as_string(_path).contains(_COPY_NOTE):
		return _path + " is a file of your own, so the scene's world is not written there for the command line; rename it"
	var overlay: Dictionary = _settings.to_json() if _settings != null else {}
	overlay[_COPY_NOTE] = "Each save of the scene writes this file again, for the command line. Edit the scene."
	markers.add_to(overlay)
	_plan(overlay)
	for file: String in _files.overlay.keys():
		if FileAccess.file_exists(file) and FileAccess.get_file_as_bytes(file) == _files.overlay[file]:
			_files.overlay.erase(file)
	if _error == "" and Files.write_all(_files.overlay) != OK:
		_error = _path + ": cannot write here"
	return _error


func _plan(overlay: Dictionary) -> void:
	var base: Variant = _files.read(_world_file) if _world_file != "" else "{}".to_utf8_buffer()
	if base == null:
		_error = _world_file + ": the world file is missing or cannot be read; check the path"
		return
	var manifests: Dictionary[String, Dictionary] = {}
	for piece: UnderfootPiece in _settings.named_pieces() if _settings != null else []:
		if piece.has_source():
			manifests[piece.get_id()] = manifest_of(piece)
			_error = manifests[piece.get_id()].get("error", _error)
		if not piece.get_looks().is_empty():
			overlay["scatter"]["pieces"][piece.get_id()]["godot"] = _with_paths(piece.get_looks(), piece)
	var base_path: String = _world_file if _world_file != "" else _path
	var tools: UnderfootNativeTools = UnderfootNativeTools.new()
	var merged: Dictionary = tools.merge(base_path, base, JSON.stringify(overlay, "", false), _path)
	# New pieces would change every other world that uses the kit, so a new file gets a copy of it.
	if _path != _world_file and not manifests.is_empty() and not merged.has("error"):
		overlay["scatter"]["kit"] = _path.get_basename() + "_kit"
		_plan_copies(Files.find(merged["kit"]), overlay["scatter"]["kit"])
		merged = tools.merge(base_path, base, JSON.stringify(overlay, "", false), _path)
	_error = merged.get("error", _error)
	if _error != "":
		return
	_files.overlay[_path] = (merged["text"] as String).to_utf8_buffer()
	for id: String in manifests:
		var manifest_path: String = Files.find(merged["kit"]).path_join(id + ".piece.json").simplify_path()
		_files.overlay[manifest_path] = (JSON.stringify(manifests[id], "", false) + "\n").to_utf8_buffer()


func _write() -> Error:
	for file: String in _files.overlay:
		var status: Error = Files.keep_a_copy(file) if _would_lose(file) else OK
		if status != OK:
			return status
	return Files.write_all(_files.overlay)


# Comments and damage are what Godot's parser refuses. A manifest may have been edited by hand.
func _would_lose(file: String) -> bool:
	if not FileAccess.file_exists(file) or FileAccess.get_file_as_bytes(file) == _files.overlay[file]:
		return false
	var parser: JSON = JSON.new()
	if file.get_extension().to_lower() != "json" or parser.parse(FileAccess.get_file_as_string(file)) != OK:
		return true
	var stored: Dictionary = _lowered(parser.data) if file.to_lower().ends_with(".piece.json") else {}
	var saved: Dictionary = _lowered(JSON.parse_string(_files.overlay[file].get_string_from_utf8())) if not stored.is_empty() else {}
	return stored.keys().any(func(key: String) -> bool: return not is_same(typeof(stored[key]), typeof(saved.get(key))) or stored[key] != saved[key])


func _plan_copies(kit: String, to: String) -> void:
	for file: String in DirAccess.get_files_at(kit) if DirAccess.dir_exists_absolute(kit) else PackedStringArray():
		if file.get_extension() != "import" and _files.read(kit.path_join(file)) != null:
			_files.overlay[to.path_join(file).simplify_path()] = _files.read(kit.path_join(file))


func _with_paths(value: Variant, piece: UnderfootPiece) -> Variant:
	if value is Dictionary:
		var converted: Dictionary = {}
		for key: String in value:
			converted[key] = _with_paths(value[key], piece)
		return converted
	if value is not Resource:
		return value
	if (value as Resource).is_built_in():
		_error = 'the piece "%s" uses a resource that has no file; save that first' % piece.get_id()
	return (value as Resource).resource_path


func _lowered(object: Variant) -> Dictionary:
	var lowered: Dictionary = {}
	for key: String in object if object is Dictionary else {}:
		if object[key] != null:
			lowered[key.to_lower()] = object[key]
	return lowered
