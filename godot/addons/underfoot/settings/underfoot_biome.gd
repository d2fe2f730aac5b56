@tool
class_name UnderfootBiome
extends UnderfootEntry
## A biome: the ground that meets all of its checked conditions.

const _TEXTURES: String = "*.png,*.jpg,*.jpeg"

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
@export var spawners: Array[UnderfootSpawner] = []:
	set(value):
		spawners = value
		_watch(value)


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


func to_json() -> Dictionary:
	var json: Dictionary = {"name": name}.merged(super())
	if spawners_file != "":
		json["spawners"] = [ResourceUID.ensure_path(spawners_file)]
	for spawner: UnderfootSpawner in spawners:
		if spawner != null and not spawner.is_blank():
			json.get_or_add("spawners", []).append(spawner.to_json())
	return json
