@tool
extends MeshInstance3D
## Draws one profile's ground and links.


func _init(made: Dictionary) -> void:
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	position.y = 0.02
	mesh = ArrayMesh.new()
	_add_surface(made["triangles"], Mesh.PRIMITIVE_TRIANGLES, 0.45)
	_add_surface(made["lines"], Mesh.PRIMITIVE_LINES, 1.0)


func _add_surface(drawing: Dictionary, primitive: Mesh.PrimitiveType, opacity: float) -> void:
	if (drawing["points"] as PackedVector3Array).is_empty():
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = drawing["points"]
	arrays[Mesh.ARRAY_COLOR] = drawing["colors"]
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_color.a = opacity
	material.render_priority = mesh.get_surface_count()
	(mesh as ArrayMesh).add_surface_from_arrays(primitive, arrays)
	mesh.surface_set_material(mesh.get_surface_count() - 1, material)
