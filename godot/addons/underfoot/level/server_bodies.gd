@tool
extends RefCounted
## Finds the static bodies that were made on [PhysicsServer3D] and are no nodes, as terrain addons make them. The server
## has no list of its bodies, so they are found by what a large box touches.

const Collider := preload("collider.gd")
const Triangles := preload("../common/triangles.gd")

const _REACH_M: float = 50_000.0
# Godot Physics looks at no more than 2,048 shapes in one query, whatever is excluded from it.
const _MOST_HITS: int = 2048
const _CROWDED_HITS: int = 1500
const _MOST_SPLITS: int = 16

var _state: PhysicsDirectSpaceState3D
var _query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
## What each body that was touched names as its collider.
var _owners: Dictionary[RID, Object] = {}
var _known: Dictionary[Shape3D, Collider.Shape] = {}


## False while physics runs on a thread of its own, which takes queries only in a physics frame.
static func can_be_read() -> bool:
	return Engine.is_in_physics_frame() or not ProjectSettings.get_setting_with_override(&"physics/3d/run_on_separate_thread")


func _init(world: World3D) -> void:
	_state = world.direct_space_state


## Those within 50 km of [param middle] whose collider, which may be null, [param is_wanted].
## [param bodies] are the world's bodies that are nodes.
func find(middle: Vector3, bodies: Array[RID], is_wanted: Callable) -> Array[Collider]:
	var region: AABB = AABB(middle, Vector3.ZERO).grow(_REACH_M)
	if _state.get_class().begins_with("GodotPhysics"):
		_take_in_new_shapes()
		_search_by_halves(region, _MOST_SPLITS)
	else:
		_search_by_excluding(region, bodies)
	_query.exclude = bodies
	var found: Array[Collider] = []
	for body: RID in _owners:
		var holder: Node = _owners[body] as Node
		var is_node: bool = holder is GridMap or holder is CSGShape3D or holder is CollisionObject3D and holder.get_rid() == body
		if not is_node and holder is not SoftBody3D and _is_static(body) and is_wanted.call(holder):
			found.append(_collider_of(body, holder))
	return found


func _is_static(body: RID) -> bool:
	return PhysicsServer3D.body_get_mode(body) == PhysicsServer3D.BODY_MODE_STATIC


# Godot Physics leaves a new shape out of queries until its next step, or until any body is given an impulse.
func _take_in_new_shapes() -> void:
	var body: RID = PhysicsServer3D.body_create()
	PhysicsServer3D.body_apply_central_impulse(body, Vector3.ZERO)
	PhysicsServer3D.free_rid(body)


func _touching(region: AABB, most: int) -> Array[Dictionary]:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = region.size
	_query.shape = box
	_query.transform = Transform3D(Basis.IDENTITY, region.get_center())
	return _state.intersect_shape(_query, most)


func _search_by_halves(region: AABB, splits_left: int) -> void:
	var hits: Array[Dictionary] = _touching(region, _MOST_HITS)
	for hit: Dictionary in hits:
		_owners[hit["rid"]] = hit["collider"]
	if hits.size() < _CROWDED_HITS or splits_left == 0:
		return
	var axis: int = Vector3.AXIS_X if splits_left % 2 == 0 else Vector3.AXIS_Z
	var places: PackedFloat64Array = []
	for index: int in range(0, hits.size(), 16):
		if hits[index]["collider"] is not SoftBody3D:
			places.append(_point_of(hits[index]["rid"], hits[index]["shape"])[axis])
	places.sort()
	var low: AABB = region
	var high: AABB = region
	low.size[axis] = clampf(places[places.size() >> 1] - region.position[axis], 0.0, region.size[axis])
	high.position[axis] += low.size[axis]
	high.size[axis] -= low.size[axis]
	for half: AABB in [low, high] if low.has_volume() and high.has_volume() else [region]:
		_search_by_halves(half, splits_left - 1)


