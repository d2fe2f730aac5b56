@tool
extends RefCounted
## Gives shaders that include ground_materials.gdshaderinc their biomes and their textures. A worker makes the textures,
## and until then each biome is drawn in its colour.

signal problem_found(message: String)
signal changed

const _BIOMES: int = 256

## By biome, its sRGB colour as it is drawn.
var colors: PackedVector3Array = []
var has_grass: bool = false
var has_materials: bool = false

## One may be the owner of this.
var _materials: Array
var _looks: UnderfootNativeGroundLooks
var _biomes: Array = []
## As [method _make_textures] gives them.
var _textures: Dictionary = {}
var _job: UnderfootNativeJob


func _init(materials: Array[ShaderMaterial]) -> void:
	_materials = Array(materials).map(weakref)


func add(material: ShaderMaterial) -> void:
	_materials = _materials.filter(func(weak: WeakRef) -> bool: return weak.get_ref() not in [null, material]) + [weakref(material)]
	_send()


func remove(material: ShaderMaterial) -> void:
	_materials = _materials.filter(func(weak: WeakRef) -> bool: return weak.get_ref() != material)


func take(looks: UnderfootNativeGroundLooks) -> void:
	var biomes: Array = looks.biomes()
	var has_new_textures: bool = _looks == null or not looks.has_same_textures(_looks)
	_looks = looks
	if has_new_textures:
		_textures = {}
		_job = null
	has_materials = biomes.any(func(biome: Dictionary) -> bool: return biome["layer"] >= 0)
	if has_new_textures and has_materials and DisplayServer.get_name() != "headless":
		_job = UnderfootNativeJob.new()
		_job.start(_make_textures.bind(looks), true, 3.0)
		if not RenderingServer.frame_pre_draw.is_connected(follow):
			RenderingServer.frame_pre_draw.connect(follow)
	if has_new_textures or biomes != _biomes:
		_biomes = biomes
		_send()


## Takes the textures if they are ready. It also does so by itself, as a frame is drawn.
func follow() -> void:
	if _job == null or not _job.is_done():
		return
	var made: Dictionary = _job.finish()
	_job = null
	RenderingServer.frame_pre_draw.disconnect(follow)
	if made.has("error"):
		problem_found.emit(made["error"])
		return
	_textures = made
	_send()


func is_settled() -> bool:
	return _job == null


func _send() -> void:
	var layers: PackedVector4Array = []
	var tints: PackedVector4Array = []
	colors = []
	for biome: Dictionary in _biomes:
		var layer: int = biome["layer"] if not _textures.is_empty() else -1
		var mean: Vector3 = (_textures["means"][layer] as Vector3).maxf(0.01) if layer >= 0 else biome["color"]
		var color: Vector3 = biome["color"] if biome["is_tinted"] else mean
		colors.append(color)
		layers.append(Vector4(color.x, color.y, color.z, layer + (0.25 if biome["is_built_in"] else 0.0)))
		tints.append(Vector4(color.x / mean.x, color.y / mean.y, color.z / mean.z, 1.0 / biome["tile_m"]) if layer >= 0 else Vector4.ONE)
	has_grass = _biomes.any(func(biome: Dictionary) -> bool: return biome["has_grass"])
	layers.resize(_BIOMES)
	tints.resize(_BIOMES)
	var parameters: Dictionary[StringName, Variant] = {&"biome_colors": layers, &"biome_tints": tints}
	for map: String in ["albedo", "normal"]:
		parameters[map + "_maps"] = (_textures[map] as Texture2DArray).get_rid() if _textures.has(map) else null
	for weak: WeakRef in _materials:
		var material: ShaderMaterial = weak.get_ref()
		# Not by set_shader_parameter, or a scene that holds the material would be saved with all the textures in it.
		for parameter: StringName in parameters if material != null else {}:
			RenderingServer.material_set_param(material.get_rid(), parameter, parameters[parameter])
	changed.emit()


static func _make_textures(looks: UnderfootNativeGroundLooks) -> Dictionary:
	var made: Dictionary = looks.textures()
	if made.has("error"):
		return made
	var textures: Dictionary = {"means": made["layers"].map(func(layer: Dictionary) -> Vector3: return layer["mean"])}
	for map: String in ["albedo", "normal"]:
		var images: Array[Image] = []
		for layer: Dictionary in made["layers"]:
			images.append(Image.create_from_data(made["side"], made["side"], true, Image.FORMAT_DXT5, layer[map]))
		textures[map] = Texture2DArray.new()
		textures[map].create_from_images(images)
	return textures
