extends "finders_case.gd"
## What changes paths with no rebuild, and the questions that AI asks.


func _volume(kind, parent, at, size):
	var volume = kind.new()
	volume.shape = BoxShape3D.new()
	volume.shape.size = size
	volume.position = at
	return add(volume, parent)


func _length(finder, profile = 0):
	return finder.find_path(FROM, TO, profile).length_m


func _nothing(_level, _profiles):
	return null


func test_obstacles_change_paths_in_the_next_tick_and_rebuild_nothing():
	await _on_both(_nothing, func(finder, _made):
		var built = finder.get_tiles_built() if finder is UnderfootWorld else 0
		var ours = _volume(UnderfootObstacle, self, Vector3(0, 0.5, 0), Vector3(2, 1, 2))
		check_near(_length(finder), 10.48, 0.02)
		for change in [[&"position", Vector3(0, 0.5, 3), 10], [&"scale", Vector3(1, 1, 4), 10.48], [&"enabled", false, 10]]:
			ours.set(change[0], change[1])
			await ticks(1)
			check_near(_length(finder), change[2], 0.02, change[0])
		ours.free()
		var godots = add(NavigationObstacle3D.new())
		godots.radius = 1
		check_near(_length(finder), 10.4, 0.02)
		godots.radius = 0
		godots.vertices = PackedVector3Array([Vector3(-7, 0, -3), Vector3(1, 0, -3), Vector3(1, 0, 3), Vector3(-7, 0, 3), Vector3(-7, 0, 2), Vector3(0, 0, 2), Vector3(0, 0, -2), Vector3(-7, 0, -2)])
		await ticks(1)
		check_near(_length(finder), 18.05, 0.1, "out of its hollow")
		godots.free()
		check_near(_length(finder), 10, 0.001)
		check_equal(finder.get_tiles_built() if finder is UnderfootWorld else 0, built))


func test_a_rigid_body_is_an_obstacle_while_it_rests():
	await _on_both(_nothing, func(finder, _made):
		var crate = _box(self, Vector3(0, 1.6, 0), Vector3(2, 2, 2), RigidBody3D)
		await ticks(10)
		check_near(_length(finder), 10, 0.001, "as it falls")
		await ticks(120)
		check_near(_length(finder), 10.48, 0.03)
		check(finder.find_path(FROM, crate.global_position).found and finder.is_reachable(FROM, crate.global_position))
		crate.linear_velocity = Vector3(0, 2, 8)
		await ticks(2)
		check_near(_length(finder), 10, 0.001, "once it is pushed")
		crate.free())


func test_areas_have_a_cost_for_each_agent():
	var furnish = func(level, profiles):
		profiles[1].costs = {"Mud": 1.0}
		var mud = _volume(UnderfootArea, level, Vector3.ZERO, Vector3(4, 1, 4))
		mud.name = "mud"
		mud.cost = 3
		return mud
	await _on_both(furnish, func(finder, mud):
		check_near(_length(finder), 4 + 2 * sqrt(13), 0.05)
		if finder is UnderfootNavigation:
			check_near(_length(finder, 1), 10, 0.001)
		mud.position.z = 3
		mud.scale.x = 2
		mud.cost = 0.2
		await ticks(1)
		check(Array(finder.find_path(FROM, TO).points).any(func(point): return point.z > 0.99), "it takes the cheap ground")
		mud.free())


func test_a_worlds_agents_prefer_a_road_and_skirt_mud():
	var layers = [
		{"kind": "road", "points": [[-30, 6], [30, 6]], "width_m": 3, "biome": "gravel"},
		{"kind": "flatten", "points": [[-5, -4], [5, -4], [5, 2], [-5, 2]], "height_m": 0, "biome": "mud"},
	]
	var agents = {"plain": {}, "tidy": {"costs": {"mud": 3}}, "hasty": {"costs": {"mudd": 3, "lava": 2}}, "driver": {"costs": {"road": 0.5}}, "rider": {"costs": {"Gravel": 0.5}}}
	var world = UnderfootWorld.new()
	world.world_file = write_world({"ground": {"layers": layers}, "scatter": {"classes": NO_CHANCES}, "agents": agents})
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	await settle(add(world))
	var slips = Array(world.get_problems()).filter(func(problem): return "costs" in problem)
	check(slips.size() == 1 and 'did you mean "mud"' in slips[0], slips)
	check_equal(world.get_agent("tidy").costs, {"mud": 3.0})
	for expected in [["plain", 0], ["tidy", 2], ["driver", 4.5], ["rider", 4.5]]:
		var points = Array(world.find_path(Vector3(-25, 0, 0), Vector3(25, 0, 0), expected[0]).points)
		check_near(points.map(func(point): return point.z).max(), expected[1], 0.3, expected[0])


