@tool
extends RefCounted
## The triangles of shapes and nodes, three corners each.


## Of the node's meshes or, if it has none, its colliders, with those of its descendants. A mesh that is hidden within
## the node does not count. They are in the node's own space less its scale, so still in metres.
static func of_surface(node: Node3D) -> PackedVector3Array:
	var drawn: PackedVector3Array = []
	var solid: PackedVector3Array = []
	_gather(node, unscaling(node).affine_inverse(), true, drawn, solid)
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
	if shape is HeightMapShape3D:
		return of_heights((shape as HeightMapShape3D).map_data, (shape as HeightMapShape3D).map_width)
	return _faces_in(UnderfootNativeTools.new().hull_faces(corners_of(shape)))


## As a [HeightMapShape3D] has them, less its holes.
static func of_heights(heights: PackedFloat32Array, columns: int) -> PackedVector3Array:
	return _faces_in(UnderfootNativeTools.new().heightfield_faces(heights, columns))


## Each collision shape of each cell, as the [Shape3D] and its place in the map.
static func shapes_of_cells(grid: GridMap) -> Array[Array]:
	var placed: Array[Array] = []
	var shapes: Dictionary[int, Array] = {}
	for item: int in grid.mesh_library.get_item_list() if grid.mesh_library != null else PackedInt32Array():
		shapes[item] = grid.mesh_library.get_item_shapes(item)
	var cells: Array[Vector3i] = grid.get_used_cells()
	cells.sort()
	for cell: Vector3i in cells:
		var place: Transform3D = Transform3D(grid.get_cell_item_basis(cell) * grid.cell_scale, grid.map_to_local(cell))
		var pairs: Array = shapes.get(grid.get_cell_item(cell), [])
		for index: int in range(0, pairs.size(), 2):
			if pairs[index] != null:
				placed.append([pairs[index], place * (pairs[index + 1] as Transform3D)])
	return placed


## Of a [MeshInstance3D], a root CSG shape, or one instance of a [MultiMeshInstance3D].
static func of_drawn(drawn: GeometryInstance3D) -> PackedVector3Array:
	if drawn is CSGShape3D:
		return of_csg(drawn)
	var holder: Object = drawn
	if drawn is MultiMeshInstance3D:
		holder = (drawn as MultiMeshInstance3D).multimesh
	var mesh: Mesh = holder.get(&"mesh") as Mesh if holder != null else null
	return of_mesh(mesh) if mesh != null else PackedVector3Array()


## Where in its own space the node draws [method of_drawn].
static func copies_of(drawn: GeometryInstance3D) -> Array[Transform3D]:
	if drawn is not MultiMeshInstance3D:
		return [Transform3D.IDENTITY]
	var multimesh: MultiMesh = (drawn as MultiMeshInstance3D).multimesh
	# With no window, the buffer is all that reads back.
	var buffer: PackedFloat32Array = multimesh.buffer
	var stride: int = 12 + 4 * (int(multimesh.use_colors) + int(multimesh.use_custom_data))
	var count: int = multimesh.instance_count if multimesh.visible_instance_count < 0 else multimesh.visible_instance_count
	var copies: Array[Transform3D] = []
	if multimesh.transform_format != MultiMesh.TRANSFORM_3D or buffer.size() < count * stride:
		push_warning("Underfoot: ", drawn.name, ": the instances cannot be read; set the MultiMesh's buffer, with 3D transforms")
		return copies
	for first: int in range(0, count * stride, stride):
		var columns: Array[Vector3] = []
		for column: int in 4:
			columns.append(Vector3(buffer[first + column], buffer[first + 4 + column], buffer[first + 8 + column]))
		# Games hide an instance by scaling it to nothing.
		if Basis(columns[0], columns[1], columns[2]).determinant() != 0.0:
			copies.append(Transform3D(columns[0], columns[1], columns[2], columns[3]))
	return copies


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
	if not shape.is_root_shape():
		return []
	# Godot takes in a change only at the end of the frame.
	shape.call(&"_update_shape")
	var meshes: Array = shape.get_meshes()
	return PackedVector3Array() if meshes.is_empty() else of_mesh(meshes[1])


static func _faces_in(made: Dictionary) -> PackedVector3Array:
	if made.has("error"):
		push_warning("Underfoot: ", made["error"])
	return made.get("faces", PackedVector3Array())


static func _add_ring(corners: PackedVector3Array, count: int, radius: float, height: float) -> void:
	for corner: int in count:
		var around: Vector2 = Vector2.from_angle(TAU * corner / count) * radius
		corners.append(Vector3(around.x, height, around.y))


static func _gather(node: Node3D, place: Transform3D, is_shown: bool, drawn: PackedVector3Array, solid: PackedVector3Array) -> void:
	# An island's CSG nodes are only its plan. Its body, if that is under it, holds the mesh.
	var is_island: bool = node.has_method(&"get_whitebox")
	if (node is MeshInstance3D or node is CSGShape3D) and is_shown:
		drawn.append_array(place * of_drawn(node))
	elif node is CSGShape3D and (node as CSGShape3D).use_collision:
		solid.append_array(place * of_csg(node))
	elif node is CollisionShape3D and (node as CollisionShape3D).shape != null and not (node as CollisionShape3D).disabled:
		solid.append_array(place * of_shape((node as CollisionShape3D).shape))
	elif node is GridMap:
		var faces: Dictionary[Shape3D, PackedVector3Array] = {}
		for placed: Array in shapes_of_cells(node):
			if not faces.has(placed[0]):
				faces[placed[0]] = of_shape(placed[0])
			solid.append_array(place * (placed[1] as Transform3D) * faces[placed[0]])
	for child: Node in node.get_children():
		# What walks or rolls on the ground is not ground.
		var moves_apart: bool = child is CharacterBody3D or child is RigidBody3D or child is Area3D
		if child is Node3D and not moves_apart and (child is StaticBody3D or not is_island):
			_gather(child, place * (child as Node3D).transform, is_shown and (child as Node3D).visible, drawn, solid)
