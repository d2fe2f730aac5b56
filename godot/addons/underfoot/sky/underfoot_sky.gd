@tool
@icon("underfoot_sky.svg")
class_name UnderfootSky
extends Node3D
## A sky, a sun with shadows, and haze, which look the same on Forward+, Mobile and Compatibility.
##
## It takes the place of a [WorldEnvironment] and a [DirectionalLight3D]. Its own transform makes no difference.

const _Globals := preload("../common/globals.gd")
const _NearGround := preload("../terrain/near_ground.gd")

## The Compatibility renderer about doubles a sun that casts shadows, so there it is this many times as dim. The addon's
## own shaders then work out the rest exactly.
const _COMPATIBILITY_DIMMING: float = 3.2

## How high the sun stands. It reddens as it sinks, and below 0 it is a night with a moon.
@export_range(-20, 90, 0.1, "degrees") var sun_height_deg: float = 48.0:
	set(value):
		sun_height_deg = value
		_apply()
## Where the sun stands: 0 is towards -z, and 90 towards +x.
@export_range(-180, 180, 0.1, "or_greater", "degrees") var sun_heading_deg: float = 125.0:
	set(value):
		sun_heading_deg = value
		_apply()
## How much of the sky has clouds.
@export_range(0, 1, 0.01) var clouds: float = 0.42:
	set(value):
		clouds = value
		_apply()
## Half of what is this far off is lost in haze.
@export_range(50, 20000, 1, "or_greater", "exp", "suffix:m") var haze_m: float = 3500.0:
	set(value):
		haze_m = maxf(value, 1.0)
		_apply()
## How far from the camera shadows are drawn. They reach further as it rises over a terrain. 0 has none.
@export_range(0, 1000, 1, "or_greater", "suffix:m") var shadows_within_m: float = 90.0:
	set(value):
		shadows_within_m = value
		_apply()

var _sun: DirectionalLight3D = DirectionalLight3D.new()
var _surroundings: WorldEnvironment = WorldEnvironment.new()
var _material: ShaderMaterial = ShaderMaterial.new()


func _init() -> void:
	_Globals.declare()
	_material.shader = preload("sky.gdshader")
	var environment: Environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _material
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
	# Otherwise the ambient light lags the sun by some frames.
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	environment.fog_enabled = true
	environment.fog_sky_affect = 0.0
	_surroundings.environment = environment
	_sun.top_level = true
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	_sun.directional_shadow_split_1 = 0.22
	_sun.directional_shadow_fade_start = 0.6
	_sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	add_child(_surroundings, false, Node.INTERNAL_MODE_BACK)
	add_child(_sun, false, Node.INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	_apply()


func _process(_delta: float) -> void:
	# In steps, since shadows shimmer as their distance changes.
	var times: float = 1.0 + 4.0 * clampf(_NearGround.camera_height_m() - 4.0, 0.0, 200.0) / maxf(shadows_within_m, 1.0)
	var wanted_m: float = shadows_within_m * times
	if absf(wanted_m - _sun.directional_shadow_max_distance) > 0.2 * wanted_m:
		_sun.directional_shadow_max_distance = wanted_m


func _exit_tree() -> void:
	RenderingServer.global_shader_parameter_set(_Globals.AMBIENT, Vector4.ZERO)


## Its light. A change to any property sets its direction, colour, energy and shadow distance again.
func get_sun() -> DirectionalLight3D:
	return _sun


## For glow, ambient occlusion and the like. A change to any property sets its fog's colour and density again.
func get_environment() -> Environment:
	return _surroundings.environment


func _apply() -> void:
	if not is_inside_tree():
		return
	var high: float = smoothstep(2.0, 35.0, sun_height_deg)
	var night: float = 1.0 - smoothstep(-12.0, 5.0, sun_height_deg)
	var sunlight: Vector3 = Vector3(2.5, 1.5, 0.62).lerp(Vector3(1.2, 1.1, 0.92), high) * smoothstep(-1.0, 4.0, sun_height_deg)
	var zenith: Vector3 = Vector3(0.14, 0.21, 0.46).lerp(Vector3(0.09, 0.24, 0.55), high).lerp(Vector3(0.012, 0.022, 0.06), night)
	var horizon: Vector3 = Vector3(0.74, 0.6, 0.52).lerp(Vector3(0.52, 0.64, 0.77), high)
	horizon = horizon.lerp(Vector3(0.8, 0.42, 0.26), 1.0 - smoothstep(0.0, 10.0, sun_height_deg)).lerp(Vector3(0.04, 0.06, 0.11), night)
	_sun.rotation_degrees = Vector3(-sun_height_deg, 180.0 - sun_heading_deg, 0.0)
	# Once the sun has set, the light is a moon on the other side of the sky.
	if sun_height_deg < -1.0:
		_sun.rotation_degrees = Vector3(-20.0 + sun_height_deg, -sun_heading_deg, 0.0)
		sunlight = Vector3(0.1, 0.14, 0.22) * (1.0 - smoothstep(-10.0, -1.0, sun_height_deg))
	var values: Dictionary[StringName, Variant] = {
		&"zenith": zenith, &"horizon": horizon, &"sunlight": sunlight.limit_length(2.0), &"sun": _sun.basis.z, &"clouds": clouds, &"night": night,
		&"bounce": Vector3(0.13, 0.15, 0.09) * (zenith + horizon + sunlight * high),
	}
	for uniform: StringName in values:
		_material.set_shader_parameter(uniform, values[uniform])
	get_environment().fog_light_color = _srgb(horizon)
	get_environment().fog_density = log(2.0) / haze_m

	_sun.shadow_enabled = shadows_within_m > 0.0
	_sun.directional_shadow_max_distance = shadows_within_m
	var is_doubled: bool = _sun.shadow_enabled and RenderingServer.get_current_rendering_method() == "gl_compatibility"
	var energy: float = maxf(sunlight.x, 0.001)
	_sun.light_color = _srgb(sunlight / energy)
	_sun.light_energy = energy / (_COMPATIBILITY_DIMMING if is_doubled else 1.0)
	var ambient: Vector3 = zenith.lerp(horizon, 0.55)
	RenderingServer.global_shader_parameter_set(_Globals.AMBIENT, Vector4(ambient.x, ambient.y, ambient.z, _COMPATIBILITY_DIMMING if is_doubled else 0.0))
	RenderingServer.global_shader_parameter_set(_Globals.HAZE, Vector4(horizon.x, horizon.y, horizon.z, get_environment().fog_density))


func _srgb(linear: Vector3) -> Color:
	return Color(linear.x, linear.y, linear.z).linear_to_srgb()
