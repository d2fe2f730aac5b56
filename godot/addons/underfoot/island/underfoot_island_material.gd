@tool
class_name UnderfootIslandMaterial
extends ShaderMaterial
## Rock, dirt and sand for an island or any other mesh, in one of three shaders that look alike.
##
## It generates its own textures, and shares them with every material of the same size and seed.

## Which of the three shaders draws it.
enum Quality {
	PREVIEW, ## Works out its colours and UVs for each pixel, and needs only normals.
	HIGH, ## Reads the baked colours and UVs, and a second scale of noise against tiling.
	LOW, ## Reads the noise baked into the vertex alpha in place of that, and has no normal map.
}

const _Globals := preload("../common/globals.gd")
const _GroundMaterials := preload("../terrain/ground_materials.gd")

const _GROUND_MATERIALS: String = "grass,forest_floor,dirt,gravel,sand,mud,rock,snow"
const _GROUND_SHADER: Shader = preload("shaders/island_ground.gdshader")
const _SHADERS: Array[Shader] = [
	preload("shaders/island_preview.gdshader"), preload("shaders/island_high.gdshader"), preload("shaders/island_low.gdshader"),
]

static var _textures_by_recipe: Dictionary[Vector2i, Array] = {}
static var _grounds_by_names: Dictionary[Array, WeakRef] = {}

## Which shader draws it. A game can change this while it runs.
@export var quality: Quality = Quality.HIGH:
	set(value):
		quality = value
		_apply()
## A built-in ground material for what faces up. With one, the island is drawn as the terrain is, and the properties
## below [member ground_sides] are not used.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, _GROUND_MATERIALS) var ground_top: String = "":
	set(value):
		ground_top = value
		_apply()
## The built-in ground material for its cliffs and underside, if it has a [member ground_top].
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, _GROUND_MATERIALS) var ground_sides: String = "rock":
	set(value):
		ground_sides = value
		_apply()
## The colours of bare rock, from darkest to lightest. Without a gradient, the built-in colours hold.
@export var rock: Gradient:
	set(value):
		rock = value
		_apply()
## The colours of dirt, from darkest to lightest.
@export var dirt: Gradient:
	set(value):
		dirt = value
		_apply()
## The colours of sand, from darkest to lightest.
@export var sand: Gradient:
	set(value):
		sand = value
		_apply()
## How far the textures go before they repeat.
@export_range(0.5, 100.0, 0.1, "or_greater", "suffix:m") var tile_m: float = 7.0:
	set(value):
		tile_m = value
		_apply()
## The width in pixels of the noise and the normal map that it generates.
@export_enum("256:256", "512:512", "1024:1024", "2048:2048", "4096:4096") var texture_size: int = 512:
	set(value):
		texture_size = clampi(value, 128, 4096)
		_apply()
## Each seed gives other textures.
@export var texture_seed: int = 0:
	set(value):
		texture_seed = value
		_apply()

var _textures: Array[Texture2D] = []
var _ramps: Array[GradientTexture1D] = [GradientTexture1D.new(), GradientTexture1D.new(), GradientTexture1D.new()]
var _is_waiting: bool = false
var _preview: UnderfootIslandMaterial
var _ground: _GroundMaterials


func _init() -> void:
	_Globals.declare()
	_apply()


# The script sets the shader, so that is neither shown nor saved.
func _validate_property(property: Dictionary) -> void:
	if property["name"] == "shader":
		property["usage"] = PROPERTY_USAGE_NONE


# A shader's parameters cannot be hidden in that way, and each of these would be saved as a thousand zeros.
func _get(property: StringName) -> Variant:
	if property in [&"shader_parameter/biome_colors", &"shader_parameter/biome_tints"]:
		return PackedVector4Array()
	return null


## Internal. A material on the preview shader that follows [param source], which may be null.
static func preview_of(source: UnderfootIslandMaterial) -> UnderfootIslandMaterial:
	var made: UnderfootIslandMaterial = UnderfootIslandMaterial.new() if source == null or source._preview == null else source._preview
	made.quality = Quality.PREVIEW
	if source != null:
		source._preview = made
		source._apply()
	return made


