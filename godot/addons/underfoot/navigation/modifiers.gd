@tool
extends RefCounted
## Follows what changes one navigation with no rebuild: obstacles, areas, bodies at rest and platforms. It looks at them
## only in a frame that has a question, so they cost nothing in any other.

## There is work for [method catch_up].
signal fell_behind

const Collider := preload("../level/collider.gd")
const Pieces := preload("../scatter/pieces.gd")
const Platform := preload("platform.gd")
const Queries := preload("queries.gd")
const Volume := preload("volume.gd")

## The native library's kinds of volume.
enum Kind { OBSTACLE, BODY, AREA }

## A rigid body that is slower than this, in metres or radians a second, is at rest. One that has just been let go is
## slow too, so it counts only once it has slept, if it can.
const _REST_SPEED: float = 0.05
## One at rest that is not asleep may creep this far before it is carved again.
const _CREEP_M: float = 0.01
const _SLEEPERS_IN_A_FRAME: int = 16
const _READING_USEC: int = 500
const _CIRCLE_SIDES: int = 16

var native: UnderfootNativeModifiers = UnderfootNativeModifiers.new()
## Whether there is a [NavigationAgent3D] in the world.
var has_seen_agent: bool = false
var is_behind: bool = false
## What [method Queries.find] needs to know of each platform. It is replaced when one moves, since workers read it.
var carriers: Dictionary[int, Dictionary] = {}

var _holder: Node3D
var _level: Node
var _mask: int
var _agents: Array = []
var _tree: SceneTree
## Nodes that were there at the start, and have yet to be looked at with their children.
var _unseen: Array = []
## What each node was like when the native library was last told of it. Empty if it counts for nothing.
var _known: Dictionary[Node3D, Array] = {}
## All but the rigid bodies that are asleep, which are looked at in turn.
var _watched: Dictionary[Node3D, bool] = {}
var _have_slept: Dictionary[Node3D, bool] = {}
var _turns: Array[Node3D] = []
var _platforms: Dictionary[Node3D, Platform] = {}
## Each takes the place of the one above when it is built.
var _measuring: Dictionary[Node3D, Platform] = {}
## What the shapes of each [AnimatableBody3D] were when it was last found to be a platform or not.
var _makings: Dictionary[Node3D, Array] = {}
var _into_space: Transform3D
var _looked_in: Vector2i = Vector2i(-1, -1)


func _init(holder: Node3D) -> void:
	_holder = holder


## Begins, or begins again. Only platforms under [param level] count, and bodies on a layer of [param mask].
func start(level: Node, mask: int, profiles: Array[UnderfootAgentProfile]) -> void:
	var agents: Array = profiles.map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary())
	if _tree != null and level == _level and mask == _mask and agents == _agents:
		return
	stop()
	_level = level
	_mask = mask
	_agents = agents
	_tree = _holder.get_tree()
	_tree.node_added.connect(_on_node_added)
	_tree.node_removed.connect(_on_node_removed)
	_unseen = [_tree.root]
	_fall_behind()


func stop() -> void:
	if _tree == null:
		return
	_tree.node_added.disconnect(_on_node_added)
	_tree.node_removed.disconnect(_on_node_removed)
	_tree = null
	_unseen = []
	for node: Node3D in _known.keys():
		_on_node_removed(node)


## One frame's work. Returns whether all the level's nodes have been found and its platforms measured.
func catch_up() -> bool:
	var deadline_usec: int = Time.get_ticks_usec() + _READING_USEC
	while not _unseen.is_empty() and Time.get_ticks_usec() < deadline_usec:
		var node: Variant = _unseen.pop_back()
		if is_instance_valid(node) and node.is_inside_tree() and node is not Pieces:
			_on_node_added(node)
			_unseen.append_array(node.get_children(true))
	for body: Node3D in _makings:
		if _makings[body].is_empty() or _measuring.has(body):
			_measure(body)
	var lacks_deck: bool = _measuring.keys().any(func(body: Node3D) -> bool: return not _platforms.has(body))
	is_behind = not _unseen.is_empty() or not _measuring.is_empty()
	return _unseen.is_empty() and not lacks_deck


