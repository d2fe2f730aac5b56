extends RefCounted
## An [UnderfootFollower]'s place in the hidden crowd of its path's navigation, which keeps followers off each other and
## takes them on lifts.

## Bodies that touch jam each other, and make their slides dear.
const _SPACE_SHARE: float = 0.2

## How the crowd would move it, in metres a second.
var velocity: Vector3
## The instance id of the navigation, and the index of the agent.
var ground: Array

var _body: CharacterBody3D
var _crowd: UnderfootCrowd
var _native: UnderfootNativeCrowd
var _id: int = 0
var _before: Vector3
var _speed_m_s: float = NAN
var _space_m: float
var _is_steered: bool = false


func _init(body: CharacterBody3D, own_ground: Array, radius_m: float) -> void:
	_body = body
	_space_m = _SPACE_SHARE * radius_m
	ground = own_ground
	var navigation: Node3D = instance_from_id(ground[0]) as Node3D
	if navigation == null or not navigation.is_inside_tree() or not navigation.has_method(&"get_native_paths"):
		return
	_crowd = navigation.get_node_or_null(^"Followers") as UnderfootCrowd
	if _crowd == null:
		_crowd = UnderfootCrowd.new()
		_crowd.name = "Followers"
		_crowd.navigation = navigation
		_crowd.avoided_layers = 0
		_crowd.uses_worker = false
		navigation.add_child(_crowd, false, Node.INTERNAL_MODE_BACK)
		_crowd.remove_from_group(&"underfoot_crowds")
	_id = _crowd.add_agent(body.global_position, ground[1])
	if _id != 0:
		_native = _crowd.attach(_id, body, null)
		_crowd.avoided_layers |= body.collision_mask
		_crowd.stepping.connect(_before_step)
		_crowd.stepped.connect(_after_step)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _id != 0:
		_native.remove(_id)


## As [method UnderfootCrowd.get_agent_activity].
func activity() -> String:
	return _native.activity(_id) if _id != 0 and is_instance_valid(_crowd) else "off_ground"


## Whether others are near enough for [member velocity] to count.
func is_crowded() -> bool:
	return _id != 0 and is_instance_valid(_crowd) and _native.has_neighbours(_id)


## For one tick. [param left_m] is how far it is along the path to [param end].
func steer(wish: Vector3, speed_m_s: float, left_m: float, end: Vector3) -> void:
	if _id == 0:
		return
	if speed_m_s != _speed_m_s:
		_speed_m_s = speed_m_s
		_native.set_gait(_id, _native.gait(_id).merged({"speed_m_s": maxf(speed_m_s, 0.0), "turn_deg_s": 1e5, "space_m": _space_m}, true))
	_is_steered = true
	_native.steer(_id, wish, left_m, end)


## The crowd finds the way there by itself, until the next [method steer].
func lead_to(point: Vector3) -> void:
	if _id != 0:
		_native.set_target(_id, point)


func stop() -> void:
	if _id != 0:
		_native.stop(_id)


func _before_step() -> void:
	if not is_instance_valid(_body) or not _body.is_inside_tree():
		_native.remove(_id)
		_id = 0
		ground = []
		_crowd.stepping.disconnect(_before_step)
		_crowd.stepped.disconnect(_after_step)
		return
	if not _is_steered and _native.activity(_id) == "steered":
		_native.stop(_id)
	_is_steered = false
	_native.follow_body(_id, _body.global_position)
	_before = _native.position(_id)


func _after_step(delta: float) -> void:
	velocity = (_native.position(_id) - _before).slide(Vector3.UP) / delta
