@tool
extends EditorExportPlugin
## Puts the files that worlds read into the pack. Godot would leave out heightmaps, masks and models
## that it imports or does not know, and all that is in a folder with a .gdignore.

const Files := preload("../common/files.gd")

## A game that does not name the starter world need not carry it.
const _STARTER: String = "addons/underfoot/starter"

var _added: Dictionary[String, bool] = {}
var _resources: Dictionary[String, bool] = {}
var _listings: Dictionary[String, Dictionary] = {}


class NotingFiles:
	extends Files
	var paths: PackedStringArray = []

	func read(path: String) -> Variant:
		paths.append(path.simplify_path())
		return super(path)


func _get_name() -> String:
	return "Underfoot"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_resources.clear()
	_listings.clear()
	_add_worlds_in("res://")
	if _exports_only_selected():
		var addon: String = (Files as Script).resource_path.get_base_dir().get_base_dir()
		# Godot does not follow a script's preloads.
		_add_resources_in(addon, ["editor", "starter", "docs", "examples", "licences"])
		_add_library(addon, features)


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	# What Godot imports is made from a model or a picture, and holds no node of ours.
	if FileAccess.file_exists(path + ".import") or path.get_extension().to_lower() not in ["tscn", "scn", "tres", "res"]:
		return
	if type == "PackedScene" or not ["Mesh", "Texture", "Material", "Shape3D", "AudioStream"].any(func(base: String) -> bool: return ClassDB.is_parent_class(type, base)):
		_search(load(path), {})


# Our nodes and settings name files only as text, which Godot does not follow.
func _search(value: Variant, seen: Dictionary[Resource, bool]) -> void:
	if value is Array or value is Dictionary:
		for inner: Variant in value if value is Array else value.keys() + value.values():
			if inner is not Resource or inner.is_built_in():
				_search(inner, seen)
	elif value is Resource and not seen.has(value):
		seen[value] = true
		for properties: Dictionary in _properties_in(value):
			_add_named(properties, value is UnderfootPiece)
			_search(properties.values(), seen)


# Those of each node of a scene, or of the resource itself.
func _properties_in(resource: Resource) -> Array[Dictionary]:
	var lists: Array[Dictionary] = []
	var state: SceneState = (resource as PackedScene).get_state() if resource is PackedScene else null
	for node: int in state.get_node_count() if state != null else 0:
		lists.append({})
		for index: int in state.get_node_property_count(node):
			lists[-1][String(state.get_node_property_name(node, index))] = state.get_node_property_value(node, index)
	if resource.get_script() != null:
		lists.append({})
		for property: Dictionary in resource.get_property_list():
			if property["usage"] & PROPERTY_USAGE_STORAGE != 0:
				lists[-1][property["name"]] = resource.get(property["name"])
	return lists


func _add_named(properties: Dictionary, is_piece: bool = false) -> void:
	for key: String in properties:
		if properties[key] is not String or properties[key] == "":
			continue
		match key:
			"mask_file", "spawners_file", "whitebox_file", "rules_file", "saved_file", "strokes_file", "picture_file":
				_add(Files.find(properties[key]))
			"map_file":
				_add_map(Files.find(properties[key]))
			"world_file":
				_add_world(Files.find(properties[key]), NotingFiles.new(), _seed_in(properties))
			"voxel_file", "materials_file":
				_add_voxels(Files.find(properties[key]))
			"kit":
				_add_kit(Files.find(properties[key]))
			"texture_folder":
				_add_resources_in(Files.find(properties[key]))
			"source", "scene" when is_piece:
				_add_resource(Files.find(properties[key]))


# A script can name any world or voxels, so every file that is one of those counts.
func _add_worlds_in(folder: String) -> void:
	var has_manifests: bool = false
	for file: String in DirAccess.get_files_at(folder):
		if _is_excluded(folder.path_join(file)):
			continue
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
	UnderfootNativeTools.new().read_map(path, files)
	for read: String in files.paths:
		_add(read)
		if read.get_extension().to_lower() in ["glb", "gltf"]:
			_add_resource(read)


func _add_voxels(path: String) -> void:
	var files: NotingFiles = NotingFiles.new()
	if not UnderfootNativeVoxels.new().load(path, [], files).has("error"):
		for read: String in files.paths:
			_add(read)


func _add_kit(folder: String) -> void:
	var files: NotingFiles = NotingFiles.new()
	files.overlay["res://(kit)"] = JSON.stringify({"scatter": {"kit": folder}}).to_utf8_buffer()
	_add_world("res://(kit)", files)


# A node's settings can give its world another seed, and so another ground.
func _seed_in(properties: Dictionary) -> String:
	var settings: UnderfootSettings = properties.get("settings") as UnderfootSettings
	return JSON.stringify({"seed": settings.to_json()["seed"]}) if settings != null and settings.to_json().has("seed") else ""


