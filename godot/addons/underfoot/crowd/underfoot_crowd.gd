@icon("underfoot_crowd.svg")
class_name UnderfootCrowd
extends Node
## Agents that walk to their targets on the navmesh and keep out of each other, with no physics.
##
## Each agent is an id. Draw them all with a [member multimesh], or give a character an [UnderfootAgent]. Points are in
## global space.
## [codeblock]
## var id: int = crowd.add_agent(spawn_point)
## crowd.set_target(id, player.global_position)
## [/codeblock]

## The agent is at its target, or as near as others with the same target leave room for. It then stands still, steps aside
## for others and comes back. It sets off again if the target moves, but not if it is given the same one.
@warning_ignore("unused_signal")
signal arrived(id: int)
## The agent has come to the nearest place to a target that it cannot reach. It goes on if a way opens. A target that is
## more than an agent's height above the ground counts, so agents under a leaping player are blocked until it lands.
@warning_ignore("unused_signal")
signal blocked(id: int)
## The agent has begun an off-mesh link, so play its animation. [param link] has its [code]kind[/code] and
## [code]name[/code], and the points [code]from[/code] and [code]to[/code]. A lift's link begins when the agent starts to
## wait for it.
@warning_ignore("unused_signal")
signal link_started(id: int, link: Dictionary)
## The agent is at the other end of the link.
@warning_ignore("unused_signal")
signal link_ended(id: int, link: Dictionary)
## A step is about to be taken.
signal stepping
## A step of [param delta] seconds has been taken.
signal stepped(delta: float)

const _MovingBodies := preload("moving_bodies.gd")

## What the agents walk on: an [UnderfootWorld] or an [UnderfootNavigation].
@export var navigation: Node3D
## Draws the agents, with one instance for each. It needs a [MultiMesh] with a mesh whose origin is at its foot and whose
## front is toward -z.
@export var multimesh: MultiMeshInstance3D
## Agents keep out of each [CharacterBody3D] and moving [RigidBody3D] on these layers, such as the player. A body counts as
## an upright cylinder, and they walk through one that is under 0.3 m across.
@export_flags_3d_physics var avoided_layers: int = 0xffffffff
## If true, the crowd moves in each physics tick. If false, call [method step] yourself, as for rollback.
@export var steps_itself: bool = true
## A crowd of 100 or more that steps itself does so on a worker thread, between two physics ticks. A call on the crowd in
## that time, as from [code]_process[/code], waits for the step.
@export var uses_worker: bool = true
## How many threads move the crowd. More than one helps only with several thousand agents. The result is the same on any
## number.
@export_range(1, 16) var threads: int = 1

var _native: UnderfootNativeCrowd = UnderfootNativeCrowd.new()
var _bodies: _MovingBodies = _MovingBodies.new()
## Who hears each agent's signals, by its id.
var _listeners: Dictionary[int, UnderfootAgent] = {}
## Of the step that has begun, and that the scene has not heard of yet. 0 if there is none.
var _pending_delta: float = 0.0


# Tells when all the scene's own scripts have had their tick.
class _Last:
	extends Node

	signal ticked(delta: float)

	func _physics_process(delta: float) -> void:
		ticked.emit(delta)


