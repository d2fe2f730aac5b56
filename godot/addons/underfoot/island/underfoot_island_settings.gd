@tool
class_name UnderfootIslandSettings
extends UnderfootEntry
## How an [UnderfootIsland] is made: the keys of a whitebox file, less its shapes.


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"seed": ["seed", 0],
		&"voxel_m": ["voxel_m", 0.25, PROPERTY_HINT_RANGE, "0.05,2,0.005,or_less,or_greater"],
		&"rounding_m": ["rounding_m", 0.25, PROPERTY_HINT_RANGE, "0,3,0.01,or_greater"],
		&"blur_passes": ["blur.passes", 1, PROPERTY_HINT_RANGE, "0,10"],
		&"blur_radius": ["blur.radius", 1, PROPERTY_HINT_RANGE, "0,4"],
		&"blur_weight": ["blur.weight", 1.0, PROPERTY_HINT_RANGE, "0,1,0.01"],
		&"density_amplitude_m": ["noise.density.amplitude_m", 0.06, PROPERTY_HINT_RANGE, "0,1,0.01,or_greater"],
		&"density_frequency": ["noise.density.frequency", Vector3(0.7, 0.7, 0.7)],
		&"offset_amplitude_m": ["noise.offset.amplitude_m", Vector3(0.4, 0.05, 0.4)],
		&"offset_frequency": ["noise.offset.frequency", Vector3(0.25, 0.25, 0.25)],
		&"strata_amplitude_m": ["noise.strata.amplitude_m", 0.06, PROPERTY_HINT_RANGE, "0,1,0.01,or_greater"],
		&"strata_frequency": ["noise.strata.frequency", Vector3(0.15, 1.1, 0.15)],
		&"occlusion_m": ["paint.occlusion_m", 6.0, PROPERTY_HINT_RANGE, "0,30,0.1,or_greater"],
		&"dirt_deg": ["paint.dirt_deg", Vector2(35, 65)],
		&"sand_deg": ["paint.sand_deg", Vector2(5, 25)],
		&"hull_tolerance_m": ["hulls.tolerance_m", 0.1, PROPERTY_HINT_RANGE, "0.01,1,0.01,or_greater"],
		&"hull_max_count": ["hulls.max_count", 256, PROPERTY_HINT_RANGE, "1,4096"],
		&"hull_max_points": ["hulls.max_points", 64, PROPERTY_HINT_RANGE, "8,256"],
		&"density_kg_m3": ["density_kg_m3", 2000.0],
	}
