extends RefCounted
## Finds the bodies that a crowd keeps out of, and measures each as an upright cylinder.

const Collider := preload("../level/collider.gd")

## Smaller things, such as shots and shards, are walked through.
const _LEAST_RADIUS_M: float = 0.15
## A body may crouch or tumble.
const _TICKS_BETWEEN_MEASURES: int = 64

var _tree: SceneTree
## The bounds of each from its origin, in the world's axes. They have no size until it is measured.
var _bounds: Dictionary[PhysicsBody3D, AABB] = {}
## Each with what says whether it is still an agent.
var _agents: Dictionary[PhysicsBody3D, Callable] = {}
var _known_shapes: Dictionary[Shape3D, Collider.Shape] = {}
var _turn: int = 0


func leave_out(body: Node, is_agent: Callable) -> void:
	if body is PhysicsBody3D:
		_agents[body as PhysicsBody3D] = is_agent
		_bounds.erase(body)


func stop() -> void:
	if _tree != null:
		_tree.node_added.disconnect(_on_node_added)
		_tree.node_removed.disconnect(_on_node_removed)
	_tree = null
	_bounds = {}


## For each in the world of [param beside]: its foot, its velocity, its radius and its height.
func list(beside: Node3D, layers: int) -> PackedFloat32Array:
	var numbers: PackedFloat32Array = []
	if layers == 0:
		return numbers
	if _tree == null:
		_start(beside.get_tree())
	_turn += 1
	if _turn % _TICKS_BETWEEN_MEASURES == 0:
		_take_back_former_agents()
	var world: World3D = beside.get_world_3d()
	var index: int = 0
	for body: PhysicsBody3D in _bounds:
		index += 1
		var loose: RigidBody3D = body as RigidBody3D
		if body.collision_layer & layers == 0 or loose != null and (loose.sleeping or loose.freeze) or not body.can_process() or body.get_world_3d() != world:
			continue
		if not _bounds[body].has_surface() or (_turn + index) % _TICKS_BETWEEN_MEASURES == 0:
			_bounds[body] = _measure(body)
		var bounds: AABB = _bounds[body]
		var radius_m: float = maxf(bounds.size.x, bounds.size.z) / 2.0
		var foot: Vector3 = body.global_position + bounds.position + bounds.size * Vector3(0.5, 0.0, 0.5)
		var velocity: Vector3 = loose.linear_velocity if loose != null else (body as CharacterBody3D).velocity
		if radius_m >= _LEAST_RADIUS_M:
			numbers.append_array([foot.x, foot.y, foot.z, velocity.x, velocity.y, velocity.z, radius_m, bounds.size.y])
	return numbers


func _start(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for kind: String in ["CharacterBody3D", "RigidBody3D"]:
		for body: Node in tree.root.find_children("*", kind, true, false):
			_on_node_added(body)


func _take_back_former_agents() -> void:
	for body: Variant in _agents.keys():
		if not is_instance_valid(body) or not _agents[body].call():
			_agents.erase(body)
			if is_instance_valid(body) and body.is_inside_tree():
				_on_node_added(body)
	_known_shapes = {}


func _measure(body: PhysicsBody3D) -> AABB:
	var points: PackedVector3Array = []
	for shape: Collider.Shape in Collider.of_shape_owners(body, _known_shapes).shapes:
		points.append_array(shape.transform * shape.points)
	# One with no shape is a speck, so that it is not measured in every tick.
	var bounds: AABB = AABB(points[0] if not points.is_empty() else body.global_position, Vector3.ONE * 0.001)
	for point: Vector3 in points:
		bounds = bounds.expand(point)
	return AABB(bounds.position - body.global_position, bounds.size)


func _on_node_added(node: Node) -> void:
	if (node is CharacterBody3D or node is RigidBody3D) and not _agents.has(node):
		_bounds[node as PhysicsBody3D] = AABB()


func _on_node_removed(node: Node) -> void:
	if node is PhysicsBody3D:
		_bounds.erase(node)
		_agents.erase(node)
