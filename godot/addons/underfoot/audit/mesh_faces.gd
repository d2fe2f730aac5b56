@tool
extends RefCounted
## Keeps the triangles of meshes from one audit to the next, until they change.

const Triangles := preload("../common/triangles.gd")

## By the instance id of their mesh.
var _faces: Dictionary[int, PackedVector3Array] = {}


func of(mesh: Mesh) -> PackedVector3Array:
	var id: int = mesh.get_instance_id()
	if not _faces.has(id):
		# A primitive mesh says that it has changed as it is first read.
		_faces[id] = Triangles.of_mesh(mesh)
		mesh.changed.connect(_forget.bind(id), CONNECT_ONE_SHOT)
	return _faces[id]


func _forget(id: int) -> void:
	_faces.erase(id)
