@tool
extends EditorExportPlugin
## Puts the files that worlds read into the pack. Godot would leave out heightmaps, masks and models
## that it imports or does not know, and all that is in a folder with a .gdignore.

const Files := preload("../common/files.gd")
const Sources := preload("../navigation/sources.gd")

## Settings name these only as text, in a scene or a resource.
const _NAMED_PATH: String = '(?m)^(mask_file|spawners_file|whitebox_file|kit|world_file|map_file|rules_file|saved_file|voxel_file) = "(.+)"\\r?$'
## A game that does not name the starter world need not carry it.
const _STARTER: String = "addons/underfoot/starter"

var _added: Dictionary[String, bool] = {}
var _listings: Dictionary[String, Dictionary] = {}


class NotingFiles:
	extends Files
	var paths: PackedStringArray = []

	func read(path: String) -> Variant:
		paths.append(path.simplify_path())
		return super(path)


func _get_name() -> String:
	return "Underfoot"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_listings.clear()
	_add_worlds_in("res://")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_extension() not in ["tscn", "tres"]:
		return
	for found: RegExMatch in RegEx.create_from_string(_NAMED_PATH).search_all(FileAccess.get_file_as_string(path)):
		var named: String = Files.find(found.get_string(2).c_unescape())
		match found.get_string(1):
			"mask_file", "spawners_file", "whitebox_file", "rules_file", "saved_file":
				_add(named)
			"map_file":
				_add_map(named)
			"world_file":
				_add_world(named)
			"voxel_file":
				_add_voxels(named)
			"kit":
				_add_kit(named)


# A script can name any world or voxels, so every file that is one of those counts.
func _add_worlds_in(folder: String) -> void:
	var has_manifests: bool = false
	for file: String in DirAccess.get_files_at(folder):
		if file.to_lower().ends_with(".piece.json"):
			has_manifests = true
		elif file.get_extension().to_lower() == "json":
			_add_world(folder.path_join(file))
			_add_voxels(folder.path_join(file))
		elif file.get_extension().to_lower() == "voxels":
			_add(folder.path_join(file))
	if has_manifests:
		_add_kit(folder)
	for inner: String in DirAccess.get_directories_at(folder):
		var path: String = folder.path_join(inner)
		if not FileAccess.file_exists(path.path_join(".gdignore")) and not path.ends_with(_STARTER):
			_add_worlds_in(path)


func _add_map(path: String) -> void:
	var files: NotingFiles = NotingFiles.new()
	var sources: Sources = Sources.new(Transform3D.IDENTITY, 0, [])
	sources.add_map({"file": path, "rules": "", "units_per_m": 0.0}, Transform3D.IDENTITY)
	UnderfootNativeNavigation.new().obstruction_bounds(sources.found, files)
	for read: String in files.paths:
		_add(read)


func _add_voxels(path: String) -> void:
	var files: NotingFiles = NotingFiles.new()
	if not UnderfootNativeVoxels.new().load(path, files).has("error"):
		for read: String in files.paths:
			_add(read)


func _add_kit(folder: String) -> void:
	var files: NotingFiles = NotingFiles.new()
	files.overlay["res://(kit)"] = JSON.stringify({"scatter": {"kit": folder}}).to_utf8_buffer()
	_add_world("res://(kit)", files)


func _add_world(path: String, files: NotingFiles = NotingFiles.new()) -> void:
	var world: Dictionary = UnderfootNativeTools.new().read_all(path, files)
	if world.has("error"):
		return
	for voxel_file: String in world["voxel_files"]:
		_add_voxels(voxel_file)
	for read: String in files.paths:
		if not (_belongs_to_imported_piece(read) and ResourceLoader.exists(read) and _exports_all_resources()):
			_add(read)


# Such a model is in the pack already with its textures, and is the one that is drawn.
func _belongs_to_imported_piece(path: String) -> bool:
	var stem: String = path.get_basename()
	if stem.get_extension() in ["color", "normal", "orm"] and ResourceLoader.exists(stem.get_basename() + ".glb"):
		stem = stem.get_basename()
	return FileAccess.file_exists(stem + ".piece.json")


func _exports_all_resources() -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_ALL_RESOURCES


func _add(path: String) -> void:
	if _added.has(path) or not path.begins_with("res://") or not FileAccess.file_exists(path):
		return
	# Windows opens a file by any letter case, and the pack must have it under one.
	var stored: String = Files.in_stored_case(path, _listings)
	if not _added.has(stored):
		add_file(stored, FileAccess.get_file_as_bytes(stored), false)
	_added[path] = true
	_added[stored] = true
