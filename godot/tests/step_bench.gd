extends "course.gd"
## What 200 walking bodies cost with the rule and with a bare move_and_slide(), in alternate ticks.


func _measure(title, build):
	var world = lane(title)
	build.call(world)
	var bodies = []
	for i in 200:
		world.walker("capsule", Vector3(-19 + 0.013 * (i % 20), 0, i * 0.19 - 19))
		world.body.collision_layer = 2
		bodies.append(world.body)
	add(world)
	await ticks(2)
	for tick in 5:
		for body in bodies:
			body.velocity = Vector3.DOWN
			body.move_and_slide()
	var costs = [[], []]
	for tick in 200:
		await ticks(1)
		var places = bodies.map(func(body): return body.position)
		var start = Time.get_ticks_usec()
		if tick % 2 == 0 and title != "stairs":
			for body: CharacterBody3D in bodies:
				body.velocity = Vector3(4, 0, 0)
				body.move_and_slide()
		else:
			for body: CharacterBody3D in bodies:
				body.velocity = Vector3(4, 0, 0)
				StepRule.slide(body, 0.5)
		costs[1 if title == "stairs" else tick % 2].append((Time.get_ticks_usec() - start) / 200.0)
		check(bodies[0].is_on_floor() and bodies[0].position != places[0] or title == "against a wall", title)
	var means = costs.map(func(each): return each.reduce(func(sum, one): return sum + one, 0.0) / maxi(each.size(), 1))
	var bare = "bare %.1f µs, ratio %.2f" % [means[0], means[1] / means[0]] if means[0] > 0 else "a bare body stops"
	print("%-16s %.1f µs a body a tick, %s" % [title, means[1], bare])
	world.free()
	_lanes = []


func test_200_bodies():
	print(get_world_3d().direct_space_state.get_class())
	await _measure("level ground", func(_world): pass)
	await _measure("against a wall", func(world): world.block(-18, -17, 0, 3))
	await _measure("stairs", func(world):
		for i in 96:
			world.block(-18.2 + 0.28 * i, -17.92 + 0.28 * i, 0.17 * i - 0.3, 0.17 * (i + 1)))