## Gives [param paths] all that there now is. [param space] is where their navigation is, in metres.
func apply_to(paths: UnderfootNativePaths, space: Transform3D) -> void:
	var frames: Vector2i = Vector2i(Engine.get_physics_frames(), Engine.get_process_frames())
	# On a worker, nodes are as they were at the main thread's last question.
	if frames != _looked_in and not _known.is_empty() and Thread.is_main_thread():
		_looked_in = frames
		var has_moved: bool = space.affine_inverse() != _into_space
		_into_space = space.affine_inverse()
		if _turns.is_empty():
			_turns = _known.keys()
		for node: Node3D in _known.keys() if has_moved else _watched.keys():
			_look_at(node)
		for turn: int in mini(_turns.size(), _SLEEPERS_IN_A_FRAME):
			_look_at(_turns.pop_back())
	native.apply_to(paths)


func _on_node_added(node: Node) -> void:
	var suits: bool = node is Volume or node is NavigationObstacle3D or node is RigidBody3D
	suits = suits or node is AnimatableBody3D and is_instance_valid(_level) and _level.is_ancestor_of(node) and node.get_parent() is not Pieces
	if not (suits or node is NavigationAgent3D) or node.get_viewport().find_world_3d() != _holder.get_world_3d():
		return
	if node is NavigationAgent3D:
		has_seen_agent = true
		return
	if not _known.has(node):
		_add(node)


func _add(node: Node3D) -> void:
	_known[node] = []
	_watch(node)
	if node is RigidBody3D:
		(node as RigidBody3D).sleeping_state_changed.connect(_on_sleep_changed.bind(node))
	elif node is AnimatableBody3D:
		_makings[node] = []
		_fall_behind()


func _fall_behind() -> void:
	is_behind = true
	fell_behind.emit()


func _on_node_removed(node: Node) -> void:
	if node is not Node3D or not _known.erase(node):
		return
	native.remove(node.get_instance_id())
	if node is RigidBody3D:
		(node as RigidBody3D).sleeping_state_changed.disconnect(_on_sleep_changed)
	for list: Dictionary in [_watched, _have_slept, _platforms, _measuring, _makings]:
		list.erase(node)
	carriers = carriers.duplicate()
	carriers.erase(node.get_instance_id())
	_turns.erase(node)


func _on_sleep_changed(body: RigidBody3D) -> void:
	_have_slept[body] = true
	_watch(body)


func _watch(node: Node3D) -> void:
	_watched[node] = true
	_looked_in = Vector2i(-1, -1)


func _look_at(node: Node3D) -> void:
	var place: Transform3D = _into_space * node.global_transform
	var state: Array = _state_of(node, place)
	if state == _known[node]:
		return
	_known[node] = state
	var key: int = node.get_instance_id()
	if state.is_empty():
		native.remove(key)
	elif node is AnimatableBody3D:
		native.set_platform(key, _platforms[node].native, _platforms[node].place_at(place), node.name)
		carriers = carriers.duplicate()
		carriers[key] = Queries.carried_by(node)
	elif node is RigidBody3D:
		var shapes: Array = Collider.of_shape_owners(node, {}).shapes.map(func(shape: Collider.Shape) -> PackedVector3Array: return _into_space * shape.transform * shape.points)
		native.set_volume(key, Kind.BODY, shapes, "", 1.0)
	elif node is UnderfootArea:
		native.set_volume(key, Kind.AREA, [place * (node as Volume).get_corners()], state[2], node.cost)
	else:
		native.set_volume(key, Kind.OBSTACLE, [place * (node as Volume).get_corners()] if node is Volume else _shapes_of(node), "", 1.0)


func _state_of(node: Node3D, place: Transform3D) -> Array:
	if node is RigidBody3D:
		return _state_of_body(node, place)
	if node is AnimatableBody3D:
		_measure(node)
		return [place, _platforms[node], node.global_transform] if _platforms.has(node) else []
	if node is NavigationObstacle3D:
		# One on a character is there for other characters to steer round.
		var carves: bool = node.affect_navigation_mesh or node.avoidance_enabled and node.get_parent() is not CharacterBody3D
		return [place, node.radius, node.height, node.vertices] if carves else []
	if not node.enabled:
		return []
	return [place, node.get_corners(), node.area_name if node.area_name != "" else str(node.name), node.cost] if node is UnderfootArea else [place, node.get_corners()]


