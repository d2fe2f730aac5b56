@tool
extends SubViewport
## A real character in a physics world of its own, which has an audit's solids round it. So it sets off nothing in the
## game, and needs nothing to be streamed in.

const _WINDOW_M: float = 48.0
const _RIM_M: float = 6.0
const _USUAL_SPEED: float = 4.5

var profile: UnderfootAgentProfile
var body: CharacterBody3D = CharacterBody3D.new()
var gravity: float = maxf(ProjectSettings.get_setting("physics/3d/default_gravity"), 1.0)
var tick_s: float = 1.0 / Engine.physics_ticks_per_second
## Those that give the profile's jump under that gravity.
var run_speed: float = _USUAL_SPEED
var jump_speed: float
## It ticks for so long in each physics frame.
var budget_usec: int = 8000
var is_cancelled: bool = false
## It falls through the decks that are higher, as through a hatch that has opened.
var landing_y: float = INF

var _native: UnderfootNativeAudit
var _window: Rect2 = Rect2(Vector2.ONE * 1e9, Vector2.ONE * _WINDOW_M)
var _solids: Node3D = Node3D.new()
## The height of each one's top.
var _decks: Dictionary[StaticBody3D, float] = {}
var _deadline_usec: int = 0


func _init(native: UnderfootNativeAudit, agent: UnderfootAgentProfile) -> void:
	_native = native
	profile = agent
	own_world_3d = true
	render_target_update_mode = UPDATE_DISABLED
	process_mode = PROCESS_MODE_ALWAYS
	jump_speed = sqrt(2.0 * gravity * profile.jump_height_m)
	if jump_speed > 0.0 and profile.jump_distance_m > 0.0:
		run_speed = profile.jump_distance_m * gravity / (2.0 * jump_speed)
	if profile.crouch_height_m > 0.0:
		profile.height_m = profile.crouch_height_m
	profile.set_up(body)
	if profile.flat_foot:
		var shape: CylinderShape3D = CylinderShape3D.new()
		shape.radius = profile.radius_m
		shape.height = profile.height_m
		(body.get_child(0) as CollisionShape3D).shape = shape
	add_child(body)
	add_child(_solids)


## Puts it down at rest.
func put(foot: Vector3) -> void:
	body.position = foot + Vector3.UP * (0.02 + 0.42 * profile.radius_m * float(not profile.flat_foot))
	body.velocity = Vector3.ZERO
	for index: int in ceili(0.5 / tick_s):
		await tick(Vector3.ZERO)
		if body.is_on_floor():
			break


## One physics tick. [param wish] is level, in metres a second.
func tick(wish: Vector3, up_speed: float = NAN) -> void:
	if not _window.grow(-_RIM_M).has_point(Vector2(body.position.x, body.position.z)):
		await _load_window()
	if Time.get_ticks_usec() > _deadline_usec or not Engine.is_in_physics_frame():
		await get_tree().physics_frame
		_deadline_usec = Time.get_ticks_usec() + budget_usec
	for deck: StaticBody3D in _decks:
		var layer: int = 1 if _decks[deck] <= minf(body.position.y, INF if body.is_on_floor() else landing_y) + profile.step_m + 0.2 else 0
		if deck.collision_layer != layer:
			deck.collision_layer = layer
	var rise: float = 0.0 if body.is_on_floor() else body.velocity.y - gravity * tick_s
	# Half a tick's gravity makes the arc a true parabola.
	body.velocity = wish + Vector3.UP * (rise if is_nan(up_speed) else up_speed - gravity * tick_s / 2.0)
	profile.slide(body)


func _load_window() -> void:
	var middle: Vector2 = Vector2(body.position.x, body.position.z)
	_window = Rect2(middle - Vector2.ONE * _WINDOW_M / 2.0, Vector2.ONE * _WINDOW_M)
	var job: UnderfootNativeJob = UnderfootNativeJob.new()
	job.start(_native.shapes_in.bind(_window), false, 0.0)
	while not job.is_done():
		await get_tree().physics_frame
	_solids.free()
	_decks.clear()
	_solids = Node3D.new()
	_solids.position = Vector3(middle.x, 0.0, middle.y)
	add_child(_solids)
	for entry: Dictionary in job.finish().get("shapes", []):
		_add_solid(entry)
		if Time.get_ticks_usec() > _deadline_usec:
			await get_tree().physics_frame
			_deadline_usec = Time.get_ticks_usec() + budget_usec


func _add_solid(entry: Dictionary) -> void:
	var shape: Shape3D = ConvexPolygonShape3D.new()
	if entry["is_convex"]:
		(shape as ConvexPolygonShape3D).points = entry["points"]
	else:
		shape = ConcavePolygonShape3D.new()
		(shape as ConcavePolygonShape3D).set_faces(entry["points"])
		(shape as ConcavePolygonShape3D).backface_collision = not entry["is_deck"]
	var solid: StaticBody3D = StaticBody3D.new()
	solid.shape_owner_add_shape(solid.create_shape_owner(solid), shape)
	if entry["no_step"]:
		solid.add_to_group(&"no_step")
	if entry["is_deck"]:
		_decks[solid] = (entry["bounds"] as AABB).position.y
	_solids.add_child(solid)
