@icon("underfoot_agent.svg")
class_name UnderfootAgent
extends Node
## Makes its parent, a [Node3D] whose origin is at its foot, one of an [UnderfootCrowd].

## It is at its target, or as near as others with the same target leave room for.
@warning_ignore("unused_signal")
signal arrived
## It has come to the nearest place to a target that it cannot reach.
@warning_ignore("unused_signal")
signal blocked
## It has begun to jump, drop, climb or wait for a lift. See [signal UnderfootCrowd.link_started].
signal link_started(link: Dictionary)
## It is at the other end of the link.
@warning_ignore("unused_signal")
signal link_ended(link: Dictionary)

## In one tick, by a node above its parent.
const _FURTHEST_CARRY_M: float = 3.0

## The crowd that it joins, in its first physics tick. Without one, it joins the first crowd in the scene. It leaves with
## its parent, and while that is disabled.
@export var crowd: UnderfootCrowd:
	set(value):
		_leave()
		crowd = value
## The name or the index of one of a world's agents, or of a navigation's profiles. It gives the size.
@export var agent: String = "0":
	set(value):
		_leave()
		agent = value
## It follows this node for as long as it is set.
@export var chases: Node3D
## If true, the agent moves and turns its parent, and setting the parent's position teleports it. If false, move and turn
## the parent yourself by [member velocity], and the agent keeps with it. A teleporter moves it either way.
@export var moves_parent: bool = true
## Its speed on open ground.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m/s") var speed_m_s: float = 4.0:
	set(value):
		speed_m_s = value
		_give_gait()
## How fast it starts, dodges and stops, and comes to rest after a push.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:m/s²") var acceleration_m_s2: float = 20.0:
	set(value):
		acceleration_m_s2 = value
		_give_gait()
## How fast it turns. It walks slowly until it faces the way that it is going.
@export_range(1.0, 1440.0, 1.0, "or_greater", "suffix:°/s") var turn_deg_s: float = 540.0:
	set(value):
		turn_deg_s = value
		_give_gait()
## It stops this far from its target, measured along its path.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var stop_m: float = 0.1:
	set(value):
		stop_m = value
		_give_gait()
## Added to its radius where it meets other agents. Bodies that collide with each other need about a fifth of theirs.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:m") var space_m: float = 0.08:
	set(value):
		space_m = value
		_give_gait()
## An agent with a lower priority makes way for one with a higher. Among equals, the smaller agent does.
@export var priority: int = 0:
	set(value):
		priority = value
		_give_gait()

## How the crowd has moved it in this tick, in metres a second. It is level, except on a link.
var velocity: Vector3

var _id: int = 0
var _native: UnderfootNativeCrowd
var _joined: UnderfootCrowd
var _parent: Node3D
var _target: Vector3 = Vector3.INF
## Where the agent was before the step, and where it left its parent.
var _before: Vector3
var _placed: Vector3
var _placed_in_scene: Vector3
var _has_teleported: bool = false


func _init() -> void:
	link_started.connect(_on_link_started)


func _enter_tree() -> void:
	set_physics_process(true)


func _exit_tree() -> void:
	_leave()


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_leave()


# The crowd and its navigation may be ready later than this is.
func _physics_process(_delta: float) -> void:
	if _id == 0:
		_join()


## Sends it to the point, and ends any chase.
func set_target(point: Vector3) -> void:
	chases = null
	_target = point
	if _is_in_crowd():
		_native.set_target(_id, point)


## Stops it, and ends any chase.
func stop() -> void:
	chases = null
	_target = Vector3.INF
	if _is_in_crowd():
		_native.stop(_id)


## Knocks it back. See [method UnderfootCrowd.push_agent].
func push(added_velocity: Vector3) -> void:
	if _is_in_crowd():
		_native.push(_id, added_velocity)


## What it is doing. See [method UnderfootCrowd.get_agent_activity].
func get_activity() -> String:
	return _native.activity(_id) if _is_in_crowd() else "off_ground"


## Its id in its crowd. This is 0 until its first physics tick.
func get_id() -> int:
	return _id


func _is_in_crowd() -> bool:
	return _id != 0 and _native.has_node(_id)


