@tool
extends RefCounted
## Gathers what navigation is built from out of a scene, as plain data that a worker can read.

const Triangles := preload("../common/triangles.gd")

var found: Dictionary = {"solids": [], "props": [], "gates": [], "links": [], "maps": [], "keep_outside": false}

var _to_local: Transform3D
var _mask: int
var _no_step_groups: Array[StringName] = [&"no_step"]
var _no_step_layers: int = 0


func _init(space: Transform3D, mask: int, profiles: Array[UnderfootAgentProfile]) -> void:
	_to_local = space.affine_inverse()
	_mask = mask
	for profile: UnderfootAgentProfile in profiles:
		_no_step_groups.append_array(profile.no_step_groups)
		_no_step_layers |= profile.no_step_layers


## [param role] is the nearest nav_role above. Meshes that [param show_a_solid] are no props.
func gather(node: Node, role: String = "", show_a_solid: bool = false) -> void:
	if node is CharacterBody3D or node is RigidBody3D or node is UnderfootScatter or node is Viewport and node != node.get_tree().root:
		return
	if node.has_meta(&"nav_role"):
		role = str(node.get_meta(&"nav_role"))
	if node is UnderfootMap:
		var map: UnderfootMap = node
		if not map.map_file.is_empty():
			add_map(map.get_source(), map.global_transform, _barrier_of(map))
	elif node is UnderfootLink:
		_add_link(node)
	elif node is CSGShape3D:
		_add_csg(node, role)
	elif node is StaticBody3D:
		_add_body(node, role)
		show_a_solid = true
	elif node is MeshInstance3D and not show_a_solid:
		_add_prop(node, role)
	for child: Node in node.get_children():
		# An island's CSG nodes are only its plan.
		if not (node is UnderfootIsland and child is not StaticBody3D):
			gather(child, role, show_a_solid)


func add_map(source: Dictionary, place: Transform3D, barrier: String = "") -> void:
	found["maps"].append(source.merged({"name": source["file"], "transform": _columns_of(place), "barrier": barrier}))


# What findings call the node.
func _title_of(node: Node) -> String:
	return node.name


# Empty if the node is no part of one.
func _barrier_of(node: Node) -> String:
	while node != null and not node.is_in_group(&"barrier"):
		node = node.get_parent()
	return "" if node == null else _title_of(node)


func _columns_of(global: Transform3D) -> PackedVector3Array:
	var place: Transform3D = _to_local * global
	return [place.basis.x, place.basis.y, place.basis.z, place.origin]


func _entry(node: Node3D, points: PackedVector3Array, inner: Transform3D = Transform3D.IDENTITY) -> Dictionary:
	return {"name": str(node.name), "transform": _columns_of(node.global_transform * inner), "points": points}


func _add_link(link: UnderfootLink) -> void:
	var is_one_way: bool = link.kind in [UnderfootLink.Kind.JUMP_PAD, UnderfootLink.Kind.TELEPORTER]
	var gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var entry: Dictionary = _entry(link, [Vector3.ZERO, link.end, link.velocity])
	found["links"].append(entry.merged({"kind": link.kind, "two_way": link.two_way and not is_one_way, "gravity": gravity}))


func _add_csg(shape: CSGShape3D, role: String) -> void:
	if shape.is_root_shape() and (shape.collision_layer & _mask) != 0 and (shape.use_collision or shape.is_visible_in_tree()):
		_add_solids(shape, [_entry(shape, Triangles.of_csg(shape)).merged({"is_convex": false})], role)


func _add_body(body: StaticBody3D, role: String) -> void:
	if (body.collision_layer & _mask) == 0:
		return
	var entries: Array[Dictionary] = []
	for shapes: int in body.get_shape_owners():
		for index: int in 0 if body.is_shape_owner_disabled(shapes) else body.shape_owner_get_shape_count(shapes):
			var shape: Shape3D = body.shape_owner_get_shape(shapes, index)
			var corners: PackedVector3Array = Triangles.corners_of(shape)
			var points: PackedVector3Array = Triangles.of_shape(shape) if corners.is_empty() else corners
			entries.append(_entry(body, points, body.shape_owner_get_transform(shapes)).merged({"is_convex": not corners.is_empty()}))
	_add_solids(body, entries, role)


func _add_solids(node: Node3D, entries: Array[Dictionary], role: String) -> void:
	var barrier: String = "" if entries.is_empty() else _barrier_of(node)
	var moves: bool = node is AnimatableBody3D and role.is_empty() and node.get_parent() is not UnderfootIsland
	if moves or node.is_in_group(&"nav_door"):
		found["gates"].append({"name": str(node.name), "leaves": entries})
		return
	var no_step: bool = (node.get(&"collision_layer") & _no_step_layers) != 0 or _no_step_groups.any(node.is_in_group)
	for entry: Dictionary in entries:
		found["solids"].append(entry.merged({"no_step": no_step, "role": role, "barrier": barrier}))


func _add_prop(drawn: MeshInstance3D, role: String) -> void:
	var has_body: bool = drawn.get_children().any(func(child: Node) -> bool: return child is StaticBody3D)
	if drawn.mesh != null and drawn.is_visible_in_tree() and not has_body:
		var faces: PackedVector3Array = PackedVector3Array() if role.is_empty() else Triangles.of_mesh(drawn.mesh)
		found["props"].append(_entry(drawn, faces).merged({"role": role}))
