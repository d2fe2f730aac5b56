@tool
@icon("underfoot_agent_profile.svg")
class_name UnderfootAgentProfile
extends Resource
## Who walks the world: an upright cylinder, and what it can climb, drop and jump.
##
## The defaults are the player's. The names are those of a world file's [code]agents[/code].

const _USUAL_MOVES: Dictionary[String, Variant] = {
	"air_jumps": 0, "air_control": true, "crouch_height_m": 0.0, "grab_height_m": 0.0, "swims": false, "flat_foot": false,
}

## Half of its width.
@export_range(0.05, 5.0, 0.01, "or_greater", "suffix:m") var radius_m: float = 0.4
## How tall it is.
@export_range(0.1, 10.0, 0.01, "or_greater", "suffix:m") var height_m: float = 1.8
## The tallest step, up or down.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:m") var step_m: float = 0.5
## The steepest ground that is floor.
@export_range(0.0, 89.0, 0.1, "degrees") var slope_deg: float = 45.0

@export_group("For paths")
## The longest fall that a path may take. The audit ignores it, since a body falls off any edge. This and the jumps
## make no difference to steps.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var drop_m: float = 0.0
## How high it jumps.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var jump_height_m: float = 0.0
## How far it jumps on the level, from edge to edge.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var jump_distance_m: float = 0.0
## How far paths keep its centre from the edge of a fall. With 0 it can walk along any beam.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var ledge_m: float = 0.0
## What a metre costs its paths, by the name of a biome or an [UnderfootArea], or on [code]road[/code] or in
## [code]water[/code]. Elsewhere it costs 1.
@export var costs: Dictionary = {}

@export_group("Jump by speeds")
## If this and [member jump_speed_m_s] are above 0, they give [member jump_height_m] and [member jump_distance_m].
@export_range(0.0, 30.0, 0.01, "or_greater", "suffix:m/s") var run_speed_m_s: float = 0.0:
	set(value):
		run_speed_m_s = value
		_follow_speeds()
## How fast it leaves the ground.
@export_range(0.0, 30.0, 0.01, "or_greater", "suffix:m/s") var jump_speed_m_s: float = 0.0:
	set(value):
		jump_speed_m_s = value
		_follow_speeds()
## With 0 it is the project's.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:m/s²") var gravity_m_s2: float = 0.0:
	set(value):
		gravity_m_s2 = value
		_follow_speeds()

@export_group("For the audit")
## How often it can jump again before it lands. With 1 it has a double jump.
@export_range(0, 8) var air_jumps: int = 0
## It can steer and brake in the air.
@export var air_control: bool = true
## How tall it is when it crouches. With 0 it does not.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var crouch_height_m: float = 0.0
## It catches a ledge that is this far over its feet, and climbs up.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var grab_height_m: float = 0.0
## It swims and dives in the water of terrain, voxels and maps, and in areas of the group [code]water[/code].
@export var swims: bool = false
## It is a box or a cylinder, and so stands on a ledge that is too narrow for its middle.
@export var flat_foot: bool = false

@export_group("Never steps onto")
## It never steps onto nodes in these groups, such as doors, chests and corpses. The group [code]no_step[/code] always
## counts.
@export var no_step_groups: Array[StringName] = []
## It never steps onto bodies on these physics layers.
@export_flags_3d_physics var no_step_layers: int = 0


func _validate_property(property: Dictionary) -> void:
	if property["name"] in ["jump_height_m", "jump_distance_m"] and run_speed_m_s > 0.0 and jump_speed_m_s > 0.0:
		property["usage"] |= PROPERTY_USAGE_READ_ONLY


## The profile of a size class: its step is a fifth of its height. Without a radius it has the player's build.
static func of_size(body_height_m: float, body_radius_m: float = body_height_m * 2.0 / 9.0) -> UnderfootAgentProfile:
	var profile: UnderfootAgentProfile = UnderfootAgentProfile.new()
	profile.height_m = body_height_m
	profile.radius_m = body_radius_m
	profile.step_m = body_height_m / 5.0
	return profile


## The profile that [method to_dictionary] gave that for. A key that is missing keeps its default.
static func from_dictionary(entry: Dictionary) -> UnderfootAgentProfile:
	var profile: UnderfootAgentProfile = UnderfootAgentProfile.new()
	for key: String in entry:
		profile.set("resource_name" if key == "name" else key, entry[key])
	return profile


## Gives [param body] this slope limit and a capsule of this size, with its foot at the body's origin. The capsule
## replaces the shape of the first [CollisionShape3D] child, which is added if there is none. A profile that is wider
## than tall gets a cylinder.
func set_up(body: CharacterBody3D) -> void:
	var nodes: Array[Node] = body.find_children("*", "CollisionShape3D", false, false)
	var node: CollisionShape3D = CollisionShape3D.new() if nodes.is_empty() else nodes[0]
	var shape: Shape3D = CapsuleShape3D.new()
	if height_m < 2.0 * radius_m:
		shape = CylinderShape3D.new()
	shape.set(&"radius", radius_m)
	shape.set(&"height", height_m)
	node.shape = shape
	node.transform = Transform3D(Basis.IDENTITY, Vector3.UP * height_m / 2.0)
	if nodes.is_empty():
		body.add_child(node)
	body.floor_max_angle = deg_to_rad(slope_deg)


## Its sizes and limits, as a world file names them, and its [member Resource.resource_name] as [code]name[/code].
func to_dictionary() -> Dictionary:
	var entry: Dictionary = {"name": resource_name}
	for key: String in ["radius_m", "height_m", "step_m", "slope_deg", "drop_m", "jump_height_m", "jump_distance_m", "ledge_m"]:
		entry[key] = get(key)
	for key: String in _USUAL_MOVES:
		if get(key) != _USUAL_MOVES[key]:
			entry[key] = get(key)
	if not costs.is_empty():
		entry["costs"] = costs.duplicate()
	return entry


## [method StepRule.slide] with this profile's step, groups and layers.
func slide(body: CharacterBody3D) -> float:
	return StepRule.slide(body, step_m, no_step_groups, no_step_layers)


func _follow_speeds() -> void:
	var gravity: float = gravity_m_s2 if gravity_m_s2 > 0.0 else ProjectSettings.get_setting("physics/3d/default_gravity")
	if run_speed_m_s > 0.0 and jump_speed_m_s > 0.0 and gravity > 0.0:
		jump_height_m = jump_speed_m_s * jump_speed_m_s / (2.0 * gravity)
		jump_distance_m = 2.0 * jump_speed_m_s / gravity * run_speed_m_s
