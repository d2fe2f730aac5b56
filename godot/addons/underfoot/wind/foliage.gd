@tool
extends RefCounted
## Makes one piece's materials of a plant shader, on any thread.

## In the order of the native library's ways to sway. They are loaded once the wind's globals are declared.
const SHADERS: Array[String] = ["sway_by_uv.gdshader", "sway_by_texture.gdshader", "sway_by_height.gdshader", "sway_by_weights.gdshader"]
const BY_TEXTURE: int = 1
const BY_WEIGHTS: int = 3
## The share of the light that comes through a leaf.
const TRANSLUCENCY: float = 0.5

const _Glb := preload("../common/glb.gd")
const _Globals := preload("../common/globals.gd")
const _Resources := preload("../common/resources.gd")
const _Textures := preload("../common/textures.gd")

## Set for all its materials.
var uniforms: Dictionary[StringName, Variant] = {}
## By level, the distances between which it is drawn. Only a piece that fades between its levels has them.
var ranges_m: Array = []

var _shader: Shader
## By level and surface: the encoded textures of meshes that the library read.
var _maps: Array = []
## By what each stands in for, and its level if it has a range.
var _materials: Dictionary[Array, ShaderMaterial] = {}
var _textures: Dictionary[Array, Texture2D] = {}


func _init(shader: Shader) -> void:
	_shader = shader


## From the main thread.
static func load_shader(by: int) -> Shader:
	_Globals.declare()
	return load((_Globals as Script).resource_path.get_base_dir().path_join("../wind").path_join(SHADERS[by]).simplify_path())


## [param maps] has the encoded textures of meshes that the library read, by level, surface and kind.
func take_maps(maps: Array) -> void:
	_maps = maps
	for level: Array in maps:
		for encoded: Array in level:
			_color_map_of(encoded)
			_texture_of(encoded[1], _Textures.Kind.NORMAL)


## What to draw in place of a surface's material. One of another shader stays. [param surface] finds its maps.
func swap(material: Material, level: int, surface: int = -1) -> Material:
	if material != null and material is not BaseMaterial3D:
		return material
	var key: Array = [material, level if level < ranges_m.size() else 0]
	if _materials.has(key):
		return _materials[key]
	var made: ShaderMaterial = _material_for(material if material != null else StandardMaterial3D.new())
	_materials[key] = made
	if level < ranges_m.size():
		made.set_shader_parameter(&"range_m", ranges_m[level])
	if surface >= 0 and level < _maps.size():
		var color_map: Texture2D = _color_map_of(_maps[level][surface])
		var normal_map: Texture2D = _texture_of(_maps[level][surface][1], _Textures.Kind.NORMAL)
		made.set_shader_parameter(&"color_map", color_map)
		made.set_shader_parameter(&"normal_map", normal_map)
		if color_map is ImageTexture and (color_map as ImageTexture).get_format() == Image.FORMAT_DXT5:
			made.set_shader_parameter(&"alpha_per_mipmap", 0.0)
	return made


## For a value that is known only once the meshes are.
func set_for_all(uniform: StringName, value: Variant) -> void:
	for material: ShaderMaterial in _materials.values():
		material.set_shader_parameter(uniform, value)


func _color_map_of(maps: Array) -> Texture2D:
	return _texture_of(maps[0], _Textures.Kind.CUTOUT if maps[-1] > 0.0 else _Textures.Kind.COLOR, maps[-1])


func _texture_of(encoded: PackedByteArray, kind: _Textures.Kind, cutoff: float = 0.0) -> Texture2D:
	if not encoded.is_empty() and not _textures.has([encoded, kind, cutoff]):
		var texture: Texture2D = _Textures.compressed(encoded, kind, [], cutoff)
		_textures[[encoded, kind, cutoff]] = texture if texture != null else _with_mipmaps(encoded)
	return _textures.get([encoded, kind, cutoff])


# For a WebP, which the library does not decode. Without mipmaps, far leaves would glitter.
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
		&"translucency": 0.0 if own.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED else TRANSLUCENCY,
	}
	values.merge(uniforms)
	var material: ShaderMaterial = ShaderMaterial.new()
	material.resource_name = own.resource_name
	material.shader = _shader
	for uniform: StringName in values:
		material.set_shader_parameter(uniform, values[uniform])
	return material
