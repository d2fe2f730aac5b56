@tool
class_name UnderfootClass
extends UnderfootEntry
## How one class of pieces is spread, drawn and collided with.

## A built-in class, or one of your own.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "rock,tree,landform,clutter,plant") var name: String = "rock":
	set(value):
		name = value
		resource_name = value
		emit_changed()
## The physics layers of its pieces' bodies.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		emit_changed()
## The physics layers that those bodies scan.
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		emit_changed()
## The friction and bounce of those bodies.
@export var physics_material: PhysicsMaterial:
	set(value):
		physics_material = value
		emit_changed()

## The chance that a square of its grid holds a piece. Default: 0.2 for trees, 0.08 for landforms, and otherwise 0.3.
var chance: Variant:
	get: return _values.get(&"chance")
	set(value): _put(&"chance", value)
## A [Dictionary]. A chance for each biome, by name, in place of [member chance]. Biomes that are not named get none.
var chance_by_biome: Variant:
	get: return _values.get(&"chance_by_biome")
	set(value): _put(&"chance_by_biome", value)
## The spacing of its grid. Each square holds at most one piece. Default: 48 for landforms, 3 for clutter, and otherwise 6.
var lattice_m: Variant:
	get: return _values.get(&"lattice_m")
	set(value): _put(&"lattice_m", value)
## The class whose grid it shares. Default: trees share the rocks', unless they are given another [code]lattice_m[/code].
var lattice: Variant:
	get: return _values.get(&"lattice")
	set(value): _put(&"lattice", value)
## A [Vector2]. The least and the greatest size of a piece. Default: 0.6 to 1.3 for rocks, trees and clutter, and otherwise
## 1.
var scale: Variant:
	get: return _values.get(&"scale")
	set(value): _put(&"scale", value)
## How many different pieces one area uses, or 0 for no limit. Default: 3 for rocks and trees, 2 for landforms, and
## otherwise 0.
var variants: Variant:
	get: return _values.get(&"variants")
	set(value): _put(&"variants", value)
## The side of such an area. Default: 384 for landforms, and otherwise 192.
var place_m: Variant:
	get: return _values.get(&"place_m")
	set(value): _put(&"place_m", value)
## A [PackedFloat64Array]. How far each LOD is drawn. Default: (110, 280, 1500) for landforms, (56) for clutter, (24, 72)
## for plants that spawners place, (36, 100, 2000) for trees with impostors, and otherwise (56, 260).
var levels_m: Variant:
	get: return _values.get(&"levels_m")
	set(value): _put(&"levels_m", value)
## Whether its pieces are solid. Default: true, except for clutter.
var collision: Variant:
	get: return _values.get(&"collision")
	set(value): _put(&"collision", value)
## In place of the scatter's gap. Between two classes the larger holds.
var gap_m: Variant:
	get: return _values.get(&"gap_m")
	set(value): _put(&"gap_m", value)
## A [Dictionary]. Shares of the chance by the manifests' [code]family[/code], such as [code]{"clinker": 0.3}[/code].
var families: Variant:
	get: return _values.get(&"families")
	set(value): _put(&"families", value)
## How many pieces of the class may stand within [member budget_within_m] of any point. There is no budget until one of its
## keys is set, and then the default is 200.
var budget_count: Variant:
	get: return _values.get(&"budget_count")
	set(value): _put(&"budget_count", value)
## The radius of the budget. Default: the distance of the class's last LOD.
var budget_within_m: Variant:
	get: return _values.get(&"budget_within_m")
	set(value): _put(&"budget_within_m", value)
## Thins the pieces until the budget holds. Otherwise [code]build[/code] and the audit only report it. Default: false.
var budget_enforce: Variant:
	get: return _values.get(&"budget_enforce")
	set(value): _put(&"budget_enforce", value)


func _keys() -> Dictionary[StringName, Array]:
	# A later row replaces an earlier one with the same path.
	return {
		&"chance": ["chance", 0.3, PROPERTY_HINT_RANGE, "0,1,0.001"],
		&"chance_by_biome": ["chance", {}, PROPERTY_HINT_DICTIONARY_TYPE, "String;float"],
		&"lattice_m": ["lattice_m", 6.0, PROPERTY_HINT_RANGE, "0.1,100,0.1,or_greater"],
		&"lattice": ["lattice", "rock"],
		&"scale": ["scale", Vector2(0.6, 1.3)],
		&"variants": ["variants", 3, PROPERTY_HINT_RANGE, "0,16,1,or_greater"],
		&"place_m": ["place_m", 192.0],
		&"levels_m": ["levels_m", PackedFloat64Array([56, 260])],
		&"collision": ["collision", true],
		&"gap_m": ["gap_m", 2.4, PROPERTY_HINT_RANGE, "0,20,0.01,or_greater"],
		&"families": ["families", {}, PROPERTY_HINT_DICTIONARY_TYPE, "String;float"],
		&"budget_count": ["budget.count", 200],
		&"budget_within_m": ["budget.within_m", 260.0],
		&"budget_enforce": ["budget.enforce", true],
	}
