@tool
extends RefCounted
## One thing that physics has standing in a level: a body that does not move by itself, a [GridMap] or a CSG shape.

const Collider := preload("collider.gd")
const Triangles := preload("../common/triangles.gd")

## Null for a body that a script made on the server and gave to no node.
var node: Node
var layer: int
var shapes: Array[Shape] = []


class Shape:
	extends RefCounted
	## Its own node, or else the collider's.
	var node: Node
	## From its points to global space.
	var transform: Transform3D
	## The corners of a convex shape, or else three for each triangle.
	var points: PackedVector3Array
	var is_convex: bool


func _init(holder: Node, physics_layer: int) -> void:
	node = holder
	layer = physics_layer


## Whether physics or a script moves the node as it will. Neither it nor anything under it is part of a level.
static func is_loose(body: Node) -> bool:
	if body is RigidBody3D:
		return PhysicsServer3D.body_get_mode((body as RigidBody3D).get_rid()) >= PhysicsServer3D.BODY_MODE_RIGID
	return body is CharacterBody3D or body is PhysicalBone3D or body is SoftBody3D


## The nearest [code]nav_role[/code] at or above the node, in lower case.
static func role_of(holder: Node) -> String:
	while holder != null and not holder.has_meta(&"nav_role"):
		holder = holder.get_parent()
	return str(holder.get_meta(&"nav_role")).to_lower() if holder != null else ""


static func is_within_group(holder: Node, group: StringName) -> bool:
	while holder != null and not holder.is_in_group(group):
		holder = holder.get_parent()
	return holder != null


## Whether Godot takes the bodies under the node out of physics, as it does when their process mode is disabled.
static func is_disabled(holder: Node) -> bool:
	while holder != null and holder.process_mode == Node.PROCESS_MODE_INHERIT:
		holder = holder.get_parent()
	return holder != null and holder.process_mode == Node.PROCESS_MODE_DISABLED


## What the node has in the physics [param space], or null. [param known] keeps each [Shape3D]'s points for the next call.
static func of(holder: Node, space: RID, known: Dictionary[Shape3D, Shape]) -> Collider:
	if holder is PhysicsBody3D and PhysicsServer3D.body_get_space((holder as PhysicsBody3D).get_rid()) == space:
		return of_shape_owners(holder, known)
	if holder is not GridMap and holder is not CSGShape3D or (holder as Node3D).get_world_3d().space != space:
		return null
	var collider: Collider = Collider.new(holder, holder.get(&"collision_layer"))
	if holder is GridMap:
		for placed: Array in Triangles.shapes_of_cells(holder):
			collider.add_shape(holder, (holder as GridMap).global_transform * (placed[1] as Transform3D), placed[0], known)
	elif (holder as CSGShape3D).is_root_shape() and (holder as CSGShape3D).use_collision:
		collider.add_points(holder, (holder as Node3D).global_transform, Triangles.of_csg(holder), false)
	return collider if not collider.shapes.is_empty() else null


## The enabled shapes of a body or an area.
static func of_shape_owners(object: CollisionObject3D, known: Dictionary[Shape3D, Shape]) -> Collider:
	var collider: Collider = Collider.new(object, object.collision_layer)
	for id: int in object.get_shape_owners():
		var own: Node = object.shape_owner_get_owner(id) as Node
		var place: Transform3D = object.global_transform * object.shape_owner_get_transform(id)
		for index: int in 0 if object.is_shape_owner_disabled(id) else object.shape_owner_get_shape_count(id):
			collider.add_shape(own if own != null else object, place, object.shape_owner_get_shape(id, index), known)
	return collider


func add_shape(own: Node, place: Transform3D, shape: Shape3D, known: Dictionary[Shape3D, Shape]) -> void:
	if not known.has(shape):
		known[shape] = Shape.new()
		known[shape].points = Triangles.corners_of(shape)
		known[shape].is_convex = not known[shape].points.is_empty()
		if not known[shape].is_convex:
			known[shape].points = Triangles.of_shape(shape)
	add_points(own, place, known[shape].points, known[shape].is_convex)


func add_points(own: Node, place: Transform3D, points: PackedVector3Array, is_convex: bool) -> void:
	if points.is_empty():
		return
	var shape: Shape = Shape.new()
	shape.node = own
	shape.transform = place
	shape.points = points
	shape.is_convex = is_convex
	shapes.append(shape)
