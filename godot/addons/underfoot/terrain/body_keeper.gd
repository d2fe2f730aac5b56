@tool
extends RefCounted
## Keeps a game's bodies from falling through ground or a part that is not solid yet, or whose collision is still of an
## earlier ground. It asks for ground under each, and locks its fall until that is there.

const GroundSolids := preload("ground_solids.gd")
const Parts := preload("parts.gd")

const _BODIES_IN_A_FRAME: int = 100
## A body asks for ground round the nearest point of a grid this wide.
const _STEP_M: float = 16.0
## A body whose origin is this high over risen ground, or was this far under the ground, is left where it is.
const _CARRIED_M: float = 2.0
const _SUNK_M: float = 0.25
## Collision that is no further than this under the ground bears a body well enough.
const _LAG_M: float = 0.02
const _AXES: Array[PhysicsServer3D.BodyAxis] = [PhysicsServer3D.BODY_AXIS_LINEAR_Y, PhysicsServer3D.BODY_AXIS_LINEAR_X, PhysicsServer3D.BODY_AXIS_LINEAR_Z]

var _terrain: StaticBody3D
var _native: UnderfootNativeWorld
var _solids: GroundSolids
var _parts: Parts
var _bounds: Rect2
var _is_tiled: bool = false
## The ground has changed, and its collision has yet to follow.
var _is_lagging: bool = false
## Null while it is not watching.
var _tree: SceneTree
## Instance ids, which are looked at in turn, and those that have just come.
var _bodies: PackedInt64Array = []
var _new_bodies: PackedInt64Array = []
var _next: int = 0
## By instance id: where each asks for ground, and the axes that are locked with the fall that it had.
var _points: Dictionary[int, Vector3] = {}
var _held: Dictionary[int, Array] = {}
var _footing: PackedVector3Array = []


func _init(terrain: StaticBody3D, native: UnderfootNativeWorld, solids: GroundSolids, parts: Parts) -> void:
	_native = native
	_parts = parts
	_terrain = terrain
	_solids = solids


## Call it whenever the ground has changed. Ground that is not tiled is solid everywhere in the end.
func set_ground(bounds: Rect2, is_tiled: bool) -> void:
	_bounds = bounds
	_is_tiled = is_tiled
	_is_lagging = true


## One frame's work. Returns the points that need ground.
func follow(is_absent: bool, is_unfinished: bool) -> PackedVector3Array:
	_is_lagging = _is_lagging and is_unfinished
	if not (is_absent or is_unfinished or _is_tiled or not _parts.is_empty()) or Engine.is_editor_hint():
		if _tree != null:
			stop()
		return _footing
	if _tree == null:
		_start()
	var due: PackedInt64Array = _new_bodies
	_new_bodies = []
	for turn: int in mini(_bodies.size(), _BODIES_IN_A_FRAME):
		_next = (_next + 1) % _bodies.size()
		due.append(_bodies[_next])
	var has_moved: bool = false
	for id: int in due:
		has_moved = _keep(id, is_absent) or has_moved
	if has_moved:
		var distinct: Dictionary[Vector3, bool] = {}
		for point: Vector3 in _points.values():
			distinct[point] = true
		distinct.erase(Vector3.INF)
		_footing = distinct.keys()
		_bodies = _points.keys()
	return _footing


## Calls [param change], which may raise the ground, and lifts the bodies that it would bury. Returns what that does.
func carry_through(change: Callable) -> Variant:
	var heights: Dictionary[PhysicsBody3D, float] = {}
	if _tree == null and _terrain.is_inside_tree() and not Engine.is_editor_hint():
		_start()
	for id: int in _bodies + _new_bodies:
		var body: PhysicsBody3D = instance_from_id(id)
		if body != null and body.is_inside_tree() and _falls_here(body) and not body.get(&"freeze"):
			heights[body] = _height_over_ground(body)
	var result: Variant = change.call()
	for body: PhysicsBody3D in heights:
		if _lift(body, heights[body], _height_over_ground(body)):
			_hold(body, 1)
	return result


## Lets go of every body.
func stop() -> void:
	if _tree != null:
		_tree.node_added.disconnect(_on_node_added)
	_tree = null
	for id: int in _held.keys():
		_release(id)
	_bodies = []
	_new_bodies = []
	_points = {}
	_footing = []


