extends MultiMeshInstance3D
## Imps that loiter round a place, and swarm after the player who comes near it. They are one crowd and one draw call.

const _COUNT: int = 200
const _CAMP_M: float = 12.0
## They wake when the player is this near their camp, and go home past the second distance.
const _WAKES_M: float = 20.0
const _TIRES_M: float = 45.0
const _THINKERS_A_TICK: int = 4

var crowd: UnderfootCrowd = UnderfootCrowd.new()

var _world: UnderfootWorld
var _prey: Node3D
var _camp: Vector3
var _ids: PackedInt64Array = []
## Each hunter's top speed. They wake one by one.
var _hunters: Dictionary[int, float] = {}
var _is_hunting: bool = false
var _turn: int = 0
var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(world: UnderfootWorld, prey: Node3D, camp: Vector3) -> void:
	_world = world
	_prey = prey
	_camp = camp
	_random.seed = 1
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = _figure()
	material_override = ShaderMaterial.new()
	(material_override as ShaderMaterial).shader = preload("horde.gdshader")
	crowd.navigation = world
	crowd.multimesh = self
	add_child(crowd)


func _physics_process(_delta: float) -> void:
	if _ids.size() < _COUNT:
		_add_one()
		return
	_is_hunting = _prey.global_position.distance_to(_camp) < (_TIRES_M if _is_hunting else _WAKES_M)
	for id: int in _hunters:
		crowd.set_target(id, _prey.global_position)
	for thinker: int in _THINKERS_A_TICK:
		_turn = (_turn + 1) % _COUNT
		_think(_ids[_turn])


# The camp has no navigation until the player is near enough.
func _add_one() -> void:
	var at: Vector3 = _world.get_random_point(_camp, _CAMP_M, "imp", _random.randi())
	if at.is_finite():
		_ids.append(crowd.add_agent(at, "imp"))
		crowd.face_agent(_ids[-1], Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU))


func _think(id: int) -> void:
	if _is_hunting and not _hunters.has(id) and _random.randf() < 0.6:
		_hunters[id] = _random.randf_range(2.6, 4.2)
		crowd.set_gait(id, {"speed_m_s": _hunters[id], "acceleration_m_s2": 12.0, "stop_m": _random.randf_range(1.0, 1.6), "space_m": _random.randf_range(0.0, 0.16)})
	elif not _hunters.has(id) and _random.randf() < 0.1 or _hunters.has(id) and not _is_hunting:
		crowd.set_gait(id, {"speed_m_s": _random.randf_range(1.5, 2.2) if _hunters.erase(id) else _random.randf_range(0.5, 1.1), "stop_m": 0.5})
		var from: Vector3 = crowd.get_agent_position(id)
		var stroll: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU) * _random.randf_range(2.0, 5.0)
		crowd.set_target(id, _world.get_nearest_point(_camp + (from + stroll - _camp).limit_length(_CAMP_M), "imp"))


# Each part's colour is in its vertices, and how far it swings with the stride is in their alpha.
static func _figure() -> ArrayMesh:
	var tool: SurfaceTool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	var skin: Color = Color(0.55, 0.2, 0.14, 0.5)
	_add_part(tool, Vector3(0.0, 0.4, 0.0), Vector3(0.36, 0.42, 0.3), skin)
	_add_part(tool, Vector3(0.0, 0.66, -0.06), Vector3(0.3, 0.26, 0.28), skin)
	for side: float in [-1.0, 1.0]:
		_add_part(tool, Vector3(0.09 * side, 0.13, 0.0), Vector3(0.11, 0.28, 0.13), Color(skin.darkened(0.35), 0.5 + 0.5 * side))
		_add_part(tool, Vector3(0.21 * side, 0.38, -0.02), Vector3(0.08, 0.28, 0.09), Color(skin.darkened(0.2), 0.5 - 0.3 * side))
		_add_part(tool, Vector3(0.1 * side, 0.8, -0.06), Vector3(0.05, 0.15, 0.05), Color(0.86, 0.8, 0.66, 0.5))
		_add_part(tool, Vector3(0.06 * side, 0.69, -0.18), Vector3.ONE * 0.06, Color(1.0, 0.9, 0.3, 0.5))
	return tool.commit()


static func _add_part(tool: SurfaceTool, at: Vector3, size: Vector3, color: Color) -> void:
	var ball: SphereMesh = SphereMesh.new()
	ball.radial_segments = 8
	ball.rings = 3
	var arrays: Array = ball.get_mesh_arrays()
	tool.set_color(color)
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		tool.set_normal((arrays[Mesh.ARRAY_NORMAL][index] as Vector3 / size).normalized())
		tool.add_vertex(at + arrays[Mesh.ARRAY_VERTEX][index] * size)
