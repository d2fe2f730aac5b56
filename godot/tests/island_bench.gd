extends "island_case.gd"
## How soon a drag shows, and how well Underfoot's hulls and Godot's own decomposition fit each shared whitebox, by rays on a 0.25 m grid.


func _solid(shapes, layer):
	var body = StaticBody3D.new()
	body.collision_layer = layer
	for shape in shapes:
		shape.margin = 0.001
		add(CollisionShape3D.new(), body).shape = shape
	return add(body)


func _top(x, z, layer):
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3(x, 60, z), Vector3(x, -60, z), layer))


func _is_near_mesh(point):
	var query = PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	query.transform.origin = point
	query.collision_mask = 2
	return not get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


func _report(title, shapes, bounds, seconds):
	var hulls = _solid(shapes, 4)
	await ticks(2)
	var errors = []
	var stray_m2 = 0.0
	for row in int(bounds.size.z * 4):
		for column in int(bounds.size.x * 4):
			var mesh = _top(bounds.position.x + column / 4.0, bounds.position.z + row / 4.0, 2)
			var hull = _top(bounds.position.x + column / 4.0, bounds.position.z + row / 4.0, 4)
			if mesh and mesh.normal.y >= cos(deg_to_rad(46)):
				errors.append(absf(hull.position.y - mesh.position.y) if hull else INF)
			if hull and (not mesh or hull.position.y > mesh.position.y + 0.5) and not _is_near_mesh(hull.position):
				stray_m2 += 1.0 / 16
	errors.sort()
	check(errors.size() > 100)
	print("  %-10s %3d hulls, 95%% within %.2f m, %.1f m² stray, %.1f m² uncovered, %.1f s" % [
			title, shapes.size(), errors[errors.size() * 95 / 100], stray_m2, errors.count(INF) / 16.0, seconds])
	hulls.free()


func test_a_drag():
	if lacks_shared():
		return
	var island = new_island()
	var whitebox = JSON.parse_string(FileAccess.get_file_as_string(shared_whitebox("big_island")))
	whitebox.shapes.append({"shape": "box", "size": 4})
	var waits = []
	var frames = []
	for step in 41:
		whitebox.shapes[-1].at = [12 * cos(step / 24.0), 4, 12 * sin(step / 24.0)]
		island.whitebox_file = write("drag.json", whitebox)
		var before = island.get_mesh()
		var start = Time.get_ticks_usec()
		island.update_preview()
		var frame_start = start
		while island.get_mesh() == before:
			await get_tree().process_frame
			frames.append((Time.get_ticks_usec() - frame_start) / 1000.0)
			OS.delay_usec(500)
			frame_start = Time.get_ticks_usec()
		waits.append((Time.get_ticks_usec() - start) / 1000.0)
	waits.sort()
	var fresh = new_island()
	fresh.whitebox_file = island.whitebox_file
	fresh.update_preview()
	while fresh.get_mesh() == null:
		await get_tree().process_frame
	check(island.get_mesh().get_faces() == fresh.get_mesh().get_faces(), "the drag ends with the mesh of its last whitebox")
	print("a drag on big_island: %.0f ms from an edit to its mesh at the median; the longest frame %.1f ms" % [waits[20], frames.max()])


func test_hull_fit():
	if lacks_shared():
		return
	for whitebox in ["slab_with_hole", "spire", "chiselled", "outpost", "big_island"]:
		print(whitebox)
		var island = new_island()
		island.whitebox_file = shared_whitebox(whitebox)
		var start = Time.get_ticks_msec()
		await island.finalize()
		var seconds = (Time.get_ticks_msec() - start) / 1000.0
		var drawn_mesh = add(MeshInstance3D.new())
		drawn_mesh.mesh = island.get_mesh()
		var exact = _solid([drawn_mesh.mesh.create_trimesh_shape()], 2)
		var bounds = drawn_mesh.mesh.get_aabb().grow(1.1)
		var shapes_in = func(body): return body.find_children("*", "CollisionShape3D", true, false).map(func(node): return node.shape)
		await _report("Underfoot", shapes_in.call(island.body), bounds, seconds)

		# The settings of the editor's "Multiple Convex" command.
		var settings = MeshConvexDecompositionSettings.new()
		settings.max_convex_hulls = 32
		settings.max_concavity = 0.001
		start = Time.get_ticks_msec()
		drawn_mesh.create_multiple_convex_collisions(settings)
		await _report("Godot", shapes_in.call(drawn_mesh), bounds, (Time.get_ticks_msec() - start) / 1000.0)
		for node in [island, drawn_mesh, exact]:
			node.free()
