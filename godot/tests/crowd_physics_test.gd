extends "finders_case.gd"
## Crowds, their nodes and followers, on both kinds of navigation.


func _door(level, _profiles):
	for side in [-1, 1]:
		_box(level, Vector3(0, 1.5, side * 21), Vector3(0.4, 3, 40))


func _crowd(finder):
	var crowd = UnderfootCrowd.new()
	crowd.navigation = finder
	return add(crowd)


func _capsule(at):
	var body = CharacterBody3D.new()
	body.position = at
	UnderfootAgentProfile.new().set_up(body)
	return add(body)


func _until(condition, most_ticks):
	for tick in most_ticks:
		if condition.call():
			return true
		await ticks(1)
	return false


func test_the_agents_near_a_point_come_nearest_first():
	await _on_both(_door, func(finder, _made):
		var crowd = _crowd(finder)
		var ids = range(20).map(func(index): return crowd.add_agent(Vector3(-9 + index % 5 * 1.5, 0, index / 3.0 - 3)))
		crowd.remove_agent(ids.pop_at(7))
		await ticks(5)
		var point = Vector3(-6.1, 1, -0.7)
		var away_m = func(id): return crowd.get_agent_position(id).distance_to(point)
		ids.sort_custom(func(a, b): return away_m.call(a) < away_m.call(b))
		for radius_m in [0.5, 2, 3, INF]:
			check_equal(Array(crowd.get_agents_near(point, radius_m)), ids.filter(func(id): return away_m.call(id) <= radius_m))
		crowd.free())


func test_agents_chase_a_player_through_a_door_and_are_drawn_and_rolled_back():
	await _on_both(_door, func(finder, _made):
		var crowd = _crowd(finder)
		crowd.multimesh = add(MultiMeshInstance3D.new())
		crowd.multimesh.position.x = 100
		crowd.multimesh.multimesh = MultiMesh.new()
		var player = _capsule(Vector3(6, 0, 3))
		crowd.uses_worker = finder is UnderfootWorld
		var arrivals = {}
		crowd.arrived.connect(func(id): arrivals[id] = true)
		var ids = range(30).map(func(index): return crowd.add_agent(Vector3(-9 + index % 5, 1, index / 5.0 - 3), index % 2))
		crowd.remove_agent(ids.pop_front())
		crowd.set_all_targets(player.position)
		await ticks(60)
		var saved = crowd.get_state()
		await ticks(60)
		var later = crowd.get_state()
		check_equal([crowd.set_state(saved.slice(1)).is_empty(), crowd.set_state(saved)], [false, ""])
		await ticks(60)
		check(crowd.get_state() == later, "it goes the same way again")
		check(await _until(func(): return arrivals.size() == 29, 1500), arrivals.size())
		await crowd.stepping
		var buffer = crowd.multimesh.multimesh.buffer
		check_equal([buffer.size(), buffer[0], Array(crowd.get_agent_ids())], [360, 0.0, ids])
		for id in ids:
			var at = crowd.get_agent_position(id)
			var first = 12 * crowd.get_instance_index(id)
			check_near(Vector3(buffer[first + 3] + 100, buffer[first + 7], buffer[first + 11]), at, 0.001)
			check(at.distance_to(player.position) > 0.74 and at.distance_to(player.position) < 4.5, at)
		await ticks(1)
		for node in [crowd.multimesh, crowd, player]:
			node.free())


func test_agents_that_are_added_before_the_navigation_is_built_stay_where_they_were_put():
	var level = _floor()
	var navigation = UnderfootNavigation.new()
	navigation.source = level
	navigation.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(3, 1, 2))
	var crowd = _crowd(add(navigation))
	var id = crowd.add_agent(FROM)
	crowd.set_target(id, TO)
	check_equal([crowd.get_agent_activity(id), crowd.get_agent_position(id)], ["off_ground", FROM])
	await crowd.arrived
	check_near(crowd.get_agent_position(id), TO, 0.15)
	check_near(-crowd.get_agent_transform(id).basis.z, Vector3.RIGHT, 0.05)


func test_an_agent_node_moves_its_parent_or_gives_it_a_velocity():
	await _on_both(_door, func(finder, _made):
		var crowd = _crowd(finder)
		var carried = add(Node3D.new())
		carried.position = Vector3(-5, 0, 4)
		var body = _capsule(Vector3(5, 0, 4))
		var agents = [add(UnderfootAgent.new(), carried), add(UnderfootAgent.new(), body)]
		agents[1].moves_parent = false
		agents[0].set_target(TO)
		agents[1].set_target(FROM)
		var arrivals = []
		for agent in agents:
			agent.arrived.connect(func(): arrivals.append(agent))
		for tick in 360:
			await ticks(1)
			body.velocity = agents[1].velocity
			body.move_and_slide()
			check(body.position.distance_to(carried.position) > 0.65)
		check_equal(arrivals.size(), 2)
		check_near(carried.position, TO, 0.15)
		check_near(body.position, FROM, 0.15)
		carried.position = Vector3(8, 0, 8)
		await ticks(3)
		check_near(crowd.get_agent_position(agents[0].get_id()), Vector3(8, 0, 8), 0.2, "it is put where its parent was")
		carried.free()
		body.free()
		check(crowd.get_agent_ids().is_empty())
		crowd.free())


