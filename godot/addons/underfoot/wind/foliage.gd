@tool
extends RefCounted
## Makes one piece's materials of a plant shader, on any thread. Levels that shared a material still do.

## In the order of the native library's ways to sway. They are loaded once the wind's globals are declared.
const SHADERS: Array[String] = ["sway_by_uv.gdshader", "sway_by_texture.gdshader", "sway_by_height.gdshader"]
const BY_TEXTURE: int = 1

const _Glb := preload("../common/glb.gd")
const _Globals := preload("globals.gd")
const _Resources := preload("../common/resources.gd")

## In the order of the native library's maps.
const _MAP_UNIFORMS: Array[StringName] = [&"color_map", &"normal_map"]

## Set for all its materials.
var uniforms: Dictionary[StringName, Variant] = {}

var _shader: Shader
## By level, surface and kind: the textures of meshes that the library read.
var _maps: Dictionary[Vector3i, Texture2D] = {}
var _materials: Dictionary[Material, ShaderMaterial] = {}


func _init(shader: Shader) -> void:
	_shader = shader


## From the main thread.
static func load_shader(by: int) -> Shader:
	_Globals.declare()
	return load((_Globals as Script).resource_path.get_base_dir().path_join(SHADERS[by]))


## [param maps] has the encoded textures of meshes that the library read, by level, surface and kind.
func take_maps(maps: Array) -> void:
	var decoded: Dictionary[PackedByteArray, Texture2D] = {}
	for level: int in maps.size():
		for surface: int in maps[level].size():
			for kind: int in _MAP_UNIFORMS.size():
				var encoded: PackedByteArray = maps[level][surface][kind]
				if not decoded.has(encoded):
					decoded[encoded] = _with_mipmaps(encoded) if not encoded.is_empty() else null
				_maps[Vector3i(level, surface, kind)] = decoded[encoded]


## What to draw in place of a surface's material. One of another shader stays. [param level] finds its maps.
func swap(material: Material, level: int = -1, surface: int = 0) -> Material:
	if material != null and material is not BaseMaterial3D:
		return material
	if not _materials.has(material):
		_materials[material] = _material_for(material if material != null else StandardMaterial3D.new())
		for kind: int in _MAP_UNIFORMS.size() if _maps.has(Vector3i(level, surface, 0)) else 0:
			_materials[material].set_shader_parameter(_MAP_UNIFORMS[kind], _maps[Vector3i(level, surface, kind)])
	return _materials[material]


## For a value that is known only once the meshes are.
func set_for_all(uniform: StringName, value: Variant) -> void:
	for material: ShaderMaterial in _materials.values():
		material.set_shader_parameter(uniform, value)


# Godot gives none to a texture that it has not imported, and far leaves would glitter.
func _with_mipmaps(encoded: PackedByteArray) -> Texture2D:
	var image: Image = _Glb.decode(encoded)
	if image == null:
		return null
	image.fix_alpha_edges()
	image.generate_mipmaps()
	return _Resources.texture_of(image)


func _material_for(own: BaseMaterial3D) -> ShaderMaterial:
	var is_scissored: bool = own.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var cutoff: float = own.alpha_scissor_threshold if is_scissored else 0.5
	var values: Dictionary[StringName, Variant] = {
		&"color_map": own.albedo_texture,
		&"normal_map": own.normal_texture,
		&"tint": own.albedo_color,
		&"uses_vertex_colors": own.vertex_color_use_as_albedo,
		&"uv_transform": Vector4(own.uv1_scale.x, own.uv1_scale.y, own.uv1_offset.x, own.uv1_offset.y),
		&"normal_depth": own.normal_scale if own.normal_enabled else 0.0,
		&"roughness": own.roughness,
		&"cutoff": 0.0 if own.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED else cutoff,
	}
	values.merge(uniforms)
	var material: ShaderMaterial = ShaderMaterial.new()
	material.resource_name = own.resource_name
	material.shader = _shader
	for uniform: StringName in values:
		material.set_shader_parameter(uniform, values[uniform])
	return material
