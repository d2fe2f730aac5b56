@tool
extends RefCounted
## Reads a Mesh or a PackedScene as a piece. All but [method measure] is for any thread.

const Resources := preload("../common/resources.gd")
const SceneParts := preload("scene_parts.gd")
const Part := SceneParts.Part
const Triangles := preload("../common/triangles.gd")


## [param resource] itself, or what it is the path of. Null if there is none.
static func resolve(resource: Variant) -> Resource:
	if resource is String:
		return Resources.load_file(resource) if ResourceLoader.exists(resource) else null
	return resource


## [code]{"manifest", "lift_m"}[/code], or [code]{"error"}[/code].
static func measure(source: Variant, piece_class: String, scale: float) -> Dictionary:
	var resource: Resource = resolve(source)
	var levels: Array[Array] = _authored_levels(resource)
	if levels.is_empty():
		return {"error": "%s: there is no mesh here; choose a mesh, or a 3D scene that has one" % source}
	var faces: PackedVector3Array = []
	for part: Part in levels[0]:
		faces.append_array(Triangles.of_mesh(_merge([part], Transform3D.IDENTITY)) if part.place.basis.determinant() < 0.0 else part.place * Triangles.of_mesh(part.mesh))
	faces = placing(scale, 0.0) * faces
	var heights: Vector2 = Vector2(INF, -INF)
	var footprint: float = 0.0
	for corner: Vector3 in faces:
		heights = Vector2(minf(heights.x, corner.y), maxf(heights.y, corner.y))
		footprint = maxf(footprint, Vector2(corner.x, corner.z).length())
	# Roots may lie below the origin, but a mesh that is centred on it would be half buried.
	var lift: float = snappedf(maxf(0.0, -heights.x - 0.15 * (heights.y - heights.x)), 0.0001)
	var fitted: Dictionary = _fit(placing(1.0, lift) * faces, piece_class)
	var shapes: Array = []
	if resource is PackedScene:
		var root: Node3D = (resource as PackedScene).instantiate()
		_gather_shapes(root, placing(scale, lift), shapes)
		root.free()
	var manifest: Dictionary = {
		"class": piece_class,
		"footprint_m": snappedf(footprint, 0.0001),
		"height_m": snappedf(maxf(heights.y + lift, 0.0), 0.0001),
		"up": fitted.get("up", "ground"),
		"collision": shapes if not shapes.is_empty() else fitted.get("collision", []),
		"lods": [],
	}
	if piece_class.to_lower() == "plant":
		manifest["sway"] = "height"
	for level: Array in levels:
		var casts: bool = level[0].properties.get("cast_shadow") != GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		manifest["lods"].append({"shadow": casts and manifest["lods"].is_empty()})
	return {"manifest": manifest, "lift_m": lift}


## A mesh for each of the source's own levels. None if it cannot be read.
static func authored_meshes(source: Variant, scale: float, lift: float) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	for level: Array in _authored_levels(resolve(source)):
		meshes.append(_merge(level, placing(scale, lift)))
	return meshes


## A mesh for each of the named nodes of an imported model. None unless it has them all.
static func named_meshes(path: String, nodes: Array) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	var wanted: Array = nodes.map(func(node: String) -> String: return node.validate_node_name().to_lower())
	var by_node: Dictionary[String, Array] = {}
	for part: Part in SceneParts.of(resolve(path)):
		var nearest: int = Array(part.names).find_custom(func(each: String) -> bool: return each in wanted)
		var level: String = part.names[nearest] if nearest >= 0 else ""
		# A model that has several levels shows only one.
		if part.hidden.is_empty() or level != "" and part.names.find(part.hidden[-1]) >= nearest:
			by_node.get_or_add(level, []).append(part)
	if by_node.has_all(wanted):
		for node: String in wanted:
			meshes.append(_merge(by_node[node], Transform3D.IDENTITY))
	return meshes


## From the source's space to the piece's.
static func placing(scale: float, lift: float) -> Transform3D:
	return Transform3D(Basis.from_scale(Vector3.ONE * scale), Vector3.UP * lift)