func _join() -> void:
	_parent = get_parent() as Node3D
	var own: UnderfootCrowd = crowd if is_instance_valid(crowd) else get_tree().get_first_node_in_group(&"underfoot_crowds")
	if (own == null or own.navigation == null) and _parent != null:
		return
	if _parent == null:
		set_physics_process(false)
		push_error("UnderfootAgent: its parent must be a Node3D")
		return
	take_over(own, own.add_agent(_parent.global_position, agent.to_int() as Variant if agent.is_valid_int() else agent as Variant))
	set_physics_process(false)
	if _id != 0:
		_native.face(_id, -_parent.global_basis.z)
		_give_gait()
		if _target.is_finite():
			_native.set_target(_id, _target)


## Internal. For [method UnderfootCrowd.set_state]: it is that agent of that crowd from now on. With an id of 0 it joins
## anew.
func take_over(own: UnderfootCrowd, id: int) -> void:
	if _joined == own:
		_id = 0
	_leave()
	if id == 0:
		return
	set_physics_process(false)
	_id = id
	_joined = own
	_parent = get_parent()
	_native = own.attach(_id, _parent, self)
	_before = _native.position(_id)
	if moves_parent:
		_parent.global_position = _before
	_note_place()
	own.stepping.connect(_before_step)
	own.stepped.connect(_after_step)
	own.tree_exiting.connect(_leave)


func _leave() -> void:
	if is_instance_valid(_joined):
		if _is_in_crowd():
			_joined.remove_agent(_id)
		_joined.stepping.disconnect(_before_step)
		_joined.stepped.disconnect(_after_step)
		_joined.tree_exiting.disconnect(_leave)
	_joined = null
	_id = 0
	velocity = Vector3.ZERO
	set_physics_process(true)


func _give_gait() -> void:
	if _is_in_crowd():
		_native.set_gait(_id, {"speed_m_s": speed_m_s, "acceleration_m_s2": acceleration_m_s2, "turn_deg_s": turn_deg_s, "stop_m": stop_m, "space_m": space_m, "priority": priority})


# A ship that is above the parent in the tree moves it too, and that is no teleport.
func _was_put_elsewhere() -> bool:
	if _parent.position.distance_squared_to(_placed) > 1e-4:
		return _parent.global_position.distance_squared_to(_native.position(_id)) > 1e-4
	return _parent.global_position.distance_to(_native.position(_id)) > _FURTHEST_CARRY_M and _parent.global_position.distance_to(_placed_in_scene) > _FURTHEST_CARRY_M


func _note_place() -> void:
	_placed = _parent.position
	_placed_in_scene = _parent.global_position


func _before_step() -> void:
	# The game may have removed it by its id.
	if not _native.has(_id):
		_leave()
		return
	if not moves_parent:
		_native.follow_body(_id, _parent.global_position)
	elif _was_put_elsewhere():
		_note_place()
		_native.teleport(_id, _parent.global_position)
	if is_instance_valid(chases) and chases.is_inside_tree():
		_native.set_target(_id, chases.global_position)
	_before = _native.position(_id)
	if _has_teleported:
		_has_teleported = false
		_before = Vector3.INF


func _after_step(delta: float) -> void:
	# The game may have put the parent somewhere else during the step.
	if not _is_in_crowd() or moves_parent and _was_put_elsewhere():
		return
	var pose: Transform3D = _native.transform(_id)
	var is_on_link: bool = _native.activity(_id) == "on_link"
	if moves_parent:
		_parent.global_transform = Transform3D(pose.basis.scaled_local(_parent.global_basis.get_scale()), pose.origin)
		_note_place()
	if not _before.is_finite():
		velocity = Vector3.ZERO
		_parent.global_position = pose.origin
		_parent.reset_physics_interpolation()
	elif is_on_link and not moves_parent:
		velocity = (pose.origin - _parent.global_position) / delta
	else:
		velocity = (pose.origin - _before) / delta * (Vector3.ONE if is_on_link else Vector3(1.0, 0.0, 1.0))


func _on_link_started(link: Dictionary) -> void:
	_has_teleported = link["kind"] == "teleporter"