## The tiling noise, which has a frequency in each channel, and then the normal map.
func get_textures() -> Array[Texture2D]:
	var recipe: Vector2i = Vector2i(texture_size, texture_seed)
	var shared: Array = _textures_by_recipe.get(recipe, []).map(func(weak: WeakRef) -> Variant: return weak.get_ref())
	if shared.is_empty() or null in shared:
		var made: Dictionary = UnderfootNativeIsland.new().textures(texture_size, texture_seed)
		shared = [made["noise"], made["normals"]].map(_texture_of)
		_textures_by_recipe[recipe] = shared.map(weakref)
	_textures.assign(shared)
	return _textures.duplicate()


func _texture_of(bytes: PackedByteArray) -> Texture2D:
	var image: Image = Image.create_from_data(texture_size, texture_size, false, Image.FORMAT_RGBA8, bytes)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


# Deferred, so that loading a material makes its textures once, and not for each property.
func _apply() -> void:
	var wanted: Shader = _GROUND_SHADER if ground_top != "" else _SHADERS[quality]
	if shader != wanted:
		shader = wanted
	if not _is_waiting:
		_is_waiting = true
		_set_parameters.call_deferred()


func _set_parameters() -> void:
	_is_waiting = false
	for property: StringName in [&"ground_top", &"ground_sides", &"rock", &"dirt", &"sand", &"tile_m", &"texture_size", &"texture_seed"] if _preview != null else []:
		_preview.set(property, get(property))
	if ground_top != "":
		_take_ground_materials()
		return
	var parameters: Dictionary[StringName, Variant] = {&"tile_m": tile_m}
	if DisplayServer.get_name() != "headless":
		var textures: Array[Texture2D] = get_textures()
		parameters.merge({&"noise_map": textures[0].get_rid(), &"normal_map": textures[1].get_rid()})
	var gradients: Array[Gradient] = [
		rock if rock != null else _gradient(Color(0.25, 0.24, 0.24), Color(0.42, 0.4, 0.37), Color(0.56, 0.53, 0.48)),
		dirt if dirt != null else _gradient(Color(0.26, 0.19, 0.13), Color(0.39, 0.3, 0.2), Color(0.47, 0.39, 0.27)),
		sand if sand != null else _gradient(Color(0.41, 0.35, 0.25), Color(0.5, 0.44, 0.32), Color(0.57, 0.52, 0.39)),
	]
	for index: int in 3:
		_ramps[index].gradient = gradients[index]
		parameters[[&"rock_ramp", &"dirt_ramp", &"sand_ramp"][index]] = _ramps[index].get_rid()
	for parameter: StringName in parameters:
		RenderingServer.material_set_param(get_rid(), parameter, parameters[parameter])


func _take_ground_materials() -> void:
	var looks: UnderfootNativeGroundLooks = UnderfootNativeGroundLooks.new()
	var error: String = looks.take_built_in([ground_top, ground_sides]).get("error", "")
	# Each letter that is typed in the inspector is a change.
	if error != "" and not Engine.is_editor_hint():
		push_warning("UnderfootIslandMaterial: ", error)
	if error != "":
		return
	var names: Array = [ground_top, ground_sides]
	var ground: _GroundMaterials = _grounds_by_names[names].get_ref() if _grounds_by_names.has(names) else null
	if ground == null:
		ground = _GroundMaterials.new([])
		ground.take(looks)
		_grounds_by_names[names] = weakref(ground)
	if _ground != null:
		_ground.remove(self)
	_ground = ground
	_ground.add(self)


func _gradient(dark: Color, middle: Color, light: Color) -> Gradient:
	var gradient: Gradient = Gradient.new()
	gradient.offsets = [0.15, 0.5, 0.85]
	gradient.colors = [dark, middle, light]
	return gradient
