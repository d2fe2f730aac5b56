@tool
class_name UnderfootSpawner
extends UnderfootEntry
## One spawner of an [UnderfootBiome], with the keys of a .spawners file.

## Seeds its random numbers. Without a name, moving it in the list moves its plants.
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

## A [Dictionary]. A weight for each piece, by id. Default: the pieces' own.
var weights: Variant:
	get: return _values.get(&"weights")
	set(value): _put(&"weights", value)
## Tries in a square metre. Default: 0.02.
var density: Variant:
	get: return _values.get(&"density")
	set(value): _put(&"density", value)
## 1 keeps other spawns out of the square of 1 m under each piece, and each step more adds a ring of squares. Default: 0.
var block: Variant:
	get: return _values.get(&"block")
	set(value): _put(&"block", value)
## A [Vector2]. The least and the most pieces that one try places. Default: 1.
var cluster_count: Variant:
	get: return _values.get(&"cluster_count")
	set(value): _put(&"cluster_count", value)
## A [Vector2]. The least and the greatest radius of a cluster. Default: 2.
var cluster_radius_m: Variant:
	get: return _values.get(&"cluster_radius_m")
	set(value): _put(&"cluster_radius_m", value)
## The least distance between the members of a cluster. Default: 0.
var cluster_min_distance_m: Variant:
	get: return _values.get(&"cluster_min_distance_m")
	set(value): _put(&"cluster_min_distance_m", value)
## A [Vector2]. The least and the greatest size of a piece. Default: its class's.
var scale: Variant:
	get: return _values.get(&"scale")
	set(value): _put(&"scale", value)
## A [Vector2]. The least and the greatest height at which it grows.
var height_m: Variant:
	get: return _values.get(&"height_m")
	set(value): _put(&"height_m", value)
## A [Vector2]. The least and the greatest slope on which it grows.
var slope_deg: Variant:
	get: return _values.get(&"slope_deg")
	set(value): _put(&"slope_deg", value)
## A [Vector2]. The range of water depths, in metres. Default: each piece's own.
var water_depth_m: Variant:
	get: return _values.get(&"water_depth_m")
	set(value): _put(&"water_depth_m", value)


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


## Internal. It has just been added, and names no piece yet.
func is_blank() -> bool:
	return entity_pattern == "" and "".join(entities) == ""


## Its keys, in the form of a world file.
func to_json() -> Dictionary:
	var json: Dictionary = {"name": name, "entityPattern": entity_pattern, "entities": Array(entities).filter(func(id: String) -> bool: return id != "")}
	json.merge(super())
	for key: String in ["name", "entityPattern", "entities", "weights"]:
		if json.has(key) and json[key].is_empty():
			json.erase(key)
	return json
