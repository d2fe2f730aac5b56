@tool
extends RefCounted
## Makes one piece's materials of the stone shader, on any thread. Levels that shared a material still do.

const Glb := preload("../common/glb.gd")
const Resources := preload("../common/resources.gd")

const SHADER: Shader = preload("stone.gdshader")

# These two are in the order of the native library's maps.
const _UNIFORMS: Array[StringName] = [&"color_map", &"normal_map", &"orm_map"]
const _SLOTS: Array[BaseMaterial3D.TextureParam] = [
	BaseMaterial3D.TEXTURE_ALBEDO, BaseMaterial3D.TEXTURE_NORMAL, BaseMaterial3D.TEXTURE_ROUGHNESS
]

## By what each was made from. A world that is read again, or a second one, finds those still in use.
static var _textures: Dictionary[String, WeakRef] = {}
static var _mutex: Mutex = Mutex.new()

var _grain: Texture2D = _shared("grain", _make_grain)
## By level and surface, a texture of each kind. Without them it takes each material's own.
var _maps: Dictionary[Vector2i, Array] = {}
var _problems: PackedStringArray = []
var _materials: Dictionary[Array, ShaderMaterial] = {}


## [param maps] has the encoded textures, by level, surface and kind. Returns what is wrong with them.
func take_maps(maps: Array) -> PackedStringArray:
	for level: int in maps.size():
		for surface: int in maps[level].size():
			var encoded: Array = maps[level][surface]
			_maps[Vector2i(level, surface)] = range(_SLOTS.size()).map(func(kind: int) -> Texture2D: return _compressed(encoded[kind], kind))
	return _problems


## What to draw in place of a surface's material. One that is no [BaseMaterial3D] stays.
func swap(material: Material, level: int, surface: int) -> Material:
	if material is not BaseMaterial3D:
		return material
	return _material_for(material, _maps.get(Vector2i(level, surface), _SLOTS.map(material.get_texture)))


func _material_for(own: BaseMaterial3D, textures: Array) -> ShaderMaterial:
	var key: Array = [own, textures]
	if not _materials.has(key):
		var material: ShaderMaterial = ShaderMaterial.new()
		material.resource_name = own.resource_name
		material.shader = SHADER
		material.set_shader_parameter(&"tint", own.albedo_color)
		material.set_shader_parameter(&"grain_map", _grain)
		for kind: int in _UNIFORMS.size():
			material.set_shader_parameter(_UNIFORMS[kind], textures[kind])
		_materials[key] = material
	return _materials[key]


func _compressed(encoded: PackedByteArray, kind: int) -> Texture2D:
	if encoded.is_empty():
		return null
	return _shared("%d %d %d" % [kind, encoded.size(), hash(encoded)], _compress.bind(encoded, kind))


# An exported game has no compressor of its own.
func _compress(encoded: PackedByteArray, kind: int) -> Image:
	var map: Dictionary = UnderfootNativeTools.new().compress(encoded, kind)
	if map.has("error"):
		_problems.append(map["error"])
		return null
	var format: Image.Format = Image.FORMAT_RGTC_RG if _UNIFORMS[kind] == &"normal_map" else Image.FORMAT_DXT1
	return Image.create_from_data(map["columns"], map["rows"], true, format, map["blocks"])


func _make_grain() -> Image:
	var image: Image = Glb.image_of(UnderfootNativeTools.new().stone_grain())
	image.generate_mipmaps()
	return image


func _shared(key: String, make_image: Callable) -> Texture2D:
	_mutex.lock()
	var texture: Texture2D = _textures[key].get_ref() if _textures.has(key) else null
	_mutex.unlock()
	var image: Image = make_image.call() if texture == null else null
	if image != null:
		texture = Resources.texture_of(image)
		_mutex.lock()
		_textures[key] = weakref(texture)
		_mutex.unlock()
	return texture