func test_a_platform_is_ground_with_ways_on_and_off_while_it_is_docked():
	var furnish = func(level, _profiles):
		for side in [-1, 1]:
			_box(level, Vector3(side * 4.55, 1.5, 0), Vector3(5, 3, 5))
		return _box(level, Vector3(0, 2.8, 0), Vector3(4, 0.4, 4), AnimatableBody3D)
	await _on_both(furnish, func(finder, lift):
		var ends = [Vector3(-5, 3, 0), Vector3(5, 3, 0)]
		check_equal(finder.get_gate_names().size(), 0)
		check_near(finder.find_path(ends[0], ends[1]).length_m, 10, 0.1)
		lift.position.y = 0
		await ticks(2)
		var path = finder.find_path(ends[0], ends[1])
		check(not path.found and path.partial and absf(path.points[-1].x + 2.05) < 0.01, path)
		check(finder.find_path(Vector3(0, 0, 8), Vector3(0, 0.2, 0)).found)
		lift.position = Vector3(0, 8, 0)
		await ticks(2)
		path = finder.find_path(Vector3(-1, 8.2, 0), Vector3(1, 8.2, 1))
		check(path.found and path.space == lift, path)
		var body = add(CharacterBody3D.new())
		var profile = UnderfootAgentProfile.new()
		profile.set_up(body)
		body.position = path.points[0]
		var follower = UnderfootFollower.new(body, profile)
		follower.follow(path)
		for tick in 90:
			lift.position.z += 0.03
			follower.move(1.0 / 60)
			await ticks(1)
		check_near(lift.to_local(body.position), Vector3(1, 0.2, 1), 0.15, "it has walked across as it was carried")
		body.free()
		lift.free())


func test_a_target_that_cannot_be_reached_gives_the_nearest_place_that_can():
	await _on_both(func(level, _profiles): _box(level, Vector3(5, 0.5, 0), Vector3(2, 1, 2)), func(finder, _made):
		for trip in [[Vector3(4.5, 1, 0), Vector3(3.6, 0, 0), "not connected"], [Vector3(0, 6, 2), Vector3(0, 0, 2), "off the ground"]]:
			for path in [finder.find_path(FROM, trip[0]), await finder.request_path(FROM, trip[0])]:
				check(not path.found and path.partial and trip[2] in path.reason, path)
				check_near(path.points[-1], trip[1], 0.001)
			check(not finder.is_reachable(FROM, trip[0]))
		check(not finder.find_path(FROM, Vector3.ZERO).partial and finder.is_reachable(FROM, Vector3.ZERO)))


func test_the_questions_that_ai_asks():
	await _on_both(func(level, _profiles): _box(level, Vector3(0, 1.5, 0), Vector3(1, 3, 8)), func(finder, _made):
		check_near(finder.get_nearest_point(Vector3(-0.4, 0, 0)), Vector3(-0.9, 0, 0), 0.001)
		check_near(finder.get_wall_distance(Vector3(-3, 0, 0)), 2.1, 0.001)
		var hit = finder.raycast(FROM, TO)
		check(hit.hit and hit.normal.is_equal_approx(Vector3.LEFT), hit)
		check_near(hit.position, Vector3(-0.9, 0, 0), 0.001)
		check(not finder.raycast(FROM, Vector3(-5, 0, 7)).hit)
		for draw in 50:
			var point = finder.get_random_point(Vector3(-1.5, 0, 0), 3)
			check(point.x < -0.89 and point.distance_to(Vector3(-1.5, 0, 0)) <= 3, point)
		check_equal(finder.get_random_point(FROM, 3, 0, 7), finder.get_random_point(FROM, 3, 0, 7))
		var field = finder.get_distance_field([TO, Vector3(-8, 0, 8)])
		check_equal([field.get_nearest_target(Vector3(-1, 0, -3)), field.get_nearest_target(FROM)], [0, 1])
		check_near(field.get_distance(Vector3(-1, 0, -3)), finder.find_path(Vector3(-1, 0, -3), TO).length_m, 0.05)
		check_near(field.get_next_point(FROM), Vector3(-8, 0, 8), 0.001)
		var nowhere = Vector3(0, 50, 0)
		check_equal([field.get_distance(nowhere), finder.get_random_point(nowhere), finder.raycast(nowhere, TO).hit], [INF, Vector3.INF, true])
		check(not finder.is_reachable(FROM, TO, 5) and finder.get_nearest_point(FROM, 5) == Vector3.INF))


