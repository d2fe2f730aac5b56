@tool
extends RefCounted
## What all the chunks of one volume share: materials, meshes and collision shapes.

const Glb := preload("../common/glb.gd")

var plain: ShaderMaterial = ShaderMaterial.new()
var liquid: ShaderMaterial = ShaderMaterial.new()
var lines: ShaderMaterial = ShaderMaterial.new()
## By material id.
var textured: Dictionary[int, ShaderMaterial] = {}
var meshes: Dictionary[int, Mesh] = {}

var _shapes: Dictionary[int, Shape3D] = {}


## [param loaded] is what the native library gave.
func _init(loaded: Dictionary = {}) -> void:
	plain.shader = preload("voxel.gdshader")
	lines.shader = preload("lines.gdshader")
	preload("../common/globals.gd").declare()
	liquid.shader = preload("../terrain/water.gdshader")
	liquid.set_shader_parameter(&"uses_vertex_colors", true)
	for id: int in loaded.get("meshes", {}):
		for mesh: Mesh in Glb.meshes_of(loaded["meshes"][id], _lit_through):
			meshes[id] = mesh
	for id: int in loaded.get("textures", {}):
		textured[id] = plain.duplicate()
		textured[id].set_shader_parameter(&"picture", _texture_of(loaded["textures"][id]))


func shape(key: int, points: PackedVector3Array) -> Shape3D:
	if not _shapes.has(key):
		_shapes[key] = _shape_of(points)
		# Jolt rounds a shape's edges by its margin, which would leave a groove at every seam.
		_shapes[key].margin = 0.001
	return _shapes[key]


# The back of a leaf would be black.
func _lit_through(material: Material, _mesh: int, _surface: int) -> Material:
	var own: BaseMaterial3D = material as BaseMaterial3D
	if own != null and own.cull_mode == BaseMaterial3D.CULL_DISABLED and own.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		own.backlight_enabled = true
		own.backlight = Color(0.7, 0.7, 0.7)
	return material


# Godot Physics stops a capsule short of a hull's square corner, and not of a box's.
func _shape_of(points: PackedVector3Array) -> Shape3D:
	if points.size() == 8 and Array(points).all(func(point: Vector3) -> bool: return point.abs() == points[0].abs()):
		var box: BoxShape3D = BoxShape3D.new()
		box.size = 2.0 * points[0].abs()
		return box
	var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	hull.points = points
	return hull


func _texture_of(bytes: PackedByteArray) -> Texture2D:
	var image: Image = Glb.decode(bytes)
	if image == null:
		return null
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