func _init() -> void:
	# Characters read their agents after the step.
	process_physics_priority = -1
	var last: _Last = _Last.new()
	last.process_physics_priority = 1 << 30
	last.ticked.connect(_on_tick_ended)
	add_child(last, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	add_to_group(&"underfoot_crowds")


func _exit_tree() -> void:
	_bodies.stop()


func _physics_process(delta: float) -> void:
	_end_step()
	if steps_itself and not uses_worker:
		step(delta)


## Adds an agent on the ground under [param at], and gives its id, or 0 after an error. [param agent] is an index into a
## navigation's profiles, or the name or index of one of a world's agents.
func add_agent(at: Vector3, agent: Variant = 0) -> int:
	var profile: int = _profile_of(agent)
	if profile < 0:
		return 0
	_native.set_ground(profile, navigation.get_native_paths(profile))
	return _native.add(at, profile)


## Removes the agent. Its id is never used again, unless [method set_state] goes back to before it was added. Using an id
## that is gone logs an error and changes nothing.
func remove_agent(id: int) -> void:
	_listeners.erase(id)
	_native.remove(id)


## Whether the id is that of an agent which has not been removed.
func has_agent(id: int) -> bool:
	return _native.has(id)


## The ids of all agents, in the order of their instances.
func get_agent_ids() -> PackedInt64Array:
	return _native.ids()


## The ids of the agents whose feet are within [param radius_m] of [param point], nearest first, as for a blow or a blast.
## Walls do not count.
func get_agents_near(point: Vector3, radius_m: float) -> PackedInt64Array:
	return _native.ids_near(point, radius_m)


## Sends the agent to [param point]. This costs almost nothing, so call it in every tick to chase something.
func set_target(id: int, point: Vector3) -> void:
	_native.set_target(id, point)


## Calls [method set_target] for every agent, including each [UnderfootAgent].
func set_all_targets(point: Vector3) -> void:
	_native.set_all_targets(point)


## The agent forgets its target and stands, once it has finished any link that it is on.
func stop_agent(id: int) -> void:
	_native.stop(id)


## Knocks the agent back along the ground. It shoves others aside, slides along walls and stops at edges. It slows at its
## acceleration, and then goes on.
func push_agent(id: int, velocity: Vector3) -> void:
	_native.push(id, velocity)


## Puts it on the ground under [param at]. It keeps its target.
func teleport_agent(id: int, at: Vector3) -> void:
	_native.teleport(id, at)


## Turns it at once. One that is walking turns back to its way.
func face_agent(id: int, direction: Vector3) -> void:
	_native.face(id, direction)


## Changes any of [code]speed_m_s[/code] (4), [code]acceleration_m_s2[/code] (20), [code]turn_deg_s[/code] (540),
## [code]stop_m[/code] (0.1), [code]space_m[/code] (0) and [code]priority[/code] (0). They mean the same as on an
## [UnderfootAgent].
func set_gait(id: int, changes: Dictionary) -> void:
	var gait: Dictionary = _native.gait(id)
	for key: Variant in changes:
		if not gait.has(key) or changes[key] is not float and changes[key] is not int:
			push_error("UnderfootCrowd: ", gait.get("error", "%s is no part of a gait, or no number; the parts are %s" % [key, gait.keys()]))
			return
	_native.set_gait(id, gait.merged(changes, true))


## The agent's value for each key of [method set_gait].
func get_gait(id: int) -> Dictionary:
	return _native.gait(id)


## Where the agent's feet are.
func get_agent_position(id: int) -> Vector3:
	return _native.position(id)


## Its velocity along the ground, in metres a second.
func get_agent_velocity(id: int) -> Vector3:
	return _native.velocity(id)


## An upright transform at its feet, with its front toward -z.
func get_agent_transform(id: int) -> Transform3D:
	return _native.transform(id)


## One of [code]idle[/code], [code]walking[/code], [code]arrived[/code], [code]blocked[/code], [code]on_link[/code],
## [code]waiting[/code], [code]boarding[/code], [code]riding[/code] and [code]off_ground[/code]. Waiting, boarding and
## riding are for lifts.
func get_agent_activity(id: int) -> String:
	return _native.activity(id)


## Its place in [method get_transforms], which stays the same for as long as it lives.
func get_instance_index(id: int) -> int:
	return _native.slot_of(id)


## Twelve numbers for each instance, as [member MultiMesh.buffer] takes them, for a node at [param space]. They are all
## 0, which draws nothing, for an agent that was removed, has an [UnderfootAgent], or is not of the kind [param agent].
func get_transforms(space: Transform3D = Transform3D.IDENTITY, agent: Variant = null) -> PackedFloat32Array:
	return _native.instances(space, -1 if agent == null else _profile_of(agent), false, false)


## Moves every agent on by [param delta] seconds.
func step(delta: float) -> void:
	_end_step()
	_begin_step(delta, false)
	_end_step()


## All its agents, at about 500 bytes each, for a saved game or for rollback.
func get_state() -> PackedByteArray:
	return _native.save()


## Replaces all its agents. Returns "", or why nothing has changed. An [UnderfootAgent] keeps the agent with its id. To load
## a game, give in [param nodes] each new one by the id that it was saved with.
func set_state(state: PackedByteArray, nodes: Dictionary = {}) -> String:
	if not nodes.values().all(func(node: Variant) -> bool: return is_instance_valid(node) and node is UnderfootAgent and node.get_parent() is Node3D):
		return "nodes must have an UnderfootAgent under a Node3D for each id"
	if is_instance_valid(navigation) and navigation.has_method(&"get_native_paths"):
		for profile: int in _profile_count():
			_native.set_ground(profile, navigation.get_native_paths(profile))
	var restored: Dictionary = _native.restore(state)
	if restored.has("error"):
		return restored["error"]
	var ids: Dictionary[UnderfootAgent, int] = {}
	var is_given: Dictionary[int, bool] = {}
	for id: Variant in nodes:
		ids[nodes[id] as UnderfootAgent] = int(id)
		is_given[int(id)] = true
	for id: int in _listeners:
		if not ids.has(_listeners[id]):
			ids[_listeners[id]] = 0 if is_given.has(id) else id
	_listeners = {}
	for node: UnderfootAgent in ids:
		node.take_over(self, ids[node] if _native.has_node(ids[node]) else 0)
	for id: int in restored["nodes"]:
		if not _listeners.has(id):
			_native.remove(id)
	return ""


## Internal. For [UnderfootAgent] and [UnderfootFollower]: the agent stands for [param body], so it is neither drawn nor in
## its own way, and [param listener] has its signals. Either may be null.
func attach(id: int, body: Node, listener: UnderfootAgent) -> UnderfootNativeCrowd:
	_native.give_node(id)
	if listener != null:
		_listeners[id] = listener
	_bodies.leave_out(body, _native.has_node.bind(id))
	return _native


func _on_tick_ended(delta: float) -> void:
	if steps_itself and uses_worker:
		_end_step()
		_begin_step(delta, true)


func _begin_step(delta: float, on_worker: bool) -> void:
	if delta == 0.0 or not is_instance_valid(navigation) or not navigation.has_method(&"get_native_paths") or not navigation.is_inside_tree():
		return
	for profile: int in _native.profile_count():
		_native.set_ground(profile, navigation.get_native_paths(profile))
	stepping.emit()
	_native.set_bodies(_bodies.list(navigation, avoided_layers))
	_native.begin_step(delta, threads, on_worker)
	_pending_delta = delta


func _end_step() -> void:
	var delta: float = _pending_delta
	if delta == 0.0:
		return
	_pending_delta = 0.0
	var events: Array = _native.events()
	stepped.emit(delta)
	for event: Dictionary in events:
		_report(event)
	if is_instance_valid(multimesh) and multimesh.multimesh != null and multimesh.is_inside_tree():
		_draw_into(multimesh.multimesh)


func _profile_count() -> int:
	return (navigation as UnderfootWorld).get_agents().size() if navigation is UnderfootWorld else maxi(navigation.profiles.size(), 1)


# -1 after an error.
func _profile_of(agent: Variant) -> int:
	if not is_instance_valid(navigation) or navigation is not UnderfootWorld and navigation is not UnderfootNavigation:
		push_error("UnderfootCrowd: set navigation to an UnderfootWorld or an UnderfootNavigation")
		return -1
	var profiles: Array[UnderfootAgentProfile] = navigation.get_agents() if navigation is UnderfootWorld else navigation.profiles
	var is_named: Callable = func(profile: UnderfootAgentProfile) -> bool: return profile != null and profile.resource_name.nocasecmp_to(str(agent)) == 0
	var index: int = agent if agent is int else profiles.find_custom(is_named)
	if index < 0 or index >= maxi(profiles.size(), 1):
		push_error("UnderfootCrowd: %s has no agent %s" % [navigation.name, agent])
		return -1
	return index


func _report(event: Dictionary) -> void:
	var id: int = event["id"]
	var link: Array = [event["link"]] if event.has("link") else []
	# Whoever heard an earlier one may have removed it.
	if _native.has(id):
		callv(&"emit_signal", [event["signal"], id] + link)
	if _native.has(id) and is_instance_valid(_listeners.get(id)):
		_listeners[id].callv(&"emit_signal", [event["signal"]] + link)


func _draw_into(instances: MultiMesh) -> void:
	var buffer: PackedFloat32Array = _native.instances(multimesh.global_transform, -1, instances.use_colors, instances.use_custom_data)
	@warning_ignore("integer_division")
	var count: int = buffer.size() / (12 + 4 * (int(instances.use_colors) + int(instances.use_custom_data)))
	if instances.transform_format != MultiMesh.TRANSFORM_3D:
		instances.instance_count = 0
		instances.transform_format = MultiMesh.TRANSFORM_3D
	if instances.instance_count != count:
		instances.instance_count = count
	if count > 0:
		instances.buffer = buffer
