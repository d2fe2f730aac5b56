@tool
class_name UnderfootBiome
extends UnderfootEntry
## A biome: the ground that meets all of its checked conditions.

const _TEXTURES: String = "*.png,*.jpg,*.jpeg"

## What classes, pieces and layers call this biome.
@export var name: String = "meadow":
	set(value):
		name = value
		resource_name = value
		emit_changed()
## A .spawners file. Its spawners come before those below.
@export_file("*.spawners") var spawners_file: String = "":
	set(value):
		spawners_file = value
		emit_changed()
## The foliage that grows in it.
@export var spawners: Array[UnderfootSpawner] = []:
	set(value):
		spawners = value
		_watch(value)

## A [Vector2]. The least and the greatest height that match.
var height_m: Variant:
	get: return _values.get(&"height_m")
	set(value): _put(&"height_m", value)
## A [Vector2]. The slopes that match. Default: (0, 90).
var slope_deg: Variant:
	get: return _values.get(&"slope_deg")
	set(value): _put(&"slope_deg", value)
## A [Vector2]. The distances to the nearest water that match.
var water_distance_m: Variant:
	get: return _values.get(&"water_distance_m")
	set(value): _put(&"water_distance_m", value)
## A [Vector2]. The depths under water that match.
var water_depth_m: Variant:
	get: return _values.get(&"water_depth_m")
	set(value): _put(&"water_depth_m", value)
## A [Color]. Its colour on the map, and on the ground if it has no material.
var color: Variant:
	get: return _values.get(&"color")
	set(value): _put(&"color", value)
## A built-in ground material or, with [member material_albedo], any name for your own.
var material: Variant:
	get: return _values.get(&"material")
	set(value): _put(&"material", value)
## Your own colour texture, a PNG or a JPEG. Its alpha is its height. With no alpha, lighter is higher.
var material_albedo: Variant:
	get: return _values.get(&"material_albedo")
	set(value): _put(&"material_albedo", value)
## A normal map. Its alpha is the roughness.
var material_normal: Variant:
	get: return _values.get(&"material_normal")
	set(value): _put(&"material_normal", value)
## A grey height picture, if the albedo's alpha does not hold it.
var material_height: Variant:
	get: return _values.get(&"material_height")
	set(value): _put(&"material_height", value)
## A grey roughness picture. One that packs occlusion and roughness as glTF does can be given for both.
var material_roughness: Variant:
	get: return _values.get(&"material_roughness")
	set(value): _put(&"material_roughness", value)
## A grey picture of ambient occlusion.
var material_occlusion: Variant:
	get: return _values.get(&"material_occlusion")
	set(value): _put(&"material_occlusion", value)
## For a DirectX normal map, whose green points down. Default: false.
var material_flip_normal_y: Variant:
	get: return _values.get(&"material_flip_normal_y")
	set(value): _put(&"material_flip_normal_y", value)
## A [Color]. Tints the textures until this is their mean colour. The biome's own [code]color[/code] does not tint them.
var material_color: Variant:
	get: return _values.get(&"material_color")
	set(value): _put(&"material_color", value)
## How wide the textures are on the ground. Default: 3, or the built-in material's.
var material_tile_m: Variant:
	get: return _values.get(&"material_tile_m")
	set(value): _put(&"material_tile_m", value)
## How thickly blades of grass stand, from 0 to 1. Default: 1 for grass, 0.3 for forest_floor, and otherwise 0.
var material_grass: Variant:
	get: return _values.get(&"material_grass")
	set(value): _put(&"material_grass", value)
## How tall the blades are, up to 2. Default: 0.4.
var material_grass_height_m: Variant:
	get: return _values.get(&"material_grass_height_m")
	set(value): _put(&"material_grass_height_m", value)
## Limits the biome to random patches of about this width. Default: 100.
var noise_size_m: Variant:
	get: return _values.get(&"noise_size_m")
	set(value): _put(&"noise_size_m", value)
## How many sizes of detail the patches have. Default: 3.
var noise_octaves: Variant:
	get: return _values.get(&"noise_octaves")
	set(value): _put(&"noise_octaves", value)
