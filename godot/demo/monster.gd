extends CharacterBody3D
## Finds its way to the player, or as near as it can.

const _THINK_SECONDS: float = 0.7
const _DETOUR_M: float = 60.0

var _world: UnderfootWorld
var _profile: UnderfootAgentProfile
var _prey: Node3D
var _follower: UnderfootFollower
var _figure: Node3D = Node3D.new()
var _thinks_in: float = randf() * _THINK_SECONDS


func _init(world: UnderfootWorld, profile: UnderfootAgentProfile, prey: Node3D) -> void:
	_world = world
	_profile = profile
	_prey = prey
	_follower = UnderfootFollower.new(self, profile)
	_follower.speed_m_s = 3.6 - 0.4 * profile.height_m
	# Monsters pass through the player and each other, and the horde keeps out of their way.
	collision_layer = 2
	profile.set_up(self)
	_add_figure()


func _physics_process(delta: float) -> void:
	_thinks_in -= delta
	if _thinks_in < 0.0 and not _follower.is_on_link():
		_think()
	var way: Vector3 = _prey.global_position - global_position
	if not _follower.is_on_link() and (_follower.is_finished() or way.length() < 1.5 + 2.0 * _profile.radius_m):
		return
	var before: Vector3 = position
	_follower.move(delta)
	way = position - before
	_figure.rotation.y = lerp_angle(_figure.rotation.y, atan2(way.x, way.z), 8.0 * delta)
	_figure.rotation.z = 0.08 * sin(Time.get_ticks_msec() * 0.012 / sqrt(_profile.height_m))


func _think() -> void:
	_thinks_in = INF
	var path: Dictionary = await _world.request_path(global_position, _prey.global_position, _profile.resource_name, _DETOUR_M)
	if not _follower.is_on_link():
		_follower.follow(path)
	_thinks_in = _THINK_SECONDS


func _add_figure() -> void:
	var radius: float = _profile.radius_m
	var height: float = _profile.height_m
	var skin: Color = Color.from_hsv(fposmod(0.62 + height * 0.47, 1.0), 0.55, 0.5)
	var horn: CylinderMesh = CylinderMesh.new()
	horn.top_radius = 0.0
	_add_part(SphereMesh.new(), Vector3(0.0, 0.46 * height, 0.0), Vector3(1.8 * radius, 0.62 * height, 1.6 * radius), skin)
	_add_part(SphereMesh.new(), Vector3(0.0, height - 0.8 * radius, 0.2 * radius), Vector3.ONE * 1.2 * radius, skin)
	for side: float in [-radius, radius]:
		_add_part(CapsuleMesh.new(), Vector3(0.42 * side, 0.16 * height, 0.0), Vector3(0.55 * radius, 0.16 * height, 0.6 * radius), skin.darkened(0.3))
		_add_part(CapsuleMesh.new(), Vector3(0.9 * side, 0.47 * height, 0.15 * radius), Vector3(0.38 * radius, 0.2 * height, 0.42 * radius), skin.darkened(0.2))
		_add_part(horn, Vector3(0.36 * side, height - 0.2 * radius, 0.2 * radius), Vector3.ONE * 0.27 * radius, Color(0.86, 0.8, 0.66)).rotation.z = -0.5 * signf(side)
		_add_part(SphereMesh.new(), Vector3(0.22 * side, height - 0.72 * radius, 0.72 * radius), Vector3.ONE * 0.2 * radius, Color(1.0, 0.9, 0.3))
	add_child(_figure)


func _add_part(mesh: PrimitiveMesh, at: Vector3, size: Vector3, color: Color) -> MeshInstance3D:
	var part: MeshInstance3D = MeshInstance3D.new()
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	part.mesh = mesh
	part.material_override = material
	part.position = at
	part.scale = size
	_figure.add_child(part)
	return part
