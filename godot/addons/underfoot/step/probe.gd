extends RefCounted
## Asks the physics space what one body would meet. A level is a height along the body's up direction.

const NoStep := preload("no_step.gd")
const Outline := preload("outline.gd")

# The engine's own allowance on floor_max_angle, in radians.
const _ANGLE_SLACK: float = 0.01
const _TALLEST_STEP: float = 100.0
# A loose body that is lighter than this is pushed, and not stepped onto.
const _LEAST_STEP_MASS_KG: float = 200.0

var body: CharacterBody3D
var up: Vector3
## The tallest step.
var height: float
## Of the floor that the engine last found, in radians.
var floor_slope: float
## The least part of a walkable normal that points up.
var walkable_up: float

var _no_step_groups: Array[StringName]
var _no_step_layers: int
var _outline: Outline
var _feet_below_origin: float
var _stature: float = NAN
var _space: PhysicsDirectSpaceState3D
var _ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()


func _init(walker: CharacterBody3D, step_height: float, no_step_groups: Array[StringName], no_step_layers: int) -> void:
	body = walker
	up = body.up_direction
	height = minf(step_height, _TALLEST_STEP)
	floor_slope = minf(body.get_floor_angle(up), body.floor_max_angle) if body.is_on_floor() else 0.0
	walkable_up = maxf(cos(body.floor_max_angle + _ANGLE_SLACK), 0.01)
	_space = body.get_world_3d().direct_space_state
	_no_step_groups = no_step_groups
	_no_step_layers = no_step_layers
	_outline = Outline.new(body)
	_feet_below_origin = _outline.extent(-up)
	var ignored: Array[RID] = [body.get_rid()]
	for other: PhysicsBody3D in body.get_collision_exceptions():
		if other != null:
			ignored.append(other.get_rid())
	_ray.exclude = ignored
	_ray.collision_mask = body.collision_mask
	_ray.hit_from_inside = true
	_ray.hit_back_faces = false


func level(point: Vector3) -> float:
	return point.dot(up)


## The level of the body's lowest point, with its origin at [param place].
func feet(place: Vector3) -> float:
	return place.dot(up) - _feet_below_origin


func with_feet_at(place: Vector3, feet_level: float) -> Vector3:
	return place + up * (feet_level + _feet_below_origin - place.dot(up))


func with_feet_over(point: Vector3) -> Vector3:
	return point - axis() + up * (_feet_below_origin + body.safe_margin)


## From the body's origin to the middle of its shape, level.
func axis() -> Vector3:
	return _outline.middle.slide(up)


func stature() -> float:
	if is_nan(_stature):
		_stature = _outline.extent(up) + _feet_below_origin
	return _stature


## Whether the body is round, and surely over [param point].
func overhangs(point: Vector3) -> bool:
	return (body.global_position + _outline.middle - point).slide(up).length() < _outline.radius


## Where a round foot touches the floor that the engine last found, or infinity.
func floor_contact() -> Vector3:
	if not _outline.has_round_foot or not body.is_on_floor():
		return Vector3.INF
	var ball: Vector3 = body.global_position + _outline.middle.slide(up) + up * (_outline.radius - _feet_below_origin)
	return ball - body.get_floor_normal() * (_outline.radius + body.safe_margin)


## The level part of [param direction] as a unit vector, or any level direction if it has none.
func level_direction(direction: Vector3) -> Vector3:
	var along: Vector3 = direction.slide(up)
	if along.is_zero_approx():
		along = up.cross(Vector3.RIGHT if absf(up.x) < 0.5 else Vector3.UP)
	return along.normalized()


## Half the body's width in a direction.
func reach(direction: Vector3) -> float:
	if _outline.radius > 0.01:
		return _outline.radius
	var along: Vector3 = level_direction(direction)
	return maxf((_outline.extent(along) + _outline.extent(-along)) / 2.0, 0.01)


## How much higher than the feet walkable ground can be at the body's edge.
func slope_allowance(direction: Vector3) -> float:
	return reach(direction) * tan(minf(body.floor_max_angle, 1.1))


func is_level(normal: Vector3) -> bool:
	return normal.dot(up) > 0.9999


func is_walkable(normal: Vector3) -> bool:
	return normal.dot(up) >= walkable_up


## What a ray meets from one level down to another through [param point]. From inside a solid its normal is zero.
func ground(point: Vector3, from_level: float, to_level: float) -> Dictionary:
	var foot: Vector3 = point.slide(up)
	_ray.from = foot + up * from_level
	_ray.to = foot + up * to_level
	return _space.intersect_ray(_ray) if from_level > to_level else {}


## The level of the plane that a ray hit, under or over [param point].
func level_on_plane(hit: Dictionary, point: Vector3) -> float:
	var normal: Vector3 = hit["normal"]
	var position: Vector3 = hit["position"]
	return point.dot(up) + normal.dot(position - point) / normal.dot(up)


## What stops the body on its way from [param place], or null.
func cast(place: Vector3, motion: Vector3) -> KinematicCollision3D:
	return _test(place, motion, body.safe_margin, false)


## What lies within [param distance] of the body at [param place], or null.
func touches(place: Vector3, distance: float) -> KinematicCollision3D:
	return _test(place, Vector3.ZERO, distance, true)


## Whether the body may step onto what made one contact of [param hit].
func allows_contact(hit: KinematicCollision3D, index: int) -> bool:
	return allows(hit.get_collider_rid(index), hit.get_collider(index), hit.get_collider_shape_index(index))


## Whether the body may step onto a shape of a collider.
func allows(rid: RID, collider: Object, shape: int) -> bool:
	if collider is CharacterBody3D or _is_for_pushing(rid):
		return false
	var node: Node = collider as Node
	var object: CollisionObject3D = collider as CollisionObject3D
	if object != null and object.get_rid() == rid:
		var shape_node: Node = object.shape_owner_get_owner(object.shape_find_owner(shape)) as Node
		node = shape_node if shape_node != null else node
	return not NoStep.applies(node, PhysicsServer3D.body_get_collision_layer(rid), _no_step_groups, _no_step_layers)


# A step onto a loose crate would hide the contact by which the game pushes it. A raft's own steps are still steps.
func _is_for_pushing(rid: RID) -> bool:
	if PhysicsServer3D.body_get_mode(rid) < PhysicsServer3D.BODY_MODE_RIGID:
		return false
	if PhysicsServer3D.body_get_param(rid, PhysicsServer3D.BODY_PARAM_MASS) >= _LEAST_STEP_MASS_KG:
		return false
	var sole: float = feet(body.global_position)
	return ground(body.global_position + axis(), sole + 0.05, sole - height).get("rid") != rid


func _test(place: Vector3, motion: Vector3, margin: float, counts_touching: bool) -> KinematicCollision3D:
	var hit: KinematicCollision3D = KinematicCollision3D.new()
	return hit if body.test_move(Transform3D(body.global_basis, place), motion, hit, margin, counts_touching, 4) else null
