extends "case.gd"
## Scatter on a game's own ground.

var _loaded = Rect2(-100, -100, 200, 200)
var _hill = 0.0
var _asked = Rect2()


func _height(point):
	var hill = _hill * maxf(0.0, 1.0 - point.distance_to(Vector2(20, 20)) / 15.0)
	return point.x * 0.1 + hill if _loaded.has_point(point) else NAN


func _heights(points):
	check(OS.get_thread_caller_id() == OS.get_main_thread_id(), "asked on the main thread")
	var heights = PackedFloat32Array()
	for point in points:
		_asked = _asked.expand(point)
		heights.append(_height(point))
	return heights


func _buffers(scatter):
	var by_node = {}
	for node in scatter.find_children("*", "MultiMeshInstance3D", true, false):
		by_node[node] = node.multimesh.buffer
	return by_node


func _add_plate(name, at, body = Node3D.new()):
	body.name = name
	body.position = at
	var plate = add(MeshInstance3D.new(), body)
	plate.mesh = BoxMesh.new()
	plate.mesh.size = Vector3(60, 2, 60)
	return add(body)


func _hit_from_above(scatter, placement):
	var place = scatter.get_surface_transform(placement.surface)
	return scatter.placement_from_hit(ray(place * (placement.at + Vector3.UP * 12), place * placement.at)).get("key")


func test_pieces_follow_ground_that_is_streamed_and_sculpted():
	var scatter = add_scatter(write_world({"scatter": {"placed": [{"piece": "arch", "at": [150, 0]}]}}))
	scatter.height_source = _heights
	scatter.source_budget_ms = 10
	await settle(scatter)
	var origins = func(): return drawn(scatter).map(func(instance): return instance.transform.origin)
	check(origins.call().size() > 500)
	check(origins.call().all(func(at): return _loaded.grow(1).has_point(Vector2(at.x, at.z))), "nothing stands over a hole")

	_loaded = Rect2(-100, -100, 300, 200)
	scatter.invalidate(Rect2(100, -100, 100, 200))
	await settle(scatter)
	check(origins.call().any(func(at): return at.distance_to(Vector3(150, 15, 0)) < 1), "the arch stands once its ground is there")

	var buffers = _buffers(scatter)
	var bodies = scatter.find_children("*", "StaticBody3D", true, false).map(func(body): return [body.get_instance_id(), body.position])
	_hill = 6.0
	_asked = Rect2(20, 20, 0, 0)
	scatter.invalidate(Rect2(5, 5, 30, 30))
	await settle(scatter)
	var changed = buffers.keys().filter(func(node): return node.multimesh.buffer != buffers[node])
	check(changed.size() > 0 and changed.all(func(node): return node.position.x > 0 and node.position.z > 0), "only the touched cells are redrawn")
	var rebuilt = bodies.filter(func(body): return not is_instance_id_valid(body[0]))
	check(rebuilt.size() > 0 and rebuilt.all(func(body): return body[1].distance_to(Vector3(20, 0, 20)) < 55), "or get new solids")
	for placement in scatter.placements_in(Rect2(0, 0, 34, 34)):
		check_near(placement.at.y, _height(Vector2(placement.at.x, placement.at.z)) - 0.2, 0.35, placement.key)
		check(origins.call().any(func(at): return at.distance_to(placement.transform.origin) < 0.001), "drawn")
		if placement["class"] == "rock":
			check_equal(_hit_from_above(scatter, placement), placement.key)


func test_biomes_come_from_a_callable():
	var classes = {"rock": {"chance": {"dry": 0.5}}, "tree": {"chance": {"wet": 0.5}}, "clutter": {"chance": 0}, "landform": {"chance": 0}}
	var scatter = add_scatter(write_world({"biomes": [{"name": "dry"}, {"name": "wet"}], "scatter": {"classes": classes}}))
	scatter.biome_source = func(points): return Array(points).map(func(point): return "wet" if point.x > 0 else "")
	var placements = scatter.placements_in(Rect2(-50, -50, 100, 100))
	check(placements.size() > 50)
	for placement in placements:
		check_equal(placement["class"], "tree" if placement.at.x > 0 else "rock")


