extends MultiMeshInstance3D
## Imps that wait round this node, and swarm after a player who comes near. They are one crowd and one draw call.

const Imp := preload("imp.gd")

const COUNT: int = 200
const CAMP_M: float = 12.0
## They wake when the prey is this near their camp, and go home when it is past the second distance.
const WAKES_M: float = 20.0
const TIRES_M: float = 34.0
const BITES_M: float = 1.3

@export var world: UnderfootWorld
@export var prey: Node3D

var crowd: UnderfootCrowd = UnderfootCrowd.new()
var is_hunting: bool = false

var _homes: Dictionary[int, Vector3] = {}


func _ready() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = Imp.make_mesh()
	material_override = ShaderMaterial.new()
	(material_override as ShaderMaterial).shader = preload("imp.gdshader")
	crowd.navigation = world
	crowd.multimesh = self
	add_child(crowd)
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	for number: int in COUNT:
		var away: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU)
		var home: Vector3 = global_position + away * CAMP_M * sqrt(random.randf())
		var id: int = crowd.add_agent(home, "imp")
		_homes[id] = home
		crowd.face_agent(id, away.rotated(Vector3.UP, random.randf_range(-1.0, 1.0)))
		# Agents that are all alike would pack in rows.
		crowd.set_gait(id, {"speed_m_s": random.randf_range(2.6, 4.2), "stop_m": random.randf_range(1.0, 1.6), "space_m": random.randf_range(0.0, 0.16)})


func _physics_process(_delta: float) -> void:
	var was_hunting: bool = is_hunting
	is_hunting = prey.global_position.distance_to(global_position) < (TIRES_M if was_hunting else WAKES_M)
	if is_hunting:
		crowd.set_all_targets(prey.global_position)
	elif was_hunting:
		for id: int in _homes:
			crowd.set_target(id, _homes[id])


## How many imps are near enough to bite the prey.
func count_biters() -> int:
	return crowd.get_agents_near(prey.global_position, BITES_M).size()
