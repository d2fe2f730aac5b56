@tool
extends Node3D
## Shows each finding of a report where it is, and one route, through whatever is in front of them.

const _ROUTE_HALF_WIDTH_M: float = 0.08

var _route: Node3D


func _init(findings: Array) -> void:
	top_level = true
	for index: int in findings.size():
		var finding: Dictionary = findings[index]
		var color: Color = (finding["color"] as Color).darkened(0.5 if finding["accepted"] else 0.0)
		for place: Vector3 in finding["places"]:
			add_child(_label("+", place, color))
		var title: Label3D = _label("%d %s" % [index + 1, finding["kind"]], finding["at"], color)
		title.offset.y = 36.0
		add_child(title)


## In place of the one that is shown. [param route] is as a report has it, or null.
func show_route(route: Variant, color: Color) -> void:
	if _route != null:
		_route.free()
	_route = Node3D.new()
	add_child(_route)
	if route == null:
		return
	var points: PackedVector3Array = route["points"]
	var skipped: Dictionary[int, bool] = {}
	for leg: Dictionary in route["legs"]:
		for index: int in range(leg["first"], leg["last"]) if leg["kind"] == "teleporter" else []:
			skipped[index] = true
		if leg["kind"] not in ["step", "drop"]:
			_route.add_child(_label(leg["name"] if leg["kind"] == "touch" else leg["kind"], points[leg["first"]] + Vector3.UP, color))
	if route.has("stuck_at"):
		_route.add_child(_label("the body is stuck", route["stuck_at"], Color.RED))
	var corners: PackedVector3Array = []
	for first: int in points.size() - 1:
		var along: Vector3 = (points[first + 1] - points[first]).normalized()
		var aside: Vector3 = along.cross(Vector3.UP if absf(along.y) < 0.99 else Vector3.RIGHT).normalized()
		# Two crossed strips can be seen from any side.
		for side: Vector3 in [] if skipped.has(first) else [aside * _ROUTE_HALF_WIDTH_M, aside.cross(along) * _ROUTE_HALF_WIDTH_M]:
			corners.append_array([points[first] - side, points[first] + side, points[first + 1] + side, points[first] - side, points[first + 1] + side, points[first + 1] - side])
	if not corners.is_empty():
		_route.add_child(_strips(corners, color))


func _strips(corners: PackedVector3Array, color: Color) -> MeshInstance3D:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.no_depth_test = true
	material.render_priority = 1
	material.albedo_color = color
	var drawn: MeshInstance3D = MeshInstance3D.new()
	drawn.mesh = ArrayMesh.new()
	(drawn.mesh as ArrayMesh).add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	drawn.material_override = material
	drawn.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return drawn


func _label(text: String, at: Vector3, color: Color) -> Label3D:
	var label: Label3D = Label3D.new()
	label.text = text
	label.position = at
	label.modulate = color
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.fixed_size = true
	label.pixel_size = 0.0012
	label.render_priority = 3
	label.outline_render_priority = 2
	return label
