@tool
extends RefCounted
## The triangles of shapes and nodes, three corners each.


## Of the node's meshes or, if it has none, its colliders, with those of its descendants. They are in
## the node's own space less its scale, so still in metres.
static func of_surface(node: Node3D) -> PackedVector3Array:
	var drawn: PackedVector3Array = []
	var solid: PackedVector3Array = []
	_gather(node, unscaling(node).affine_inverse(), drawn, solid)
	return solid if drawn.is_empty() else drawn


## The transform under which a child of [param node] has no scale.
static func unscaling(node: Node3D) -> Transform3D:
	var basis: Basis = node.global_basis if node.is_inside_tree() else node.basis
	if is_zero_approx(basis.determinant()):
		return Transform3D.IDENTITY
	# Rounded, so that the way a surface happens to be turned cannot change its ground.
	return Transform3D(Basis.from_scale(Vector3.ONE / basis.get_scale().snappedf(0.0001)))


static func of_shape(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	var made: Dictionary
	if shape is HeightMapShape3D:
		var field: HeightMapShape3D = shape
		made = UnderfootNativeTools.new().heightfield_faces(field.map_data, field.map_width)
	else:
		made = UnderfootNativeTools.new().hull_faces(corners_of(shape))
	if made.has("error"):
		push_warning("Underfoot: ", made["error"])
	return made.get("faces", PackedVector3Array())


## Points whose convex hull is the shape, or lies just inside a round one. None if it is not convex.
static func corners_of(shape: Shape3D) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	if shape is ConvexPolygonShape3D:
		corners = (shape as ConvexPolygonShape3D).points
	elif shape is BoxShape3D:
		var size: Vector3 = (shape as BoxShape3D).size
		for corner: int in 8:
			corners.append(AABB(-size / 2.0, size).get_endpoint(corner))
	elif shape is WorldBoundaryShape3D:
		var plane: Plane = (shape as WorldBoundaryShape3D).plane
		var onto: Transform3D = Transform3D(Basis(Quaternion(Vector3.UP, plane.normal)), plane.get_center())
		for corner: int in 8:
			corners.append(onto * AABB(Vector3(-1e5, -1e3, -1e5), Vector3(2e5, 1e3, 2e5)).get_endpoint(corner))
	elif shape is CylinderShape3D:
		for side: float in [-0.5, 0.5]:
			_add_ring(corners, 16, shape.get(&"radius"), side * shape.get(&"height"))
	elif shape is SphereShape3D or shape is CapsuleShape3D:
		var radius: float = shape.get(&"radius")
		var half_shaft: float = shape.get(&"height") / 2.0 - radius if shape is CapsuleShape3D else 0.0
		for side: float in [-1.0, 1.0]:
			corners.append(Vector3.UP * side * (half_shaft + radius))
			for latitude: float in [0.0, PI / 6.0, PI / 3.0]:
				_add_ring(corners, 12, radius * cos(latitude), side * (half_shaft + radius * sin(latitude)))
	return corners


## Mesh.get_faces rounds to a tenth of a millimetre and keeps a search tree, so it is not used.
static func of_mesh(mesh: Mesh) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for surface: int in mesh.get_surface_count():
		if mesh is ArrayMesh and (mesh as ArrayMesh).surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays: Array = mesh.surface_get_arrays(surface)
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		if arrays[Mesh.ARRAY_INDEX] == null:
			faces.append_array(vertices)
			continue
		for index: int in arrays[Mesh.ARRAY_INDEX] as PackedInt32Array:
			faces.append(vertices[index])
	return faces


## None unless it is the root of its shapes.
static func of_csg(shape: CSGShape3D) -> PackedVector3Array:
	# Godot builds a shape only at the end of the frame in which it enters the tree.
	if shape.get_meshes().is_empty() and shape.has_method(&"_update_shape"):
		shape.call(&"_update_shape")
	var meshes: Array = shape.get_meshes()
	return PackedVector3Array() if meshes.is_empty() else of_mesh(meshes[1])


static func _add_ring(corners: PackedVector3Array, count: int, radius: float, height: float) -> void:
	for corner: int in count:
		var around: Vector2 = Vector2.from_angle(TAU * corner / count) * radius
		corners.append(Vector3(around.x, height, around.y))


static func _gather(node: Node3D, place: Transform3D, drawn: PackedVector3Array, solid: PackedVector3Array) -> void:
	if node.has_method(&"get_whitebox"):
		# An island's CSG nodes are only its plan. Its body, if that is under it, holds the mesh.
		for child: Node in node.get_children():
			if child is StaticBody3D:
				_gather(child, place * (child as Node3D).transform, drawn, solid)
		return
	if node is MeshInstance3D and (node as MeshInstance3D).mesh != null:
		drawn.append_array(place * of_mesh((node as MeshInstance3D).mesh))
	elif node is CollisionShape3D and (node as CollisionShape3D).shape != null:
		solid.append_array(place * of_shape((node as CollisionShape3D).shape))
	elif node is CSGShape3D:
		drawn.append_array(place * of_csg(node))
	for child: Node in node.get_children():
		# What walks or rolls on the ground is not ground.
		var moves_apart: bool = child is CharacterBody3D or child is RigidBody3D or child is Area3D
		if child is Node3D and not moves_apart:
			_gather(child, place * (child as Node3D).transform, drawn, solid)
