extends "finders_case.gd"
## What paths make of a scene, alike on an UnderfootNavigation and an UnderfootWorld.


func test_each_profile_has_its_own_no_step_groups():
	var furnish = func(level, profiles):
		profiles[1].no_step_groups.append(&"fence")
		_box(level, Vector3(0, 0.2, 0), Vector3(1, 0.4, 10)).add_to_group("fence")
	await _on_both(furnish, func(finder, _made):
		check_near(finder.find_path(FROM, TO, 0).length_m, 10, 0.1)
		check_near(finder.find_path(FROM, TO, 1).length_m, 15, 0.2))


func test_doors_of_one_name_are_shut_together_or_each_alone():
	var furnish = func(level, _profiles):
		_box(level, Vector3(0, 1.5, 0), Vector3(0.5, 3, 4))
		return [-6, 6].map(func(z):
			var leaf = _box(add(Node3D.new(), level), Vector3(0, 1.5, z), Vector3(0.5, 3, 8), AnimatableBody3D)
			leaf.name = "Leaf"
			return leaf)
	await _on_both(furnish, func(finder, leaves):
		var furthest_z = func():
			var path = finder.find_path(FROM, TO)
			var z = Array(path.points).map(func(point): return point.z)
			return roundi(z.max() + z.min()) if path.found else 99
		finder.set_gate_shut(leaves[0], true)
		check_equal(furthest_z.call(), 2)
		finder.set_gate_shut("leaf", true)
		check(absi(furthest_z.call()) >= 10, "both are shut")
		finder.set_gate_shut(leaves[0], false)
		check_equal(furthest_z.call(), -2)
		finder.set_gate_shut("Leaf", false)
		var sides = Array(finder.get_gate_names()).map(func(gate):
			finder.set_gate_shut(gate, true)
			var side = furthest_z.call()
			finder.set_gate_shut(gate, false)
			return side)
		check(sides.size() == 2 and 2 in sides and -2 in sides, sides))


func test_no_path_crosses_what_kills():
	var furnish = func(level, _profiles):
		var lava = _box(level, Vector3(0, 0.1, 0), Vector3(2, 0.2, 8), Area3D)
		lava.add_to_group("kill")
		_box(level, Vector3(0, 0.1, 6), Vector3(2, 0.2, 4), Area3D)
		_box(level, Vector3(0, 0.05, -6), Vector3(2, 0.1, 4)).add_to_group("kill")
		return lava
	await _on_both(furnish, func(finder, lava):
		var path = finder.find_path(FROM, TO)
		check(absf(path.length_m - 13.8) < 0.2 and Array(path.points).all(func(point): return point.z >= 0), path)
		if finder is UnderfootWorld:
			lava.free()
			await ticks(2)
			await settle(finder)
			check_near(finder.find_path(FROM, TO).length_m, 10, 0.001))


func test_a_request_finds_a_way_of_any_length_and_only_what_is_shut_in_is_not_connected():
	var world = await _world()
	_box(world, Vector3(-10, 2, 0), Vector3(1, 4, 200))
	for middle in [Vector3(10, 2, 10), Vector3(120, 2, 20)]:
		for side in [-3, 3]:
			_box(world, middle + Vector3(side, 0, 0), Vector3(1, 4, 7))
			_box(world, middle + Vector3(0, 0, side), Vector3(7, 4, 1))
	await ticks(2)
	await settle(world)
	for trip in [[Vector3(0, 0, 600), 600], [Vector3(-20, 0, 0), 203.1]]:
		check("request_path" in world.find_path(Vector3.ZERO, trip[0]).reason)
		check_near((await world.request_path(Vector3.ZERO, trip[0])).length_m, trip[1], 0.2)
	check("not connected" in world.find_path(Vector3.ZERO, Vector3(10, 0, 10)).reason)
	check("not connected" in (await world.request_path(Vector3.ZERO, Vector3(120, 0, 20))).reason)
	check("detour_m" in world.find_path(Vector3.ZERO, Vector3(-20, 0, 0), 0, 5).reason)


func test_saved_navigation_is_used_only_while_it_fits_the_level():
	var start = func(has_wall, place):
		var level = _floor()
		level.transform = place
		_box(level, Vector3(-7.123, 1, -7.456), Vector3(2, 2, 2))
		if has_wall:
			_box(level, Vector3(0, 1, 0), Vector3(1, 2, 12))
		var navigation = UnderfootNavigation.new()
		navigation.saved_file = scratch("level.ufnav")
		check_equal(await add(navigation, level).built, "")
		if not FileAccess.file_exists(navigation.saved_file):
			check_equal(navigation.save(), OK)
		var found = [roundi(navigation.find_path(place * FROM, place * TO).length_m), navigation.get_problems().size()]
		level.queue_free()
		await ticks(2)
		return found
	check_equal(await start.call(false, Transform3D.IDENTITY), [10, 0])
	check_equal(await start.call(false, Transform3D(Basis(Vector3.UP, 0.7), Vector3(311, 12, -170))), [10, 0], "moved as a whole")
	check_equal(await start.call(true, Transform3D.IDENTITY), [17, 1])


func test_an_end_that_has_sunk_into_an_open_slab_is_on_it():
	var level = add(Node3D.new())
	var shape = add(CollisionShape3D.new(), _box(level, Vector3(0, -0.25, 0), Vector3.ONE * 0.1))
	var slab = BoxMesh.new()
	slab.size = Vector3(20, 0.5, 20)
	shape.shape = slab.create_trimesh_shape()
	shape.shape.set_faces(shape.shape.get_faces().slice(6))
	var navigation = await add_navigation(level)
	for depth_m in [0.001, 0.02, 0.2]:
		check_near(navigation.find_path(FROM, TO + Vector3.DOWN * depth_m).length_m, 10, 0.001)
	check(not navigation.find_path(FROM, TO + Vector3.DOWN * 5).found)


func test_each_point_of_the_navmesh_is_its_own_closest_on_the_server():
	var random = RandomNumberGenerator.new()
	random.seed = 4
	for side_m in [40, 2048]:
		var level = add(Node3D.new())
		_box(level, Vector3(0, -0.5, 0), Vector3(side_m, 1, side_m))
		for crate in 12:
			_box(level, Vector3(random.randf_range(-15, 15), 0, random.randf_range(-15, 15)), Vector3(4, random.randf_range(0.2, 3), 6)).rotation.y = random.randf()
		var navigation = await add_navigation(level)
		for probe in 1000:
			var point = navigation.get_nearest_point(Vector3(random.randf_range(-19, 19), 0, random.randf_range(-19, 19)))
			check_near(NavigationServer3D.map_get_closest_point(navigation.get_navigation_map(), point), point, 0.02)
		navigation.free()
		level.free()
