@tool
extends RefCounted
## Makes the material of a piece's impostor, on any thread.

const Foliage := preload("../wind/foliage.gd")
const Textures := preload("../common/textures.gd")


## [param card] is its mesh, and [param piece] is as the native kit lists it. [param maps] has its colours and its normals.
static func material_for(card: Mesh, piece: Dictionary, maps: Array) -> ShaderMaterial:
	var bounds: AABB = card.get_aabb()
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = preload("impostor.gdshader")
	var middle: Vector3 = bounds.get_center()
	var values: Dictionary[StringName, Variant] = {
		&"color_map": maps[0],
		&"normal_map": maps[1],
		&"sphere": Vector4(middle.x, middle.y, middle.z, bounds.size.x / 2.0),
		&"range_m": piece["ranges_m"][-1],
		&"far_m": piece["far_m"],
		&"translucency": Foliage.TRANSLUCENCY if piece["sway"] != null else 0.0,
		&"is_made_tree": piece["sway"] != null and piece["sway"]["by"] == Foliage.BY_WEIGHTS,
	}
	for uniform: StringName in values:
		material.set_shader_parameter(uniform, values[uniform])
	return material


static func textures_of(encoded: Array, problems: PackedStringArray) -> Array:
	return [Textures.compressed(encoded[0], Textures.Kind.CUTOUT, problems, 0.5), Textures.compressed(encoded[1], Textures.Kind.NORMAL, problems)]
