@tool
extends Node3D
## One chunk of an [UnderfootVoxels]: its meshes, its body and its debug lines.

const Palette := preload("palette.gd")

## Null while nothing in it collides.
var body: StaticBody3D

var _looks: Array[Node] = []
var _lines: MeshInstance3D
var _solids_key: int = 0
## The shape and the place of each solid.
var _shapes: Array[Shape3D] = []
var _places: PackedVector3Array = []


func is_empty() -> bool:
	return _looks.is_empty() and _shapes.is_empty()


func set_looks(built: Dictionary, palette: Palette) -> void:
	for look: Node in _looks:
		look.free()
	_looks = []
	var surfaces: Dictionary[Material, Variant] = {palette.plain: built["plain"]}
	for id: int in built["textured"]:
		surfaces[palette.textured[id]] = built["textured"][id]
	_add_mesh(surfaces, GeometryInstance3D.SHADOW_CASTING_SETTING_ON)
	_add_mesh({palette.liquid: built["liquid"]}, GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)
	for id: int in built["instances"]:
		var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		instance.multimesh.mesh = palette.meshes.get(id)
		instance.multimesh.instance_count = roundi(built["instances"][id].size() / 12.0)
		instance.multimesh.buffer = built["instances"][id]
		_looks.append(instance)
		add_child(instance)


## [param made] is an empty body to fill, which is freed if it is not needed.
func set_solids(built: Dictionary, palette: Palette, made: StaticBody3D) -> void:
	if built["solids_key"] == _solids_key:
		made.free()
		return
	_solids_key = built["solids_key"]
	var distinct: Array[Shape3D] = []
	for index: int in built["shapes"].size():
		distinct.append(palette.shape(built["shape_keys"][index], built["shapes"][index]))
	_shapes = []
	for index: int in built["shape_of"] as PackedInt32Array:
		_shapes.append(distinct[index])
	_places = built["places"]
	if body != null:
		# A script may hold it as the collider of this frame's hit.
		remove_child(body)
		body.queue_free()
		body = null
	if _shapes.is_empty():
		made.free()
		return
	# A body in the world would be updated for each shape, so it is filled first.
	for index: int in _shapes.size():
		var holder: int = made.create_shape_owner(made)
		made.shape_owner_set_transform(holder, Transform3D(Basis.IDENTITY, _places[index]))
		made.shape_owner_add_shape(holder, _shapes[index])
	body = made
	add_child(body)


func show_lines(are_shown: bool, palette: Palette) -> void:
	if _lines != null:
		_lines.free()
		_lines = null
	if not are_shown or _shapes.is_empty():
		return
	var edges: Dictionary[Shape3D, PackedVector3Array] = {}
	var ends: PackedVector3Array = []
	for index: int in _shapes.size():
		if not edges.has(_shapes[index]):
			edges[_shapes[index]] = _shapes[index].get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		ends.append_array(Transform3D(Basis.IDENTITY, _places[index]) * edges[_shapes[index]])
	var arrays: Array = [ends]
	arrays.resize(Mesh.ARRAY_MAX)
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	mesh.surface_set_material(0, palette.lines)
	_lines = _instance_of(mesh, GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)


func _add_mesh(surfaces: Dictionary[Material, Variant], shadow: GeometryInstance3D.ShadowCastingSetting) -> void:
	var mesh: ArrayMesh = null
	for material: Material in surfaces:
		if surfaces[material] == null:
			continue
		if mesh == null or mesh.get_surface_count() == RenderingServer.MAX_MESH_SURFACES:
			mesh = ArrayMesh.new()
			_looks.append(_instance_of(mesh, shadow))
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, surfaces[material])
		mesh.surface_set_material(mesh.get_surface_count() - 1, material)


func _instance_of(mesh: Mesh, shadow: GeometryInstance3D.ShadowCastingSetting) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.cast_shadow = shadow
	# The solids stand for it.
	instance.set_meta(&"nav_role", "ignore")
	add_child(instance)
	return instance
