@tool
extends RefCounted
## Gathers what a scene draws that a player may take for ground, so that the audit can find gaps in its collision.

const MeshFaces := preload("mesh_faces.gd")
const Triangles := preload("../common/triangles.gd")

## Nobody stands on what is narrower.
const _NARROWEST_M: float = 0.3

## By mesh or CSG shape: its triangles, and the name and global transform of each copy.
var found: Dictionary[Object, Array] = {}

var _faces: MeshFaces


func _init(faces: MeshFaces) -> void:
	_faces = faces


func note(node: Node3D, title: String) -> void:
	if not node.is_visible_in_tree():
		return
	if node is MeshInstance3D:
		var drawn: MeshInstance3D = node
		if drawn.mesh != null and drawn.mesh.get_surface_count() > 0 and _is_opaque(drawn.get_active_material(0)):
			_add(drawn.mesh, title, drawn.global_transform)
	elif node is CSGShape3D and (node as CSGShape3D).is_root_shape() and not (node as CSGShape3D).use_collision:
		if _is_opaque(node.get(&"material_override")) and _is_opaque(node.get(&"material")):
			found[node] = [Triangles.of_csg(node), [[title, node.global_transform]]]
	elif node is GridMap and (node as GridMap).mesh_library != null:
		_add_cells(node, title)


func _add_cells(grid: GridMap, title: String) -> void:
	var library: MeshLibrary = grid.mesh_library
	for item: int in library.get_item_list():
		var mesh: Mesh = library.get_item_mesh(item)
		if mesh == null or mesh.get_surface_count() == 0 or not library.get_item_shapes(item).is_empty() or not _is_opaque(mesh.surface_get_material(0)):
			continue
		for cell: Vector3i in grid.get_used_cells_by_item(item):
			var place: Transform3D = Transform3D(grid.get_cell_item_basis(cell) * grid.cell_scale, grid.map_to_local(cell))
			_add(mesh, "%s's %s" % [title, library.get_item_name(item)], grid.global_transform * place * library.get_item_mesh_transform(item))


func _add(mesh: Mesh, title: String, place: Transform3D) -> void:
	var size: Vector3 = (place * mesh.get_aabb()).size
	if minf(size.x, size.z) < _NARROWEST_M:
		return
	if not found.has(mesh):
		found[mesh] = [_faces.of(mesh), []]
	found[mesh][1].append([title, place])


# What can be seen through is water, glass or a plant.
func _is_opaque(material: Material) -> bool:
	if material is BaseMaterial3D:
		return (material as BaseMaterial3D).transparency == BaseMaterial3D.TRANSPARENCY_DISABLED
	var shader: Shader = (material as ShaderMaterial).shader if material is ShaderMaterial else null
	return shader == null or not ("ALPHA" in shader.code or "hint_screen_texture" in shader.code)
