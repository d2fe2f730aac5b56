@tool
extends RefCounted
## What an island has put in its body, before or after finalizing: a mesh, hulls and a rigid body's mass.
##
## The parts are plain nodes, so a saved scene needs no building.

const Filling := preload("filling.gd")

# On each part: the path from it to its island, and that island's id.
const _MARK: StringName = &"underfoot_island"
# On the mesh: the hash of the whitebox that it was made from, its measures and its warnings.
const _RECORD: StringName = &"underfoot_record"
# On the island. A duplicate has the same, so it only tells whose a part is once the path leads nowhere.
const _ID: StringName = &"_underfoot_island_id"

var body: PhysicsBody3D
## False for a body that finalizing makes, before it has.
var has_body: bool = true
## The mesh is the first.
var parts: Array[Node] = []

# Each is an object, a property and its value.
var _values: Array[Array] = []


static func parts_in(holder: Variant, island: Node) -> Array[Node]:
	var found: Array[Node] = []
	for child: Node in holder.get_children() if is_instance_valid(holder) else []:
		if child.has_meta(_MARK):
			var named: Node = child.get_node_or_null(child.get_meta(_MARK)[0])
			if named == island or (named == null and child.get_meta(_MARK)[1] == island.get_meta(_ID, 0)):
				found.append(child)
	return found


static func mesh_in(holder: Variant, island: Node) -> MeshInstance3D:
	for child: Node in holder.get_children() if is_instance_valid(holder) else []:
		if child.has_meta(_RECORD) and child in parts_in(holder, island):
			return child
	return null


## Empty if there is no finalized mesh.
static func record_of(mesh: MeshInstance3D) -> Dictionary:
	return mesh.get_meta(_RECORD, {}) if mesh != null else {}


## Keeps a scene small. The file is named by the whitebox, so that no other scene's island is replaced.
static func move_mesh_to_file(drawn: MeshInstance3D, island: Node) -> void:
	if drawn == null or drawn.mesh == null or not drawn.mesh.is_built_in() or drawn.owner == null or drawn.owner.owner != null:
		return
	var folder: String = (drawn.owner.scene_file_path.get_base_dir() if drawn.owner.scene_file_path != "" else "res://").path_join("islands")
	var path: String = folder.path_join("%s_%s.res" % [String(island.name).to_snake_case().validate_filename(), (record_of(drawn)["whitebox"] as String).left(8)])
	# If it cannot be written, it stays in the scene.
	if DirAccess.make_dir_recursive_absolute(folder) == OK and ResourceSaver.save(drawn.mesh, path, ResourceSaver.FLAG_COMPRESS) == OK:
		drawn.mesh.take_over_path(path)
		# Until the editor knows of the file, a game warns of its UID. Its update_file does not find a new folder.
		Engine.get_singleton(&"EditorInterface").get_resource_filesystem().scan.call_deferred()


## The filling for a builder's result. The mesh keeps its node, with all that has been set on it or put under it.
## [param place] takes the whitebox's space to the body's.
static func make(built: Dictionary, whitebox: String, island: Node, into: PhysicsBody3D, place: Transform3D) -> Filling:
	var filling: Filling = Filling.new()
	filling.body = into
	var drawn: MeshInstance3D = mesh_in(into, island)
	if drawn == null:
		drawn = MeshInstance3D.new()
		drawn.name = "IslandMesh"
		drawn.material_override = island.material if island.material != null else UnderfootIslandMaterial.new()
	var record: Dictionary = {
		"whitebox": whitebox.sha256_text(),
		"measures": {"volume_m3": built["volume_m3"], "mass_kg": built["mass_kg"], "centre_of_mass": built["centre_of_mass"]},
		"warnings": (built["warnings"] as Array).map(func(warning: Dictionary) -> String: return warning["message"]),
	}
	filling.parts = [drawn]
	filling._values = [[drawn, &"mesh", built["mesh"]], [drawn, &"transform", place], [drawn, "metadata/" + _RECORD, record]]
	for shape: ConvexPolygonShape3D in built["shapes"]:
		filling.parts.append(_make_hull(shape, place, filling.parts.size()))
	if into is RigidBody3D:
		filling._add_mass(record, place)
	return filling


## What is in the body now, as far as this filling would change it.
func make_undo(island: Node) -> Filling:
	var undo: Filling = Filling.new()
	undo.body = body
	undo.has_body = body.get_parent() != null
	undo.parts = parts_in(body, island)
	for value: Array in _values:
		undo._values.append([value[0], value[1], value[0].get(value[1])])
	return undo


## Takes the island's other parts out of the body, without freeing them, and puts these in.
func apply(island: Node) -> void:
	# In a physics space, a body is rebuilt for each shape that comes or goes.
	var space: RID = PhysicsServer3D.body_get_space(body.get_rid())
	PhysicsServer3D.body_set_space(body.get_rid(), RID())
	for part: Node in parts_in(body, island):
		if part not in parts:
			body.remove_child(part)
	if not island.has_meta(_ID):
		island.set_meta(_ID, ResourceUID.create_id())
	for part: Node in parts:
		if part.get_parent() == null:
			body.add_child(part, true)
			part.owner = body.owner if body.owner != null else body
		part.set_meta(_MARK, [part.get_path_to(island), island.get_meta(_ID)])
	PhysicsServer3D.body_set_space(body.get_rid(), space)
	for value: Array in _values:
		# Godot refuses a centre of mass while it works that out itself.
		if value[1] != &"center_of_mass" or body.get(&"center_of_mass_mode") == RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM:
			value[0].set(value[1], value[2])


static func _make_hull(shape: ConvexPolygonShape3D, place: Transform3D, number: int) -> CollisionShape3D:
	var hull: CollisionShape3D = CollisionShape3D.new()
	hull.name = "IslandHull%d" % number
	hull.shape = shape
	hull.transform = place
	# It collides all the same, and the editor's view is spared hundreds of wireframes.
	hull.visible = false
	return hull


# With that of any other island in the body.
func _add_mass(record: Dictionary, place: Transform3D) -> void:
	var islands: Array[Array] = [[record["measures"], place]]
	for node: Node in body.get_children():
		if node.has_meta(_RECORD) and node != parts[0]:
			islands.append([node.get_meta(_RECORD)["measures"], (node as Node3D).transform])
	var mass: float = 0.0
	var moment: Vector3 = Vector3.ZERO
	for entry: Array in islands:
		mass += entry[0]["mass_kg"]
		moment += entry[1] * entry[0]["centre_of_mass"] * entry[0]["mass_kg"]
	_values.append([body, &"mass", mass])
	_values.append([body, &"center_of_mass_mode", RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM])
	_values.append([body, &"center_of_mass", moment / mass])