## A [Vector2]. The noise values that match. Noise runs from 0 to 1, and is mostly near 0.5. Default: (0.5, 1).
var noise_range: Variant:
	get: return _values.get(&"noise_range")
	set(value): _put(&"noise_range", value)
## Biomes with the same seed and size read the same noise.
var noise_seed: Variant:
	get: return _values.get(&"noise_seed")
	set(value): _put(&"noise_seed", value)
## A painted picture that limits the biome.
var mask_file: Variant:
	get: return _values.get(&"mask_file")
	set(value): _put(&"mask_file", value)
## The mask's colour channel to read. Default: red.
var mask_channel: Variant:
	get: return _values.get(&"mask_channel")
	set(value): _put(&"mask_channel", value)
## A [Vector2]. The picture's values that match, from 0 for black to 1 for white. Default: (0.5, 1).
var mask_range: Variant:
	get: return _values.get(&"mask_range")
	set(value): _put(&"mask_range", value)
## A [Vector2]. Where the mask's first pixel is, as (x, z). Default: the corner of the ground.
var mask_origin_m: Variant:
	get: return _values.get(&"mask_origin_m")
	set(value): _put(&"mask_origin_m", value)
## A [Vector2]. How far the mask reaches. Default: over the whole ground.
var mask_size_m: Variant:
	get: return _values.get(&"mask_size_m")
	set(value): _put(&"mask_size_m", value)


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"height_m": ["height_m", Vector2(0, 100)],
		&"slope_deg": ["slope_deg", Vector2(0, 20)],
		&"water_distance_m": ["water_distance_m", Vector2(0, 10)],
		&"water_depth_m": ["water_depth_m", Vector2(0.1, 100)],
		&"color": ["color", Color.OLIVE_DRAB, PROPERTY_HINT_COLOR_NO_ALPHA, ""],
		&"material": ["material.name", "grass", PROPERTY_HINT_ENUM_SUGGESTION, "grass,forest_floor,dirt,gravel,sand,mud,rock,snow"],
		&"material_albedo": ["material.albedo", "", PROPERTY_HINT_FILE_PATH, _TEXTURES],
		&"material_normal": ["material.normal", "", PROPERTY_HINT_FILE_PATH, _TEXTURES],
		&"material_height": ["material.height", "", PROPERTY_HINT_FILE_PATH, _TEXTURES],
		&"material_roughness": ["material.roughness", "", PROPERTY_HINT_FILE_PATH, _TEXTURES],
		&"material_occlusion": ["material.occlusion", "", PROPERTY_HINT_FILE_PATH, _TEXTURES],
		&"material_flip_normal_y": ["material.flip_normal_y", false],
		&"material_color": ["material.color", Color.OLIVE_DRAB, PROPERTY_HINT_COLOR_NO_ALPHA, ""],
		&"material_tile_m": ["material.tile_m", 3.0],
		&"material_grass": ["material.grass", 1.0, PROPERTY_HINT_RANGE, "0,1,0.01"],
		&"material_grass_height_m": ["material.grass_height_m", 0.4],
		&"noise_size_m": ["noise.size_m", 100.0],
		&"noise_octaves": ["noise.octaves", 3, PROPERTY_HINT_RANGE, "1,12"],
		&"noise_range": ["noise.range", Vector2(0.5, 1)],
		&"noise_seed": ["noise.seed", 0],
		&"mask_file": ["mask.file", "", PROPERTY_HINT_FILE_PATH, "*.png,*.exr,*.r16,*.raw"],
		&"mask_channel": ["mask.channel", "red", PROPERTY_HINT_ENUM, "red,green,blue,alpha"],
		&"mask_range": ["mask.range", Vector2(0.5, 1)],
		&"mask_origin_m": ["mask.origin_m", Vector2.ZERO],
		&"mask_size_m": ["mask.size_m", Vector2(512, 512)],
	}


## Its keys, in the form of a world file.
func to_json() -> Dictionary:
	var json: Dictionary = {"name": name}.merged(super())
	if spawners_file != "":
		json["spawners"] = [ResourceUID.ensure_path(spawners_file)]
	for spawner: UnderfootSpawner in spawners:
		if spawner != null and not spawner.is_blank():
			json.get_or_add("spawners", []).append(spawner.to_json())
	return json
