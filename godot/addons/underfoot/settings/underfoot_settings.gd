@tool
class_name UnderfootSettings
extends UnderfootEntry
## What to scatter and how densely, set in the inspector. It is laid over the world file, if there is one.

## If there are any, they replace the world file's. The first that matches wins.
@export var biomes: Array[UnderfootBiome] = []:
	set(value):
		biomes = value
		_watch(value)
## Changes to classes, by name.
@export var classes: Array[UnderfootClass] = []:
	set(value):
		classes = value
		_watch(value)
## Pieces made from your own meshes and scenes, and changes to the kit's.
@export var pieces: Array[UnderfootPiece] = []:
	set(value):
		pieces = value
		_watch(value)

## Any whole number of up to 64 bits. It decides the generated terrain and where every piece stands. Default: 0.
@warning_ignore("shadowed_global_identifier")
var seed: Variant:
	get: return _values.get(&"seed")
	set(value): _put(&"seed", value)
## The folder of pieces. Default: [code]kit[/code].
var kit: Variant:
	get: return _values.get(&"kit")
	set(value): _put(&"kit", value)
## The least distance between two solid pieces, edge to edge. Default: 2.4.
var gap_m: Variant:
	get: return _values.get(&"gap_m")
	set(value): _put(&"gap_m", value)


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"seed": ["seed", 0],
		&"kit": ["scatter.kit", "", PROPERTY_HINT_DIR, ""],
		&"gap_m": ["scatter.gap_m", 2.4, PROPERTY_HINT_RANGE, "0,20,0.01,or_greater"],
	}


## Its keys, in the form of a world file.
func to_json() -> Dictionary:
	var json: Dictionary = super()
	for biome: UnderfootBiome in biomes:
		if biome != null:
			json.get_or_add("biomes", []).append(biome.to_json())
	for entry: UnderfootClass in classes:
		if entry != null:
			json.get_or_add("scatter", {}).get_or_add("classes", {})[entry.name] = entry.to_json()
	for piece: UnderfootPiece in named_pieces():
		json.get_or_add("scatter", {}).get_or_add("pieces", {})[piece.get_id()] = piece.to_json()
	return json


## Internal. Without those that have just been added and are still blank.
func named_pieces() -> Array[UnderfootPiece]:
	return pieces.filter(func(piece: UnderfootPiece) -> bool: return piece != null and piece.get_id() != "")