func _state_of_body(body: RigidBody3D, place: Transform3D) -> Array:
	var known: Array = _known[body]
	if body.sleeping or body.freeze:
		_watched.erase(body)
	var is_moving: bool = not body.sleeping and maxf(body.linear_velocity.length(), body.angular_velocity.length()) > _REST_SPEED
	if body.sleeping or not body.can_sleep:
		_have_slept[body] = true
	if is_moving or not _have_slept.has(body) or not _is_solid(body) or body.get_parent() is UnderfootIsland or Collider.role_of(body) in ["ignore", "0"]:
		return []
	var makings: Array = _shapes_in(body)
	var stays: bool = not known.is_empty() and makings == known[1] and place.origin.distance_to(known[0].origin) < _CREEP_M and place.basis.z.distance_to(known[0].basis.z) < _CREEP_M
	# A frozen body is part of the level, but one that was frozen where it rested may not be in its navigation yet.
	if body.freeze:
		return known if stays else []
	return known if stays and not body.sleeping else [place, makings]


func _is_solid(body: PhysicsBody3D) -> bool:
	return body.collision_layer & _mask != 0 and PhysicsServer3D.body_get_space(body.get_rid()).is_valid()


# It differs when a shape has been added, moved, resized or disabled.
func _shapes_in(body: PhysicsBody3D) -> Array:
	var makings: Array = []
	for id: int in body.get_shape_owners():
		makings.append_array([body.is_shape_owner_disabled(id), body.shape_owner_get_transform(id)])
		for index: int in body.shape_owner_get_shape_count(id):
			var shape: Shape3D = body.shape_owner_get_shape(id, index)
			makings.append_array([shape, shape.get(&"size"), shape.get(&"radius"), shape.get(&"height")])
	return makings


# A platform whose shapes, size or groups have changed keeps its deck until the new one is built.
func _measure(body: AnimatableBody3D) -> void:
	if _measuring.has(body):
		if not _measuring[body].is_built():
			return
		_platforms[body] = _measuring[body]
		_measuring.erase(body)
		_watch(body)
	var makings: Array = [_is_solid(body), body.global_basis.get_scale().snappedf(0.001), body.get_groups(), _shapes_in(body)]
	if makings == _makings[body]:
		return
	_makings[body] = makings
	var collider: Collider = Collider.of_shape_owners(body, {})
	if _is_solid(body) and Platform.suits(collider):
		_measuring[body] = Platform.new(collider, _agents)
		_fall_behind()
	else:
		_platforms.erase(body)
		# A door needs looking at only now and then.
		_watched.erase(body)


# As Godot has it: upright, with the circle round the node and the outline in its space.
func _shapes_of(obstacle: NavigationObstacle3D) -> Array[PackedVector3Array]:
	var scale: Vector3 = obstacle.global_basis.get_scale().abs()
	var place: Transform3D = _into_space * Transform3D(Basis(Vector3.UP, obstacle.global_rotation.y), obstacle.global_position)
	var outline: PackedVector2Array = Array(obstacle.vertices).map(func(vertex: Vector3) -> Vector2: return Vector2(vertex.x * scale.x, vertex.z * scale.z))
	var plans: Array[PackedVector2Array] = []
	if outline.size() >= 3:
		plans = Geometry2D.decompose_polygon_in_convex(outline)
	if obstacle.radius > 0.0:
		var reach: Vector2 = Vector2.RIGHT * obstacle.radius * maxf(scale.x, scale.z) / cos(PI / _CIRCLE_SIDES)
		plans.append(PackedVector2Array(range(_CIRCLE_SIDES).map(func(side: int) -> Vector2: return reach.rotated(TAU * (side + 0.5) / _CIRCLE_SIDES))))
	var shapes: Array[PackedVector3Array] = []
	for plan: PackedVector2Array in plans:
		var corners: PackedVector3Array = []
		for point: Vector2 in plan:
			corners.append_array([Vector3(point.x, 0.0, point.y), Vector3(point.x, obstacle.height * scale.y, point.y)])
		shapes.append(place * corners)
	return shapes