func _add_world(path: String, files: NotingFiles = NotingFiles.new(), overlay: String = "") -> void:
	var world: Dictionary = UnderfootNativeTools.new().read_world(path, overlay, files)
	if world.has("error"):
		return
	for part: Dictionary in world["parts"]:
		_add_named(part)
	for text: String in world["looks"]:
		var looks: Dictionary = JSON.parse_string(text)
		for resource: Variant in [looks.get("source"), looks.get("material"), looks.get("scene")] + looks.get("materials", {}).values():
			if resource is String:
				_add_resource(resource)
	for input: String in world["inputs"]:
		files.paths.append(input.simplify_path())
	if DirAccess.dir_exists_absolute(world["cached_ground"]) and world["cached_ground"] != "":
		_add_cached_ground(world["cached_ground"], files.paths)
	for read: String in files.paths:
		if not (_belongs_to_imported_piece(read) and ResourceLoader.exists(read) and _exports_all_resources()):
			_add(read)


# A game that has it starts at once. It is known by its files' sizes and times, which a pack does not keep.
func _add_cached_ground(folder: String, inputs: PackedStringArray) -> void:
	for file: String in DirAccess.get_files_at(folder):
		_add(folder.path_join(file))
	for input: String in inputs:
		var path: String = Files.version_path_of(input)
		if not _added.has(path) and FileAccess.file_exists(input):
			_added[path] = true
			add_file(path, var_to_bytes(UnderfootNativeTools.new().file_version(ProjectSettings.globalize_path(input))), false)


# Such a model is in the pack already with its textures, and is the one that is drawn.
func _belongs_to_imported_piece(path: String) -> bool:
	var stem: String = path.get_basename()
	if stem.get_extension() in ["color", "normal", "orm"] and ResourceLoader.exists(stem.get_basename() + ".glb"):
		stem = stem.get_basename()
	return FileAccess.file_exists(stem + ".piece.json")


func _exports_all_resources() -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_ALL_RESOURCES


func _exports_only_selected() -> bool:
	return get_export_preset().get_export_filter() in [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]


func _is_excluded(path: String) -> bool:
	var patterns: Array = Array(get_export_preset().get_exclude_filter().split(",", false))
	return patterns.any(func(pattern: String) -> bool: return path.matchn(pattern.strip_edges()) or path.trim_prefix("res://").matchn(pattern.strip_edges()))


# No scene depends on an extension, so Godot leaves it out unless it is selected.
func _add_library(folder: String, features: PackedStringArray) -> void:
	var own: String = folder.path_join("underfoot.gdextension")
	var extensions: Array = Array(GDExtensionManager.get_loaded_extensions()).filter(get_export_preset().has_export_file)
	var config: ConfigFile = ConfigFile.new()
	if own in extensions or config.load(own) != OK:
		return
	if not extensions.is_empty():
		# Godot would write its own list of extensions over ours.
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Underfoot", "Select %s for export, as the other extensions are." % own)
		return
	_add(own)
	add_file("res://.godot/extension_list.cfg" if ProjectSettings.get_setting("application/config/use_hidden_project_data_directory") else "res://godot/extension_list.cfg", (own + "\n").to_utf8_buffer(), false)
	for tags: String in config.get_section_keys("libraries"):
		if Array(tags.split(".")).all(func(tag: String) -> bool: return tag in features):
			add_shared_object(folder.path_join(config.get_value("libraries", tags)), tags.split("."), "")


func _add_resources_in(folder: String, left_out: Array[String] = []) -> void:
	if not _exports_only_selected() or not DirAccess.dir_exists_absolute(folder):
		return
	for entry: String in ResourceLoader.list_directory(folder):
		if not entry.ends_with("/"):
			_add_resource(folder.path_join(entry))
		elif entry.trim_suffix("/") not in left_out:
			_add_resources_in(folder.path_join(entry.trim_suffix("/")))


# One of Godot's own resources, with all that it uses. Any other preset has those already, or has left them out on purpose.
func _add_resource(path: String) -> void:
	if not _exports_only_selected() or _resources.has(path) or not ResourceLoader.exists(path) or path.get_extension() == "gdextension":
		return
	_resources[path] = true
	var imported: ConfigFile = ConfigFile.new()
	if imported.load(path + ".import") == OK:
		for file: String in [path + ".import"] + imported.get_value("deps", "dest_files", []):
			_add(file)
	else:
		_add(path)
		_export_file(path, "PackedScene", [])
	for dependency: String in ResourceLoader.get_dependencies(path):
		_add_resource(ResourceUID.ensure_path(dependency.get_slice("::", dependency.get_slice_count("::") - 1)))


func _add(path: String) -> void:
	if _added.has(path) or not path.begins_with("res://") or not FileAccess.file_exists(path):
		return
	# Windows opens a file by any letter case, and the pack must have it under one.
	var stored: String = Files.in_stored_case(path, _listings)
	if not _added.has(stored):
		add_file(stored, FileAccess.get_file_as_bytes(stored), false)
	_added[path] = true
	_added[stored] = true
