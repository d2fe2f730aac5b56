extends RefCounted
## Makes the mesh of an imp from a few balls. A real game would load a model.


## Each part's colour is in its vertices, and how far it swings with the stride is in their alpha.
static func make_mesh() -> ArrayMesh:
	var tool: SurfaceTool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	var skin: Color = Color(0.55, 0.2, 0.14, 0.5)
	_add_part(tool, Vector3(0.0, 0.4, 0.0), Vector3(0.36, 0.42, 0.3), skin)
	_add_part(tool, Vector3(0.0, 0.66, -0.06), Vector3(0.3, 0.26, 0.28), skin)
	for side: float in [-1.0, 1.0]:
		_add_part(tool, Vector3(0.09 * side, 0.13, 0.0), Vector3(0.11, 0.28, 0.13), Color(skin.darkened(0.35), 0.5 + 0.5 * side))
		_add_part(tool, Vector3(0.21 * side, 0.38, -0.02), Vector3(0.08, 0.28, 0.09), Color(skin.darkened(0.2), 0.5 - 0.3 * side))
		_add_part(tool, Vector3(0.1 * side, 0.8, -0.06), Vector3(0.05, 0.15, 0.05), Color(0.86, 0.8, 0.66, 0.5))
		_add_part(tool, Vector3(0.06 * side, 0.69, -0.18), Vector3.ONE * 0.06, Color(1.0, 0.9, 0.3, 0.5))
	return tool.commit()


static func _add_part(tool: SurfaceTool, at: Vector3, size: Vector3, color: Color) -> void:
	var ball: SphereMesh = SphereMesh.new()
	ball.radial_segments = 8
	ball.rings = 3
	var arrays: Array = ball.get_mesh_arrays()
	tool.set_color(color)
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		tool.set_normal((arrays[Mesh.ARRAY_NORMAL][index] as Vector3 / size).normalized())
		tool.add_vertex(at + arrays[Mesh.ARRAY_VERTEX][index] * size)