func test_followers_pass_each_other_at_a_door():
	await _on_both(_door, func(finder, _made):
		var walkers = []
		for index in 16:
			var side = 1 if index % 2 == 0 else -1
			var body = _capsule(Vector3(side * (4 + index / 8.0), 0.01, index % 8 - 4))
			var follower = UnderfootFollower.new(body, UnderfootAgentProfile.new())
			var end = Vector3(-side * 8, 0, index - 8)
			follower.follow(finder.find_path(body.position, end))
			walkers.append([follower, body, end])
		for tick in 1200:
			for walker in walkers:
				walker[0].move(1.0 / 60)
			await ticks(1)
		for walker in walkers:
			check(walker[0].is_finished())
			check_near(walker[1].position, walker[2], 0.5)
			walker[1].free())


func test_a_follower_turns_is_knocked_back_and_is_stuck_whatever_paths_it_gets():
	var navigation = await add_navigation(_floor(), [UnderfootAgentProfile.new()])
	var body = _capsule(FROM)
	var follower = UnderfootFollower.new(body, UnderfootAgentProfile.new())
	_box(self, Vector3(0, 1.5, 0), Vector3(1, 3, 20))
	var furthest_back = INF
	for tick in 330:
		if tick % 15 == 0:
			follower.follow(navigation.find_path(body.position, TO))
		if tick == 30:
			check_near(-body.global_basis.z, Vector3.RIGHT, 0.02)
			body.velocity += Vector3(-10, 0, 0)
		follower.move(1.0 / 60)
		furthest_back = minf(furthest_back, body.position.x)
		check(tick > 200 or not follower.is_stuck())
		await ticks(1)
	check(furthest_back < -5.3, furthest_back)
	check(follower.is_stuck())


func test_agents_and_followers_wait_for_a_lift_and_ride_it():
	var furnish = func(level, _profiles):
		for side in [-1, 1]:
			_box(level, Vector3(side * 8, 2.5, 0), Vector3(4, 5, 4))
		var link = UnderfootLink.new()
		link.kind = UnderfootLink.Kind.LIFT
		link.position = Vector3(-6.6, 5, 0)
		link.end = Vector3(13.2, 0, 0)
		add(link, level)
		return _box(level, Vector3(4.45, 4.8, 0), Vector3(3, 0.4, 3), AnimatableBody3D)
	await _on_both(furnish, func(finder, ferry):
		var crowd = _crowd(finder)
		var id = crowd.add_agent(Vector3(-9, 5, 1))
		crowd.set_target(id, Vector3(9, 5, 1))
		var story = []
		crowd.link_started.connect(func(_id, link): story.append(link.kind))
		crowd.link_ended.connect(func(_id, link): story.append(link.kind))
		var body = _capsule(Vector3(-9, 5.01, -1))
		var follower = UnderfootFollower.new(body, UnderfootAgentProfile.new())
		follower.follow(finder.find_path(body.position, Vector3(9, 5, -1)))
		for tick in 1100:
			ferry.position.x = clampf(absf(tick - 480) / 30.0 - 8.0, -4.45, 4.45)
			follower.move(1.0 / 60)
			await ticks(1)
			for at in [body.position, crowd.get_agent_position(id)]:
				check(absf(at.y - 5) < 0.3 and (absf(at.x) > 5.7 or absf(at.x - ferry.position.x) < 1.8), [tick, at])
			check(not follower.is_stuck())
		check_equal(story.count("lift"), 2)
		check_near(crowd.get_agent_position(id), Vector3(9, 5, 1), 0.15)
		check_near(body.position, Vector3(9, 5, -1), 0.3)
		body.free()
		crowd.free())


func test_a_large_crowd_moves_the_same_on_a_worker():
	var navigation = await add_navigation(_floor(), [UnderfootAgentProfile.new()])
	var crowds = [_crowd(navigation), _crowd(navigation)]
	crowds[1].steps_itself = false
	for crowd in crowds:
		for index in 150:
			crowd.set_target(crowd.add_agent(Vector3(index % 15 - 7, 0, index / 15.0 - 5)), Vector3(7 - index % 15, 0, 0))
	for tick in 90:
		await crowds[0].stepped
		crowds[1].step(1.0 / 60)
	check(crowds[0].get_state() == crowds[1].get_state())
	check(crowds[0].get_agent_position(crowds[0].get_agent_ids()[0]).x > -6)
	await get_tree().process_frame
	crowds[0].free()