func _start() -> void:
	_tree = _terrain.get_tree()
	_tree.node_added.connect(_on_node_added)
	for body: Node in _tree.root.find_children("*", "PhysicsBody3D", true, false):
		_on_node_added(body)


func _on_node_added(node: Node) -> void:
	if node is RigidBody3D or node is CharacterBody3D:
		_new_bodies.append(node.get_instance_id())


func _falls_here(body: PhysicsBody3D) -> bool:
	return body.collision_mask & _terrain.collision_layer != 0 and body.get_world_3d() == _terrain.get_world_3d()


func _height_over_ground(body: PhysicsBody3D) -> float:
	var at: Vector3 = _terrain.to_local(body.global_position)
	return at.y - _height_at(Vector2(at.x, at.z))


func _height_at(point: Vector2) -> float:
	return _native.ground_at(point).get("height_m", NAN)


# Returns whether the points have changed.
func _keep(id: int, is_absent: bool) -> bool:
	var body: PhysicsBody3D = instance_from_id(id)
	if body == null or not body.is_inside_tree():
		_release(id)
		return _points.erase(id)
	var at: Vector3 = _terrain.to_local(body.global_position)
	var falls_here: bool = _falls_here(body)
	var is_over_ground: bool = falls_here and _bounds.has_point(Vector2(at.x, at.z))
	if falls_here and (is_absent or _parts.is_missing_under(at)) or is_over_ground and not _solids.is_solid_at(Vector2(at.x, at.z)):
		# A character could also walk into a hill that is not there yet. Jolt does not let a rigid body have every axis locked.
		_hold(body, 3 if body is CharacterBody3D else 1)
	elif _is_lagging and is_over_ground and _keep_over_lag(body, at):
		_hold(body, 1)
	else:
		_release(id)
	var point: Vector3 = Vector3(at.x, 0.0, at.z).snappedf(_STEP_M) if falls_here else Vector3.INF
	var has_moved: bool = _points.get(id) != point
	_points[id] = point
	return has_moved


# Returns whether the collision that is there now would let the body fall into the ground. If it has, the body is lifted out.
func _keep_over_lag(body: PhysicsBody3D, at: Vector3) -> bool:
	var over_ground_m: float = at.y - _height_at(Vector2(at.x, at.z))
	if over_ground_m > _CARRIED_M + _SUNK_M or body.get(&"freeze"):
		return false
	var lag_m: float = _solids.lag_at(Vector2(at.x, at.z), _height_at)
	var over_solid_m: float = over_ground_m + lag_m
	if over_solid_m < -_SUNK_M:
		# It is in a crater that is not open yet, or else in a cave.
		return over_ground_m > -_SUNK_M
	if lag_m > _LAG_M and over_ground_m < -_SUNK_M:
		_lift(body, over_solid_m, over_ground_m)
	return lag_m > _LAG_M


# Puts a body as high over the new ground as it was over the old, and returns whether that raised it.
func _lift(body: PhysicsBody3D, over_old_m: float, over_new_m: float) -> bool:
	# One that was under the ground is in a cave.
	var rise_m: float = minf(over_old_m, _CARRIED_M) - over_new_m if over_old_m > -_SUNK_M else 0.0
	if rise_m > 0.0:
		body.global_position += _terrain.global_basis.y * rise_m
	return rise_m > 0.0


func _hold(body: PhysicsBody3D, axis_count: int) -> void:
	var id: int = body.get_instance_id()
	if not _held.has(id):
		_held[id] = [[], (body as RigidBody3D).linear_velocity.y if body is RigidBody3D else 0.0]
	for axis: PhysicsServer3D.BodyAxis in _AXES.slice(0, axis_count):
		if not body.get_axis_lock(axis):
			body.set_axis_lock(axis, true)
			_held[id][0].append(axis)


func _release(id: int) -> void:
	var body: PhysicsBody3D = instance_from_id(id) if _held.has(id) else null
	if body != null:
		for axis: PhysicsServer3D.BodyAxis in _held[id][0]:
			body.set_axis_lock(axis, false)
		if body is RigidBody3D and not _held[id][0].is_empty():
			(body as RigidBody3D).linear_velocity.y = _held[id][1]
			(body as RigidBody3D).sleeping = false
	_held.erase(id)
