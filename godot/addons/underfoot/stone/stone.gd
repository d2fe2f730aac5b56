@tool
extends RefCounted
## Makes one piece's materials of the stone shader, on any thread. Levels that shared a material still do.

const Glb := preload("../common/glb.gd")
const Textures := preload("../common/textures.gd")

const SHADER: Shader = preload("stone.gdshader")

# These two are in the order of the native library's maps.
const _UNIFORMS: Array[StringName] = [&"color_map", &"normal_map", &"orm_map"]
const _SLOTS: Array[BaseMaterial3D.TextureParam] = [
	BaseMaterial3D.TEXTURE_ALBEDO, BaseMaterial3D.TEXTURE_NORMAL, BaseMaterial3D.TEXTURE_ROUGHNESS
]

## How high over the ground the piece takes its colour.
var foot_m: float = 0.35

var _grain: Texture2D = Textures.shared("grain", _make_grain)
## By level and surface, a texture of each kind. Without them it takes each material's own.
var _maps: Dictionary[Vector2i, Array] = {}
var _problems: PackedStringArray = []
var _materials: Dictionary[Array, ShaderMaterial] = {}


## [param maps] has the encoded textures, by level, surface and kind. Returns what is wrong with them.
func take_maps(maps: Array) -> PackedStringArray:
	for level: int in maps.size():
		for surface: int in maps[level].size():
			var encoded: Array = maps[level][surface]
			_maps[Vector2i(level, surface)] = range(_SLOTS.size()).map(func(kind: int) -> Texture2D: return Textures.compressed(encoded[kind], kind, _problems))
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
		material.set_shader_parameter(&"foot_m", foot_m)
		material.set_shader_parameter(&"grain_map", _grain)
		for kind: int in _UNIFORMS.size():
			material.set_shader_parameter(_UNIFORMS[kind], textures[kind])
		_materials[key] = material
	return _materials[key]


func _make_grain() -> Image:
	var image: Image = Glb.image_of(UnderfootNativeTools.new().stone_grain())
	image.generate_mipmaps()
	return image
