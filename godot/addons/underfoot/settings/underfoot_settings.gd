@tool
class_name UnderfootSettings
extends UnderfootEntry
## A scatter's rule, set in the inspector. It is laid over the world file, if there is one.
##
## Besides these lists it has [code]seed[/code], [code]kit[/code] and [code]gap_m[/code].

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


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"seed": ["seed", 0],
		&"kit": ["scatter.kit", "", PROPERTY_HINT_DIR, ""],
		&"gap_m": ["scatter.gap_m", 2.4, PROPERTY_HINT_RANGE, "0,20,0.01,or_greater"],
	}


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


## Without those that have just been added and are still blank.
func named_pieces() -> Array[UnderfootPiece]:
	return pieces.filter(func(piece: UnderfootPiece) -> bool: return piece != null and piece.get_id() != "")
