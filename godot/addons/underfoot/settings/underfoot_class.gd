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
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		emit_changed()
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		emit_changed()
@export var physics_material: PhysicsMaterial:
	set(value):
		physics_material = value
		emit_changed()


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
