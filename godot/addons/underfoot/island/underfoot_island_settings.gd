@tool
class_name UnderfootIslandSettings
extends UnderfootEntry
## How an [UnderfootIsland] is made: the keys of a whitebox file, less its shapes.

## It changes all the noise. Default: 0.
@warning_ignore("shadowed_global_identifier")
var seed: Variant:
	get: return _values.get(&"seed")
	set(value): _put(&"seed", value)
## The size of the grid, and so of the triangles. Halving it makes four times as many. Default: 0.25.
var voxel_m: Variant:
	get: return _values.get(&"voxel_m")
	set(value): _put(&"voxel_m", value)
## The radius of edges. A thin shape gets less, and a polygon is rounded only on the rims of its two faces. Default: 0.25.
var rounding_m: Variant:
	get: return _values.get(&"rounding_m")
	set(value): _put(&"rounding_m", value)
## How many times the shapes are blurred. More blur eats more of thin ones. Default: 1.
var blur_passes: Variant:
	get: return _values.get(&"blur_passes")
	set(value): _put(&"blur_passes", value)
## Each pass moves a voxel towards the mean of a cube that reaches this many voxels round it. Default: 1.
var blur_radius: Variant:
	get: return _values.get(&"blur_radius")
	set(value): _put(&"blur_radius", value)
## How far each pass moves a voxel towards that mean, from 0 to 1. Default: 1.
var blur_weight: Variant:
	get: return _values.get(&"blur_weight")
	set(value): _put(&"blur_weight", value)
## How far noise moves the surface in and out. Default: 0.06.
var density_amplitude_m: Variant:
	get: return _values.get(&"density_amplitude_m")
	set(value): _put(&"density_amplitude_m", value)
## A [Vector3]. That noise's features in a metre, along each axis. Default: 0.7.
var density_frequency: Variant:
	get: return _values.get(&"density_frequency")
	set(value): _put(&"density_frequency", value)
## A [Vector3]. How far noise moves the shapes along each axis. Default: (0.4, 0.05, 0.4).
var offset_amplitude_m: Variant:
	get: return _values.get(&"offset_amplitude_m")
	set(value): _put(&"offset_amplitude_m", value)
## A [Vector3]. That noise's features in a metre. Default: 0.25.
var offset_frequency: Variant:
	get: return _values.get(&"offset_frequency")
	set(value): _put(&"offset_frequency", value)
## How deep the layers in its cliffs are. Default: 0.06.
var strata_amplitude_m: Variant:
	get: return _values.get(&"strata_amplitude_m")
	set(value): _put(&"strata_amplitude_m", value)
## A [Vector3]. Those layers in a metre, along each axis. Default: (0.15, 1.1, 0.15).
var strata_frequency: Variant:
	get: return _values.get(&"strata_frequency")
	set(value): _put(&"strata_frequency", value)
## How far ambient occlusion looks. 0 bakes none. Default: 6.
var occlusion_m: Variant:
	get: return _values.get(&"occlusion_m")
	set(value): _put(&"occlusion_m", value)
## A [Vector2]. Dirt covers ground that is flatter than the first slope, and none that is steeper than the second. Default:
## (35, 65).
var dirt_deg: Variant:
	get: return _values.get(&"dirt_deg")
	set(value): _put(&"dirt_deg", value)
## A [Vector2]. The same for sand. Default: (5, 25).
var sand_deg: Variant:
	get: return _values.get(&"sand_deg")
	set(value): _put(&"sand_deg", value)
## How far its convex collision shapes may be from walkable ground. Default: 0.1.
var hull_tolerance_m: Variant:
	get: return _values.get(&"hull_tolerance_m")
	set(value): _put(&"hull_tolerance_m", value)
## The most hulls. Default: 256.
var hull_max_count: Variant:
	get: return _values.get(&"hull_max_count")
	set(value): _put(&"hull_max_count", value)
## The most points in one hull. Default: 64.
var hull_max_points: Variant:
	get: return _values.get(&"hull_max_points")
	set(value): _put(&"hull_max_points", value)
## Gives the mass of a rigid body. Default: 2000.
var density_kg_m3: Variant:
	get: return _values.get(&"density_kg_m3")
	set(value): _put(&"density_kg_m3", value)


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