func test_a_faulty_callable_is_a_warning():
	var scatter = add_scatter(write_world({}))
	for faulty in [func(_points): return 3.0, func(_points): return [1.0], func(): return [], func(_x, _z): return 0.0]:
		scatter.height_source = faulty
		check_equal(scatter.placements_in(Rect2(0, 0, 50, 50)), [])
		check("height_source" in scatter.get_problems()[0])


func test_two_stacked_meshes_each_get_their_own_and_one_carries_them():
	var low = _add_plate("Low", Vector3.ZERO)
	var high = _add_plate("High", Vector3(0, 30, 0))
	low.scale = Vector3(1.5, 1, 1)
	var scatter = add_scatter(write_world({"scatter": {"classes": {"rock": {"chance": 0.8}}}}))
	scatter.surfaces.assign([low, high])
	scatter.solids_within_m = 100
	await settle(scatter)
	var rocks_on = func(surface): return scatter.placements_in(Rect2(-99, -99, 198, 198), surface).filter(func(each): return each["class"] == "rock")
	var on_high = rocks_on.call(high)
	check(on_high.size() > 25 and rocks_on.call(low).size() > on_high.size())
	check(rocks_on.call("Low").any(func(each): return each.at.x > 35), "a scaled surface is measured in metres")
	for step in 60:
		high.position += Vector3(0.5, 0.1, 0)
		high.rotation += Vector3(0.003, 0.02, 0)
		await ticks(1)
	await ticks(2)
	check_equal(rocks_on.call(high), on_high)
	for surface in [low, high]:
		var shown = drawn(surface)
		for placement in rocks_on.call(surface):
			var expected = scatter.get_surface_transform(surface) * placement.transform
			check(shown.any(func(instance): return instance.transform.origin.distance_to(expected.origin) < 0.001 and instance.transform.basis.is_equal_approx(expected.basis)), "drawn")
			check_equal(_hit_from_above(scatter, placement), placement.key)
	high.free()
	await settle(scatter)
	scatter.free()
	await ticks(2)
	check_equal(drawn(low), [])


func test_a_hidden_mesh_is_not_ground():
	var lawn = _add_plate("Lawn", Vector3.ZERO)
	_add_plate("Trigger", Vector3(0, 5, 0)).reparent(lawn)
	_add_plate("Ceiling", Vector3(0, 9, 0)).reparent(lawn)
	lawn.get_node("Trigger").hide()
	lawn.get_node("Ceiling").get_child(0).hide()
	var scatter = add_scatter(write_world({"scatter": {"classes": {"rock": {"chance": 0.8}}}}))
	scatter.surfaces.assign([lawn])
	await settle(scatter)
	var heights = scatter.placements_in(Rect2(-30, -30, 60, 60), lawn).map(func(each): return each.at.y)
	check(heights.size() > 5 and heights.max() < 2, heights)


func test_csg_is_a_surface_in_its_first_frame():
	var box = add(CSGBox3D.new())
	box.size = Vector3(40, 2, 40)
	var scatter = add_scatter(write_world({}))
	scatter.surfaces.assign([box])
	check_near(scatter.height_at(Vector2(3, 3)), 1, 0.001)


func test_a_rigid_collider_is_a_surface_and_is_not_pushed_by_its_rocks():
	var raft = RigidBody3D.new()
	raft.gravity_scale = 0
	var shape = add(CollisionShape3D.new(), raft)
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(40, 2, 40)
	var field = add(CollisionShape3D.new(), add(StaticBody3D.new()))
	field.position.y = -50
	field.shape = HeightMapShape3D.new()
	field.shape.map_width = 41
	field.shape.map_depth = 31
	var scatter = add_scatter(write_world({}))
	scatter.surfaces.assign([add(raft), field])
	await settle(scatter)
	await ticks(30)
	check(drawn(raft).size() > 20 and drawn(field).size() > 20)
	check_equal(scatter.get_bounds(field), Rect2(-20, -15, 40, 30))
	check_near(scatter.height_at(Vector2(3, 3)), 1, 0.001)
	check_near(raft.position, Vector3.ZERO, 0.001)
