extends MeshInstance3D
## Draws the edges of the convex shapes that the physics engine has round a body.

const _WITHIN_M: float = 30.0

var _around: CollisionObject3D
var _drawn_at: Vector3 = Vector3.INF


func _init(around: CollisionObject3D) -> void:
	_around = around
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color(0.2, 1.0, 1.0)
	material_override = material
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func _physics_process(_delta: float) -> void:
	if _around.global_position.distance_to(_drawn_at) < 4.0:
		return
	_drawn_at = _around.global_position
	var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	(query.shape as SphereShape3D).radius = _WITHIN_M
	query.transform.origin = _drawn_at
	var ends: PackedVector3Array = []
	for hit: Dictionary in get_world_3d().direct_space_state.intersect_shape(query, 4096):
		var body: StaticBody3D = hit["collider"] as StaticBody3D
		var holder: int = body.shape_find_owner(hit["shape"]) if body != null else 0
		for index: int in body.shape_owner_get_shape_count(holder) if body != null else 0:
			var shape: Shape3D = body.shape_owner_get_shape(holder, index)
			if body.shape_owner_get_shape_index(holder, index) == hit["shape"] and shape is ConvexPolygonShape3D:
				var lines: PackedVector3Array = shape.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
				ends.append_array(body.global_transform * body.shape_owner_get_transform(holder) * lines)
	var arrays: Array = [ends]
	arrays.resize(Mesh.ARRAY_MAX)
	mesh = ArrayMesh.new()
	if not ends.is_empty():
		(mesh as ArrayMesh).add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