func test_a_state_takes_no_node_for_another_and_brings_no_ghost():
	var navigation = await add_navigation(_floor(), [UnderfootAgentProfile.new()])
	var crowd = _crowd(navigation)
	var empty = crowd.get_state()
	var agent = add(UnderfootAgent.new(), add(Node3D.new()))
	await ticks(3)
	var with_node = crowd.get_state()
	crowd.set_state(empty)
	var id = crowd.add_agent(Vector3(5, 0, 5))
	await ticks(3)
	check(agent.get_id() not in [0, id] and agent.get_parent().position.length() < 0.1, agent.get_id())
	agent.get_parent().free()
	check_equal(Array(crowd.get_agent_ids()), [id])
	check_equal(crowd.set_state(with_node), "")
	check_equal(crowd.get_agent_ids().size(), 0)


func test_a_new_node_takes_over_a_saved_agent_and_a_disabled_one_stays():
	var navigation = await add_navigation(_floor(), [UnderfootAgentProfile.new()])
	var crowd = _crowd(navigation)
	crowd.add_agent(Vector3(5, 0, 5))
	var agent = add(UnderfootAgent.new(), add(Node3D.new()))
	agent.set_target(Vector3(-6, 0, 0))
	await ticks(40)
	var saved = [crowd.get_state(), agent.get_id()]
	agent.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	var place = agent.get_parent().position
	await ticks(10)
	check_equal(agent.get_parent().position, place)
	agent.get_parent().free()
	crowd.free()
	crowd = _crowd(navigation)
	agent = add(UnderfootAgent.new(), add(Node3D.new()))
	await ticks(3)
	check_equal(crowd.set_state(saved[0], {str(saved[1]): agent}), "")
	check_near(agent.get_parent().position, place, 0.2)
	await ticks(120)
	check_near(agent.get_parent().position, Vector3(-6, 0, 0), 0.2)
	check_equal(crowd.get_agent_ids().size(), 2)


func test_agents_walk_and_stand_on_a_ship_under_way():
	var level = _floor()
	var ship = _box(level, Vector3(0, 5, 0), Vector3(12, 0.4, 12), AnimatableBody3D)
	var crowd = _crowd(await add_navigation(level, [UnderfootAgentProfile.new()]))
	await ticks(30)
	var id = crowd.add_agent(Vector3(-2, 5.2, 0))
	var arrivals = []
	crowd.arrived.connect(arrivals.append)
	crowd.set_target(id, Vector3(-1, 5.2, 0))
	var crew = add(Node3D.new(), ship)
	crew.position = Vector3(3, 0.2, 3)
	var goal = add(Node3D.new(), ship)
	goal.position = Vector3(3, 0.2, -4)
	await ticks(60)
	add(UnderfootAgent.new(), crew).chases = goal
	for tick in 240:
		ship.position.x += 2.0 / 60
		await ticks(1)
	check_equal(arrivals.count(id), 1)
	check_near(crew.position, goal.position, 0.4)


func test_a_lift_is_not_waited_for_because_of_a_platform_elsewhere():
	var level = _floor()
	_box(level, Vector3(8, 2.5, 0), Vector3(4, 5, 4))
	_box(level, Vector3(-8, 0.2, 8), Vector3(3, 0.4, 3), AnimatableBody3D)
	var link = UnderfootLink.new()
	link.kind = UnderfootLink.Kind.LIFT
	link.position = Vector3(5, 0, 0)
	link.end = Vector3(2, 5, 0)
	add(link, level)
	var crowd = _crowd(await add_navigation(level, [UnderfootAgentProfile.new()]))
	await ticks(30)
	var id = crowd.add_agent(Vector3.ZERO)
	crowd.set_target(id, Vector3(9, 5, 0))
	await ticks(300)
	check_equal(crowd.get_agent_activity(id), "arrived")


func test_a_follower_goes_round_a_body_and_outlives_a_pause():
	var navigation = await add_navigation(_floor(), [UnderfootAgentProfile.new()])
	var body = _capsule(Vector3(-4, 0, 0))
	_capsule(Vector3.ZERO)
	var follower = UnderfootFollower.new(body, UnderfootAgentProfile.new())
	follower.follow(navigation.find_path(body.position, Vector3(4, 0, 0)))
	for tick in 200:
		await ticks(1)
		follower.move(0.0 if tick == 20 else 1.0 / 60)
	check_near(body.position, Vector3(4, 0, 0), 0.3)
	check_equal(follower.hops, 0)