# Jolt gives a hit for each triangle, so one body may fill any answer.
func _search_by_excluding(region: AABB, bodies: Array[RID]) -> void:
	var excluded: Array[RID] = bodies.duplicate()
	while true:
		_query.exclude = excluded
		var hits: Array[Dictionary] = _touching(region, 64)
		if hits.is_empty():
			return
		for hit: Dictionary in hits:
			if not _owners.has(hit["rid"]):
				_owners[hit["rid"]] = hit["collider"]
				excluded.append(hit["rid"])


func _transform_of(body: RID, shape: int) -> Transform3D:
	var place: Transform3D = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM)
	return place * PhysicsServer3D.body_get_shape_transform(body, shape)


# A shape's points may be far from its origin.
func _point_of(body: RID, shape: int) -> Vector3:
	var data: Variant = PhysicsServer3D.shape_get_data(PhysicsServer3D.body_get_shape(body, shape))
	var points: Variant = data.get("faces") if data is Dictionary else data
	return _transform_of(body, shape) * (points[0] if points is PackedVector3Array and not points.is_empty() else Vector3.ZERO)


func _collider_of(body: RID, holder: Node) -> Collider:
	var collider: Collider = Collider.new(holder, PhysicsServer3D.body_get_collision_layer(body))
	for index: int in PhysicsServer3D.body_get_shape_count(body):
		var place: Transform3D = _transform_of(body, index)
		var count: int = collider.shapes.size()
		# An addon may park the shapes that it is not using far away.
		if place.is_finite() and place.origin.length() < 1e7:
			_add_shape(collider, place, PhysicsServer3D.body_get_shape(body, index))
		if collider.shapes.size() > count and not _is_enabled(body, index, collider.shapes[-1]):
			collider.shapes.pop_back()
	return collider


func _add_shape(collider: Collider, place: Transform3D, shape: RID) -> void:
	var data: Variant = PhysicsServer3D.shape_get_data(shape)
	var kind: PhysicsServer3D.ShapeType = PhysicsServer3D.shape_get_type(shape)
	var simple: Shape3D = null
	match kind:
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			collider.add_points(collider.node, place, data, true)
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			collider.add_points(collider.node, place, data["faces"], false)
		PhysicsServer3D.SHAPE_HEIGHTMAP:
			collider.add_points(collider.node, place, Triangles.of_heights(data["heights"], data["width"]), false)
		PhysicsServer3D.SHAPE_BOX:
			simple = _with(BoxShape3D.new(), {"size": data * 2.0})
		PhysicsServer3D.SHAPE_SPHERE:
			simple = _with(SphereShape3D.new(), {"radius": data})
		PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
			simple = _with(WorldBoundaryShape3D.new(), {"plane": data})
		PhysicsServer3D.SHAPE_CAPSULE:
			simple = _with(CapsuleShape3D.new(), data)
		PhysicsServer3D.SHAPE_CYLINDER:
			simple = _with(CylinderShape3D.new(), data)
	if simple != null:
		collider.add_shape(collider.node, place, simple, _known)


func _with(shape: Shape3D, properties: Dictionary) -> Shape3D:
	for property: String in properties:
		shape.set(property, properties[property])
	return shape


# The server does not say which shapes are disabled, so each is touched: a hull in its middle, and a sheet on a triangle.
func _is_enabled(body: RID, index: int, shape: Collider.Shape) -> bool:
	var first: int = 0 if shape.is_convex else roundi(shape.points.size() / 3.0) >> 1
	var corners: PackedVector3Array = shape.transform * (shape.points if shape.is_convex else shape.points.slice(first * 3, first * 3 + 3))
	var middle: Vector3 = Vector3.ZERO
	for corner: Vector3 in corners:
		middle += corner / corners.size()
	var aside: Vector3 = Vector3.ZERO if shape.is_convex else Plane(corners[0], corners[1], corners[2]).normal * 0.02
	for point: Vector3 in [middle + aside, middle - aside]:
		for hit: Dictionary in _touching(AABB(point, Vector3.ZERO).grow(0.05), 256):
			if hit["rid"] == body and hit["shape"] == index:
				return true
	return false
