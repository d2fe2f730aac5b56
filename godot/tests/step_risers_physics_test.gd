extends "course.gd"
## One riser, at x = 0. UNDERFOOT_EFFORT multiplies the random lanes.

const STEPS = [0.25, 0.35, 0.5]

var _dice = RandomNumberGenerator.new()


## Walks from `gap` short of touching until the body is half a metre on.
func _approach(kind, riser, step, is_trimesh, angle_deg, speed, gap):
	var made = lane("%s, riser %.2f, step %s, trimesh %s, %.0f°, %.2f m/s, gap %.3f" % [kind, riser, step, is_trimesh, angle_deg, speed, gap])
	made.block(0, 12, 0, riser, is_trimesh)
	made.step = step
	made.wish = Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(angle_deg)) * speed
	var touching = 0.4 if kind != "capsule" or riser >= 0.4 else sqrt(0.4 * 0.4 - (0.4 - riser) ** 2)
	made.walker(kind, Vector3(-touching - gap, 0, 3))
	made.seconds = clampf((gap + 0.9) / made.wish.x, 0.1, 1.0)
	made.judge = _judge_climb.bind(riser, made.body.position.x) if riser <= step else check_stopped.bind(0.01 - touching * 0.7)
	return made


func _judge_climb(walked, riser, from_x):
	var expected = walked.wish.x * walked.ticks / Engine.physics_ticks_per_second
	if check_arrives(walked, riser) and check_equal(walked.steps.size(), 1, "%s: steps %s" % [walked.title, walked.steps]):
		check(walked.body.position.x - from_x >= 0.95 * expected - 0.004, "%s was slowed to %s" % [walked.title, walked.body.position])


func _lay_every_riser():
	for kind in SHAPES:
		for step in STEPS:
			for riser in [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, step - 0.02, step, step + 0.02]:
				for is_trimesh in [false, true]:
					_approach(kind, riser, step, is_trimesh, 0, 4.5, 0.31)


func test_a_rise_of_the_step_or_less_is_climbed_and_a_taller_one_stops():
	await at_each_rate(_lay_every_riser)


func _lay_extremes():
	for kind in SHAPES:
		for riser in [0.15, 0.48, 0.52]:
			for angle in [0, 45, 80]:
				for speed in [0.05, 12]:
					_approach(kind, riser, 0.5, _dice.randi() % 2 == 0, angle, speed, 0.001)


func test_the_slowest_and_fastest_from_rest_against_the_riser():
	_dice.seed = 1
	await at_each_rate(_lay_extremes)


func _lay_at_random():
	for i in 60 * maxi(1, OS.get_environment("UNDERFOOT_EFFORT").to_int()):
		var step = STEPS[_dice.randi() % 3]
		var riser = [step - 0.02, step + 0.02, _dice.randf_range(0.1, step - 0.02), _dice.randf_range(step + 0.02, 0.6)][_dice.randi() % 4]
		var angle = _dice.randf_range(0, 80)
		var speed = 0.05 * 240.0 ** _dice.randf()
		var gap = 0.001 + _dice.randf() * minf(0.4 * speed * cos(deg_to_rad(angle)), 0.5)
		_approach(SHAPES[i % 3], riser, step, _dice.randi() % 2 == 0, angle, speed, gap)


func test_any_angle_and_speed():
	_dice.seed = 2
	await at_each_rate(_lay_at_random)


func _lay_along_walls():
	for kind in SHAPES:
		for is_trimesh in [false, true]:
			for angle in [10, 45, 70]:
				for riser in [0.15, 0.48, 0.52]:
					var made = _approach(kind, riser, 0.5, is_trimesh, angle, 3, 0.2)
					made.title += ", along a wall"
					made.block(-10, 10, 0, 3, is_trimesh, StaticBody3D.new(), 1, 2.098)
					if riser < 0.5:
						made.judge = func(walked): check_arrives(walked, riser)


func test_while_sliding_along_a_wall():
	await at_each_rate(_lay_along_walls)


func _lay_drops():
	for kind in SHAPES:
		for step in [0.25, 0.5]:
			for drop in [0.08, 0.15, step - 0.02, step + 0.02, 0.9]:
				for speed in [0.8, 4.5, 12]:
					var angle = _dice.randf_range(0, 40)
					var made = lane("%s, drop %s, step %s, %.0f°, %s m/s" % [kind, drop, step, angle, speed])
					made.block(-12, 0, 0, drop, _dice.randi() % 2 == 0)
					made.step = step
					made.wish = Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(angle)) * speed
					made.walker(kind, Vector3(-0.05, drop, 3))
					made.judge = func(walked):
						if drop <= step:
							check_arrives(walked, 0, -drop)
						else:
							check(walked.steps.is_empty() and walked.ticks_in_air > 0, "%s did not fall: %s" % [walked.title, walked.steps])


func test_a_drop_of_the_step_or_less_is_stepped_down_and_a_taller_one_is_a_fall():
	_dice.seed = 3
	await at_each_rate(_lay_drops)
