@tool
extends RefCounted
## Finds the material and the size of each texture that a map names.

const Files := preload("../common/files.gd")
const Resources := preload("../common/resources.gd")

const _ENDINGS: Array[String] = ["png", "jpg", "jpeg", "webp", "tga"]

## Whether the folder has had any that was asked for.
var has_any: bool = false

var _folder: String
var _listings: Dictionary[String, Dictionary] = {}
## Godot would load each again for its material if nothing held it.
var _kept: Array[Texture2D] = []
var _materials: Dictionary[String, Material] = {}


func _init(folder: String) -> void:
	_folder = folder


func size_of(texture: String) -> Vector2:
	var picture: Texture2D = _picture_of(texture)
	_kept.append(picture)
	return picture.get_size() if picture != null else Vector2(64.0, 64.0)


## The folder's material of that name, or one that shows its picture, or else one of [param color].
func material_of(texture: String, color: Vector3) -> Material:
	if _materials.has(texture):
		return _materials[texture]
	var material: Material = _find(texture, ["tres", "material"]) as Material
	if material == null:
		var plain: StandardMaterial3D = StandardMaterial3D.new()
		plain.resource_name = texture
		plain.albedo_texture = _picture_of(texture)
		if plain.albedo_texture == null:
			plain.albedo_color = Color(color.x, color.y, color.z).linear_to_srgb()
		elif texture.begins_with("{"):
			plain.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		material = plain
	_materials[texture] = material
	return material


func _picture_of(texture: String) -> Texture2D:
	return _find(texture, _ENDINGS) as Texture2D


# A file's name may be in another letter case, and has # for the * that no Windows file can have.
func _find(texture: String, endings: Array[String]) -> Resource:
	if _folder.is_empty():
		return null
	var path: String = _folder.path_join(texture.replace("*", "#"))
	var folder: String = path.get_base_dir()
	if not _listings.has(folder):
		_listings[folder] = {}
		var stored: String = Files.find(folder)
		for file: String in ResourceLoader.list_directory(stored) if DirAccess.dir_exists_absolute(stored) else PackedStringArray():
			_listings[folder][file.to_lower()] = stored.path_join(file)
	for ending: String in endings:
		var file: String = _listings[folder].get(path.get_file().to_lower() + "." + ending, "")
		if not file.is_empty():
			has_any = true
			return Resources.load_file(file)
	return null
