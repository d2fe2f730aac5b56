@tool
extends "../level/level_reader.gd"
## Reads a scene with its marks, and with each body beside what it draws.

const _MARK_GROUPS: Dictionary[StringName, String] = {
	&"player_start": "start", &"spawn": "point", &"item": "point", &"reachable": "point", &"goal": "goal",
}

## By the meshes, shapes and places that a body has.
var _likenesses: Dictionary[Array, Dictionary] = {}
var _root: Node
var _holders_of_solids: Dictionary[Node, bool] = {}


## The profiles of the first [UnderfootNavigation] in the scene that has any.
static func profiles_in(node: Node) -> Array[UnderfootAgentProfile]:
	var profiles: Array[UnderfootAgentProfile] = []
	if node is UnderfootNavigation:
		profiles.assign((node as UnderfootNavigation).profiles.filter(is_instance_valid))
	for child: Node in node.get_children():
		if profiles.is_empty():
			profiles = profiles_in(child)
	return profiles


func read_scene(root: Node) -> void:
	_root = root
	found.merge({"marks": [], "player": null})
	read(root)
	_read_marks(root)
	found["likenesses"] = _likenesses.values()


## [param points] are in global space.
func add_mark(kind: String, mark_name: String, points: PackedVector3Array, hangs: bool = false) -> void:
	found["marks"].append(_entry(mark_name, Transform3D.IDENTITY, points).merged({"kind": kind, "hangs": hangs}))


func _add_collider(collider: Collider) -> void:
	super(collider)
	if collider.node is PhysicsBody3D and collider.node.get_parent() is not UnderfootIsland and collider.layer & _mask != 0:
		_add_likeness(collider.node)


# An audit does not know where a platform goes, so it counts as an open door.
func _carries_its_own(_collider: Collider) -> bool:
	return false


# Names alone repeat, and one that is accepted would hide its namesakes.
func _title_of(node: Node) -> String:
	return str(_root.get_path_to(node)) if _root.is_ancestor_of(node) else str(node.name)


func _barrier_of(node: Node) -> String:
	var above: Node = node
	while above != null and not _holders_of_solids.has(above):
		_holders_of_solids[above] = true
		above = above.get_parent()
	return super(node)


# An audit measures the level once for all its agents.
func _no_step_of(node: Node, layer: int) -> int:
	return ALL_PROFILES if super(node, layer) != 0 else 0


func _read_marks(node: Node) -> void:
	if node is Node3D:
		for group: StringName in _MARK_GROUPS:
			if node.is_in_group(group):
				var falls: bool = group in [&"player_start", &"spawn"] or node is CharacterBody3D or node is RigidBody3D and not (node as RigidBody3D).freeze
				add_mark(_MARK_GROUPS[group], _title_of(node), [(node as Node3D).global_position], not falls)
		# A CSG shape in another is part of that one's solid.
		var is_part: bool = node is CSGShape3D and not (node as CSGShape3D).is_root_shape() or node is CollisionShape3D
		if node.is_in_group(&"barrier") and not _holders_of_solids.has(node) and not is_part:
			add_mark("ghost", _title_of(node), [(node as Node3D).global_position])
		if found["player"] == null and (node.is_in_group(&"player") or node.name.nocasecmp_to("player") == 0):
			found["player"] = _entry(node.name, (node as Node3D).global_transform, [Vector3.ZERO])
	for child: Node in node.get_children():
		_read_marks(child)


# Bodies that are alike are measured once, in their own space.
func _add_likeness(body: PhysicsBody3D) -> void:
	var drawn: Array[MeshInstance3D] = []
	if body.get_parent() is MeshInstance3D:
		drawn.append(body.get_parent())
	_find_meshes(body, drawn)
	var meshes: Array = []
	var unscaled: Transform3D = body.global_transform.orthonormalized()
	for instance: MeshInstance3D in drawn:
		if instance.mesh != null and instance.is_visible_in_tree():
			meshes.append([instance.mesh, _rounded(unscaled.affine_inverse() * instance.global_transform)])
	var shapes: Array = _shapes_of(body)
	if meshes.is_empty() or shapes.is_empty():
		return
	var key: Array = [meshes, shapes, body.is_in_group(&"partly_solid")]
	if not _likenesses.has(key):
		_likenesses[key] = _likeness_of(body, meshes, shapes, unscaled.affine_inverse() * body.global_transform)
	_likenesses[key]["copies"].append({"name": str(body.name), "transform": columns_of(_to_local * unscaled)})


func _likeness_of(body: PhysicsBody3D, meshes: Array, shapes: Array, scaling: Transform3D) -> Dictionary:
	var named: Node = body.get_parent() if body.get_parent() is MeshInstance3D else body
	var common: Dictionary = {"name": _title_of(named), "transform": columns_of(Transform3D.IDENTITY)}
	var faces: PackedVector3Array = []
	for mesh: Array in meshes:
		faces.append_array((mesh[1] as Transform3D) * Triangles.of_mesh(mesh[0]))
	var solids: Array[Dictionary] = []
	for shape: Array in shapes:
		var points: PackedVector3Array = scaling * (shape[1] as Transform3D) * Triangles.of_shape(shape[0])
		solids.append(common.merged({"points": points, "is_convex": false, "no_step": 0, "barrier": "", "role": ""}))
	return common.merged({"points": faces, "solids": solids, "copies": [], "has_crown": body.is_in_group(&"partly_solid")})


func _find_meshes(node: Node, drawn: Array[MeshInstance3D]) -> void:
	for child: Node in node.get_children():
		if child is MeshInstance3D and not child.get_children().any(func(inner: Node) -> bool: return inner is StaticBody3D):
			drawn.append(child)
		if child is not CollisionObject3D:
			_find_meshes(child, drawn)


# Each shape that has an end, with its place in the body.
func _shapes_of(body: CollisionObject3D) -> Array:
	var shapes: Array = []
	for holder: int in body.get_shape_owners():
		for index: int in 0 if body.is_shape_owner_disabled(holder) else body.shape_owner_get_shape_count(holder):
			if body.shape_owner_get_shape(holder, index) is not WorldBoundaryShape3D:
				shapes.append([body.shape_owner_get_shape(holder, index), body.shape_owner_get_transform(holder)])
	return shapes


func _rounded(place: Transform3D) -> Transform3D:
	return Transform3D(place.basis.x.snappedf(0.0001), place.basis.y.snappedf(0.0001), place.basis.z.snappedf(0.0001), place.origin.snappedf(0.001))
