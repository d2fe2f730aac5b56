@tool
extends RefCounted
## Draws a tool's line and its marks over the 3D view. It has no node, so it is no part of the scene.

const _DOT_M: float = 1.5

var _mesh: ImmediateMesh = ImmediateMesh.new()
var _material: StandardMaterial3D = StandardMaterial3D.new()
var _instance: RID = RenderingServer.instance_create()


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.albedo_color = Color(1.0, 0.85, 0.2)
	_material.no_depth_test = true
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	RenderingServer.instance_set_base(_instance, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)


func show(world: World3D, line: PackedVector3Array, dots: PackedVector3Array) -> void:
	hide()
	if line.size() < 2 and dots.is_empty():
		return
	_mesh.surface_begin(Mesh.PRIMITIVE_LINES, _material)
	for index: int in range(1, line.size()):
		_mesh.surface_add_vertex(line[index - 1])
		_mesh.surface_add_vertex(line[index])
	for dot: Vector3 in dots:
		_mesh.surface_add_vertex(dot)
		_mesh.surface_add_vertex(dot + Vector3.UP * _DOT_M)
	_mesh.surface_end()
	RenderingServer.instance_set_scenario(_instance, world.scenario)


func hide() -> void:
	_mesh.clear_surfaces()