func test_a_worlds_tiles_are_on_the_server_and_never_lapse_as_they_are_rebuilt():
	var hills = Image.create(129, 129, false, Image.FORMAT_L8)
	for index in 129 * 129:
		hills.set_pixel(index % 129, index / 129, Color.WHITE * (0.5 + 0.25 * sin(index % 129 / 7.0) + 0.25 * cos(index / 129 / 9.0)))
	hills.save_png(scratch("hills.png"))
	var world = UnderfootWorld.new()
	world.world_file = write_world({"ground": {"kind": "heightmap", "file": "hills.png", "origin_m": [-64, -64], "size_m": [128, 128], "height_m": [0, 6]}, "scatter": {"classes": NO_CHANCES}})
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	var agent = add(NavigationAgent3D.new(), add(Node3D.new()))
	await settle(add(world))
	await served()
	var ends = [-20, 20].map(func(x): return world.get_ground_point(Vector3(x, 100, 3)))
	var length_m = func():
		var points = NavigationServer3D.map_get_path(agent.get_navigation_map(), ends[0], ends[1], true)
		if points.is_empty() or points[-1].distance_to(ends[1]) > 0.3:
			return INF
		return range(1, points.size()).reduce(func(sum, index): return sum + points[index].distance_to(points[index - 1]), 0.0)
	check_near(length_m.call(), world.find_path(ends[0], ends[1]).length_m, 2)
	NavigationServer3D.map_set_use_async_iterations(agent.get_navigation_map(), true)
	for region in NavigationServer3D.map_get_regions(agent.get_navigation_map()):
		NavigationServer3D.region_set_use_async_iterations(region, true)
	_box(world, Vector3(0, 0, 3), Vector3(1, 100, 40))
	var deadline = Time.get_ticks_msec() + 60000
	while length_m.call() < 50 and Time.get_ticks_msec() < deadline:
		await ticks(1)
	check(length_m.call() < INF, "it has not lapsed")
	await settle(world)
	await seconds(0.5)
	check_near(length_m.call() / world.find_path(ends[0], ends[1]).length_m, 1, 0.2, "round the new wall")


func test_obstacles_and_shut_doors_outlast_a_change_of_parent():
	var furnish = func(level, _profiles):
		_volume(UnderfootObstacle, level, Vector3(0, 0.5, 1), Vector3(2, 1, 4))
		return _box(self if level is UnderfootWorld else level, Vector3(0, 1.5, -2), Vector3(0.5, 3, 2), AnimatableBody3D)
	await _on_both(furnish, func(finder, door):
		finder.set_gate_shut(door, true)
		var shut_m = _length(finder)
		finder.reparent(add(Node3D.new()))
		await ticks(5)
		if finder is UnderfootWorld:
			await settle(finder)
		check_near(_length(finder), shut_m, 0.001)
		check(shut_m > 12, shut_m)
		finder.set_gate_shut(door, false)
		check_near(_length(finder), 10.48, 0.02)
		door.free())


func test_a_resting_body_counts_by_the_shapes_that_it_has_now_and_when_it_is_frozen():
	await _on_both(_nothing, func(finder, _made):
		var crate = _box(self, Vector3(0, 1, 0), Vector3(2, 2, 2), RigidBody3D)
		await ticks(90)
		check_near(_length(finder), 10.48, 0.03)
		crate.freeze = true
		await ticks(2)
		check_near(_length(finder), 10.48, 0.03, "frozen")
		crate.get_child(0).disabled = true
		await ticks(2)
		if finder is UnderfootNavigation:
			check_near(_length(finder), 10, 0.001, "with no shape")
		crate.free())


func test_a_platform_is_measured_unasked_and_keeps_its_deck_while_a_shape_turns():
	await _on_both(_nothing, func(finder, _made):
		var ship = _box(finder if finder is UnderfootWorld else finder.source, Vector3(0, 5, 0), Vector3(14, 1, 6), AnimatableBody3D)
		var turret = add(CollisionShape3D.new(), ship)
		turret.shape = BoxShape3D.new()
		turret.position.y = 1
		await seconds(2)
		for tick in 30:
			check(finder.is_reachable(FROM + Vector3.UP * 5.5, TO + Vector3.UP * 5.5))
			turret.rotate_y(0.1)
			await ticks(1)
		ship.free())


func test_a_request_is_answered_while_the_tree_is_paused():
	await _on_both(_nothing, func(finder, _made):
		get_tree().paused = true
		check_near((await finder.request_path(FROM, TO)).length_m, 10, 0.001)
		get_tree().paused = false)


func test_a_prepared_world_has_far_paths_and_follows_changes():
	var world = UnderfootWorld.new()
	world.world_file = write_world({"ground": {"kind": "generated", "form": "land", "size_m": 640, "sea": 0, "height_m": [0, 4]}, "scatter": {"classes": NO_CHANCES}})
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	add(world)
	check_equal(await world.prepare_paths("nobody"), "there is no such agent")
	check_equal([await world.prepare_paths(), world.get_prepared_share()], ["", 1.0])
	var ends = [Vector2(20, 20), Vector2(600, 600)].map(func(at): return Vector3(at.x, world.get_terrain().get_ground_at(at).height_m, at.y))
	var path = await world.request_path(ends[0], ends[1])
	check(path.found and path.length_m < 1.1 * ends[0].distance_to(ends[1]), path.length_m)
	check_near(path.points[-1], ends[1], 0.01)
	for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		_box(world, ends[1] + 4 * side, Vector3(9, 9, 9) - 8 * side.abs())
	while world.get_prepared_share() == 1.0:
		await ticks(1)
	check_equal(await world.prepare_paths(), "")
	path = await world.request_path(ends[0], ends[1])
	check(path.partial and "not connected" in path.reason, path.reason)
	check_near(path.points[-1].distance_to(ends[1]), 4.9, 0.1)
