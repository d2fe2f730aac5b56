@tool
extends RefCounted
## The nodes that a finalized island puts in its body. They are plain nodes, so a saved scene needs no building.

# On each part: the path from it to its island.
const _MARK: StringName = &"underfoot_island"
# On the mesh: the hash of the whitebox that it was made from, and its volume, mass and centre of mass.
const _RECORD: StringName = &"underfoot_record"


## The parts in [param body] that belong to [param island]. The mesh is the first.
static func parts_in(body: Node, island: Node) -> Array[Node]:
	var parts: Array[Node] = []
	for child: Node in body.get_children() if is_instance_valid(body) else []:
		if not child.has_meta(_MARK):
			continue
		# An island that has been renamed or moved still owns what it made.
		var named: Node = child.get_node_or_null(child.get_meta(_MARK))
		if named == island or named == null:
			parts.append(child)
	return parts


static func mesh_in(body: Node, island: Node) -> MeshInstance3D:
	for part: Node in parts_in(body, island):
		if part is MeshInstance3D:
			return part
	return null


## Empty if there is no finalized mesh.
static func record_of(mesh: MeshInstance3D) -> Dictionary:
	return mesh.get_meta(_RECORD, {}) if mesh != null else {}


## New parts for a builder's result. [param place] takes the whitebox's space to the body's.
static func make(built: Dictionary, whitebox: String, place: Transform3D, material: Material) -> Array[Node]:
	var drawn: MeshInstance3D = MeshInstance3D.new()
	drawn.name = "IslandMesh"
	drawn.mesh = built["mesh"]
	drawn.material_override = material
	drawn.set_meta(_RECORD, {
		"whitebox": whitebox.sha256_text(), "volume_m3": built["volume_m3"], "mass_kg": built["mass_kg"],
		"centre_of_mass": built["centre_of_mass"],
	})
	var parts: Array[Node] = [drawn]
	for points: PackedVector3Array in built["hulls"]:
		var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		# Jolt rounds a hull's edges by its margin, which would open a groove along each seam.
		shape.margin = 0.005
		shape.points = points
		var hull: CollisionShape3D = CollisionShape3D.new()
		hull.name = "IslandHull%d" % parts.size()
		hull.shape = shape
		# It collides all the same, and the editor's view is spared hundreds of wireframes.
		hull.visible = false
		parts.append(hull)
	for part: Node3D in parts:
		part.transform = place
	return parts


## Takes the island's parts out of [param body], without freeing them, and puts [param parts] in.
static func swap(body: PhysicsBody3D, island: Node, parts: Array[Node]) -> void:
	# In a physics space, a body is rebuilt for each shape that comes or goes.
	var space: RID = PhysicsServer3D.body_get_space(body.get_rid())
	PhysicsServer3D.body_set_space(body.get_rid(), RID())
	for part: Node in parts_in(body, island):
		body.remove_child(part)
	for part: Node in parts:
		body.add_child(part, true)
		part.set_meta(_MARK, part.get_path_to(island))
		part.owner = body.owner if body.owner != null or body.scene_file_path == "" else body
		if Engine.is_editor_hint() and body == body.get_tree().edited_scene_root:
			part.owner = body
	PhysicsServer3D.body_set_space(body.get_rid(), space)


## A rigid body's properties with [param parts] in place of the island's present ones, beside any other island's.
static func mass_properties(body: RigidBody3D, island: Node, parts: Array[Node]) -> Dictionary[StringName, Variant]:
	var leaving: Array[Node] = parts_in(body, island)
	var mass: float = 0.0
	var moment: Vector3 = Vector3.ZERO
	for node: Node in body.get_children() + parts:
		if node.has_meta(_RECORD) and node not in leaving:
			var record: Dictionary = node.get_meta(_RECORD)
			mass += record["mass_kg"]
			moment += (node as Node3D).transform * (record["centre_of_mass"] as Vector3) * record["mass_kg"]
	return {&"mass": mass, &"center_of_mass_mode": RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM, &"center_of_mass": moment / mass}
