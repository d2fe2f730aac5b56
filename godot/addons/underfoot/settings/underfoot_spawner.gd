@tool
class_name UnderfootSpawner
extends UnderfootEntry
## One spawner of an [UnderfootBiome], with the keys of a .spawners file.

## Without one, moving it in the list moves its plants.
@export var name: String = "":
	set(value):
		name = value
		resource_name = value
		emit_changed()
## A regular expression that is sought in each piece's id.
@export var entity_pattern: String = "":
	set(value):
		entity_pattern = value
		emit_changed()
## More pieces, by id.
@export var entities: PackedStringArray = []:
	set(value):
		entities = value
		emit_changed()


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"weights": ["weights", {}, PROPERTY_HINT_DICTIONARY_TYPE, "String;float"],
		&"density": ["density", 0.02, PROPERTY_HINT_RANGE, "0,4,0.0001,or_greater,exp"],
		&"block": ["block", 0, PROPERTY_HINT_RANGE, "0,32"],
		&"cluster_count": ["clusterCount", Vector2(4, 5)],
		&"cluster_radius_m": ["clusterRadius", Vector2(3, 4)],
		&"cluster_min_distance_m": ["clusterMinDistance", 0.75, PROPERTY_HINT_RANGE, "0,10,0.01,or_greater"],
		&"scale": ["scale", Vector2(0.8, 1.2)],
		&"height_m": ["height", Vector2(0, 100)],
		&"slope_deg": ["steepness", Vector2(0, 20)],
		&"water_depth_m": ["waterDepth", Vector2(0, 1)],
	}


## It has just been added, and names no piece yet.
func is_blank() -> bool:
	return entity_pattern == "" and "".join(entities) == ""


func to_json() -> Dictionary:
	var json: Dictionary = {"name": name, "entityPattern": entity_pattern, "entities": Array(entities).filter(func(id: String) -> bool: return id != "")}
	json.merge(super())
	for key: String in ["name", "entityPattern", "entities", "weights"]:
		if json.has(key) and json[key].is_empty():
			json.erase(key)
	return json
