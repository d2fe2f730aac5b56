@tool
extends RefCounted
## Gathers each body of a scene beside what it draws. Bodies that are alike are measured once, in their own space.

const LevelReader := preload("../level/level_reader.gd")
const MeshFaces := preload("mesh_faces.gd")
const Triangles := preload("../common/triangles.gd")

## By the meshes, shapes and places that a body has.
var found: Dictionary[Array, Dictionary] = {}
## Meshes and shapes that are not compared.
var left_out: Dictionary[Node, bool] = {}

var _faces: MeshFaces


func _init(faces: MeshFaces) -> void:
	_faces = faces


## Each shape of the body that has an end, with its place in that.
static func shapes_of(body: CollisionObject3D, skipped: Array[Node]) -> Array:
	var shapes: Array = []
	for holder: int in body.get_shape_owners():
		for index: int in 0 if body.is_shape_owner_disabled(holder) or body.shape_owner_get_owner(holder) in skipped else body.shape_owner_get_shape_count(holder):
			if body.shape_owner_get_shape(holder, index) is not WorldBoundaryShape3D:
				shapes.append([body.shape_owner_get_shape(holder, index), body.shape_owner_get_transform(holder)])
	return shapes


## [param to_local] leads from global space to the level's.
func note(body: PhysicsBody3D, title: String, to_local: Transform3D) -> void:
	var drawn: Array[MeshInstance3D] = []
	if body.get_parent() is MeshInstance3D:
		drawn.append(body.get_parent())
	_find_meshes(body, drawn)
	var meshes: Array = []
	var unscaled: Transform3D = body.global_transform.orthonormalized()
	for instance: MeshInstance3D in drawn:
		if instance.mesh != null and instance.is_visible_in_tree() and not left_out.has(instance):
			meshes.append([instance.mesh, _rounded(unscaled.affine_inverse() * instance.global_transform)])
	var shapes: Array = shapes_of(body, body.get_children().filter(func(child: Node) -> bool: return left_out.has(child)))
	if meshes.is_empty() or shapes.is_empty():
		return
	var key: Array = [meshes, shapes, body.is_in_group(&"partly_solid")]
	if not found.has(key):
		found[key] = _likeness_of(title, meshes, shapes, unscaled.affine_inverse() * body.global_transform).merged({"has_crown": key[2]})
	found[key]["copies"].append({"name": str(body.name), "transform": LevelReader.columns_of(to_local * unscaled)})


func _likeness_of(title: String, meshes: Array, shapes: Array, scaling: Transform3D) -> Dictionary:
	var common: Dictionary = {"name": title, "transform": LevelReader.columns_of(Transform3D.IDENTITY)}
	var faces: PackedVector3Array = []
	for mesh: Array in meshes:
		faces.append_array((mesh[1] as Transform3D) * _faces.of(mesh[0]))
	var solids: Array[Dictionary] = []
	for shape: Array in shapes:
		var points: PackedVector3Array = scaling * (shape[1] as Transform3D) * Triangles.of_shape(shape[0])
		solids.append(common.merged({"points": points, "is_convex": false, "no_step": 0, "barrier": "", "role": ""}))
	return common.merged({"points": faces, "solids": solids, "copies": []})


func _find_meshes(node: Node, drawn: Array[MeshInstance3D]) -> void:
	for child: Node in node.get_children():
		if child is MeshInstance3D and not child.get_children().any(func(inner: Node) -> bool: return inner is StaticBody3D):
			drawn.append(child)
		if child is not CollisionObject3D:
			_find_meshes(child, drawn)


func _rounded(place: Transform3D) -> Transform3D:
	return Transform3D(place.basis.x.snappedf(0.0001), place.basis.y.snappedf(0.0001), place.basis.z.snappedf(0.0001), place.origin.snappedf(0.001))