# By names that end in LOD0, LOD1..., or else by where visibility ranges begin.
static func _authored_levels(resource: Resource) -> Array[Array]:
	var levels: Array[Array] = []
	var pattern: RegEx = RegEx.create_from_string("lod_?(\\d)(_\\d{3})?(\n|$)")
	var by_rank: Dictionary[float, Array] = {}
	var shared: Array[Part] = []
	for part: Part in SceneParts.of(resource):
		var begin_m: float = part.properties.get("visibility_range_begin", 0.0)
		var found: RegExMatch = pattern.search("\n".join(part.names))
		var is_coarse: Callable = func(each: String) -> bool: return pattern.search(each) != null and pattern.search(each).get_string(1) != "0"
		if not Array(part.hidden).all(is_coarse):
			continue
		# Such a card needs its own shader. With no range it would be drawn, and measured, at every distance.
		if begin_m == 0.0 and Array(part.names).any(func(each: String) -> bool: return each.ends_with("_impostor")):
			continue
		if found != null:
			by_rank.get_or_add(float(found.get_string(1)), []).append(part)
		elif begin_m > 0.0 or part.properties.get("visibility_range_end", 0.0) > 0.0:
			by_rank.get_or_add(begin_m, []).append(part)
		else:
			shared.append(part)
	if not by_rank.has(0.0) and not shared.is_empty():
		by_rank[0.0] = shared
		shared = []
	by_rank.sort()
	for rank: float in by_rank:
		levels.append(by_rank[rank] + shared)
	return levels


static func _merge(parts: Array, outer: Transform3D) -> Mesh:
	var first: Part = parts[0]
	if parts.size() == 1 and (outer * first.place).is_equal_approx(Transform3D.IDENTITY) and not _overrides(first):
		return first.mesh
	var by_material: Dictionary[Material, SurfaceTool] = {}
	for part: Part in parts:
		for surface: int in part.mesh.get_surface_count():
			var tool: SurfaceTool = by_material.get_or_add(part.material_of(surface), SurfaceTool.new())
			tool.append_from(_moved(part.mesh, surface, outer * part.place), 0, Transform3D.IDENTITY)
	var merged: ArrayMesh = ArrayMesh.new()
	for material: Material in by_material:
		by_material[material].set_material(material)
		by_material[material].commit(merged)
	return merged


# SurfaceTool would leave a mirrored part inside out, and bend the normals of a stretched one.
static func _moved(mesh: Mesh, surface: int, place: Transform3D) -> Mesh:
	var tool: SurfaceTool = SurfaceTool.new()
	tool.create_from(mesh, surface)
	tool.index()
	var arrays: Array = tool.commit_to_arrays()
	var is_mirrored: bool = place.basis.determinant() < 0.0
	arrays[Mesh.ARRAY_VERTEX] = place * (arrays[Mesh.ARRAY_VERTEX] as PackedVector3Array)
	if arrays[Mesh.ARRAY_NORMAL] != null and place.basis.determinant() != 0.0:
		arrays[Mesh.ARRAY_NORMAL] = Transform3D(place.basis.inverse().transposed()) * (arrays[Mesh.ARRAY_NORMAL] as PackedVector3Array)
	if arrays[Mesh.ARRAY_TANGENT] != null and place.basis != Basis.IDENTITY:
		var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
		for first: int in range(0, tangents.size(), 4):
			var tangent: Vector3 = (place.basis * Vector3(tangents[first], tangents[first + 1], tangents[first + 2])).normalized()
			for axis: int in 3:
				tangents[first + axis] = tangent[axis]
			tangents[first + 3] *= -1.0 if is_mirrored else 1.0
		arrays[Mesh.ARRAY_TANGENT] = tangents
	if is_mirrored:
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		indices.reverse()
		arrays[Mesh.ARRAY_INDEX] = indices
	var moved: ArrayMesh = ArrayMesh.new()
	moved.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return moved


static func _overrides(part: Part) -> bool:
	for surface: int in part.mesh.get_surface_count():
		if part.material_of(surface) != part.mesh.surface_get_material(surface):
			return true
	return false


static func _fit(faces: PackedVector3Array, piece_class: String) -> Dictionary:
	return JSON.parse_string(UnderfootNativeTools.new().fit_solids(faces, piece_class).get("manifest", "{}"))


static func _gather_shapes(node: Node3D, outer: Transform3D, shapes: Array) -> void:
	var place: Transform3D = outer * node.transform
	var collision: CollisionShape3D = node as CollisionShape3D
	if collision != null and collision.shape != null and not collision.disabled:
		var corners: PackedVector3Array = place * Triangles.corners_of(collision.shape)
		if corners.is_empty():
			shapes.append_array(_fit(place * Triangles.of_shape(collision.shape), "rock").get("collision", []))
		else:
			shapes.append({"shape": "hull", "points": Array(corners).map(_rounded)})
	for child: Node in node.get_children():
		if child is Node3D and child is not Area3D:
			_gather_shapes(child, place, shapes)


static func _rounded(point: Vector3) -> Array:
	return [snappedf(point.x, 0.0001), snappedf(point.y, 0.0001), snappedf(point.z, 0.0001)]
