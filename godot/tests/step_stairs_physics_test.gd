extends "course.gd"
## Flights, slopes, ceilings, seams and floors that move.


func _flight(kind, riser, tread, speed, build):
	var made = lane("%s, %s stairs of %s by %s, %s m/s" % [kind, build, riser, tread, speed])
	var count = clampi(int(absf(speed) * 0.8 / tread), 3, 14)
	for i in count:
		var end = (i + 1) * tread if i + 1 < count else 12.0
		if build == "open":
			made.block(i * tread, end - 0.06, (i + 1) * riser - 0.04, (i + 1) * riser)
		else:
			made.block(i * tread, end, 0, (i + 1) * riser, build == "trimesh")
	made.step = 0.25 if build == "box" else 0.5
	made.wish = Vector3.RIGHT * speed
	var from = Vector3(-0.45, 0, 3) if speed > 0 else Vector3((count - 1) * tread + 0.05, count * riser, 3)
	made.walker(kind, from)
	made.seconds = ((count - 1) * tread + 0.6) / absf(speed) + 0.07
	made.judge = func(walked):
		check_arrives(walked, count * riser if speed > 0 else 0.0, count * riser * signf(speed))
		var pace = (walked.body.position.x - from.x) / (speed * walked.ticks / Engine.physics_ticks_per_second)
		check(pace >= 0.85, "%s: pace %s" % [walked.title, pace])


func _lay_flights():
	for kind in SHAPES:
		for size in [[0.1, 0.3], [0.17, 0.28], [0.2, 0.25]]:
			for speed in [1.5, 4.5, 12, -1.5, -4.5, -12]:
				for build in ["box", "trimesh", "open"]:
					_flight(kind, size[0], size[1], speed, build)


func test_stairs_keep_the_pace_and_the_floor_up_and_down():
	await at_each_rate(_lay_flights)


func _lay_flights_at_constant_speed():
	for kind in SHAPES:
		for speed in [5, -5]:
			_flight(kind, 0.18, 0.28, speed, "box")
			_lanes[-1].body.floor_constant_speed = true


func test_floor_constant_speed_does_not_slow_the_stairs():
	await at_each_rate(_lay_flights_at_constant_speed)


func _walk_at(title, kind, speed = 3.0, has_floor = true):
	var made = lane("%s, %s, %s m/s" % [kind, title, speed], has_floor)
	made.wish = Vector3.RIGHT * speed
	made.walker(kind, Vector3(-0.6, 0, 3))
	made.seconds = minf(2.0 / speed, 1.2)
	return made


func _lay_ceilings():
	for kind in SHAPES:
		for riser in [0.2, 0.45]:
			for ceiling_from in [-5, 0]:
				for spare in [0.03, -0.03]:
					for speed in [1, 12]:
						var made = _walk_at("riser %s, %s spare from %s" % [riser, spare, ceiling_from], kind, speed)
						made.block(0, 9, 0, riser)
						made.block(ceiling_from, 9, riser + 1.8 + spare, 4, speed > 1)
						made.judge = check_arrives.bind(riser) if spare > 0 else check_stopped


func test_headroom():
	await at_each_rate(_lay_ceilings)


func _lay_steep_slopes():
	for kind in SHAPES:
		for speed in [1, 12]:
			for height in [0.4, 0.6, 5.0]:
				var made = _walk_at("60° slope %s tall" % height, kind, speed)
				made.prism([Vector2.ZERO, Vector2(height / sqrt(3), height), Vector2(9, height), Vector2(9, 0)])
				made.judge = check_arrives.bind(height) if height < 0.5 else check_stopped


func test_a_steep_slope_is_never_climbed_unless_it_is_only_a_step_tall():
	await at_each_rate(_lay_steep_slopes)


func _lay_rocks(stuck):
	var dice = RandomNumberGenerator.new()
	for kind in SHAPES:
		# The later ones have a slanting edge that an engine takes for a wall.
		for rock in range(20) + [31, 40, 43, 45, 46, 63, 66, 73, 80, 91]:
			dice.seed = rock
			var shape = ConvexPolygonShape3D.new()
			shape.points = range(14).map(func(_i): return Vector3(dice.randf_range(-0.6, 0.6), dice.randf_range(-0.1, 0.35), dice.randf_range(-0.6, 0.6)))
			var made = _walk_at("rock %d" % rock, kind, 4)
			made.solid(shape if rock > 0 else SphereShape3D.new(), Transform3D(Basis.IDENTITY, Vector3(0.5, 0 if rock > 0 else -0.15, 3)))
			made.seconds = 1.5
			made.judge = func(walked):
				if walked.body.position.x < 1.8:
					stuck.append(walked.title)


func test_low_rocks_are_crossed():
	var stuck = []
	await at_each_rate(_lay_rocks.bind(stuck), [60, 120])
	check_equal(stuck, [])


func _lay_mouldings():
	for kind in SHAPES:
		var board = _walk_at("thin board", kind)
		board.block(0, 0.03, 0, 0.15)
		board.judge = check_arrives.bind(0)
	var skirted = _walk_at("wall with a skirting", "capsule")
	skirted.block(0, 9, 0, 0.65)
	skirted.block(-0.06, 0, 0, 0.15)
	skirted.judge = check_stopped


func test_a_thin_board_is_crossed_and_a_skirting_does_not_lower_a_wall():
	await at_each_rate(_lay_mouldings)


func _lay_risers_on_slopes():
	for kind in SHAPES:
		for slope in [0.36, -0.36]:
			for riser in [0.48, 0.52]:
				var made = _walk_at("riser %s on a slope of %s" % [riser, slope], kind, 3, false)
				made.prism([Vector2(-4, -4 * slope), Vector2(1, slope), Vector2(1, -3), Vector2(-4, -3)])
				made.block(0, 9, -2, riser)
				var lift = 0.4 * (sqrt(1 + slope * slope) - 1) if kind == "capsule" else 0.4 * absf(slope)
				made.body.position.y += -0.6 * slope + lift
				# Godot Physics bounces a bare cylinder down a slope, so time in the air is not judged.
				made.judge = check_stopped if riser > 0.5 else func(walked): check_near(walked.body.position.y, riser, 0.012, walked.title)


func test_the_rise_is_measured_over_the_slope():
	await at_each_rate(_lay_risers_on_slopes)


func _lay_seams():
	for kind in SHAPES:
		for is_trimesh in [false, true]:
			var level = _walk_at("floor tiles", kind, 3, false)
			for tile in range(-3, 6):
				level.block(tile * 0.5, tile * 0.5 + 0.5, -1, 0, is_trimesh)
			level.judge = func(walked): check(walked.steps.is_empty() and walked.body.position.x > 1.3, walked.title)
			var stacked = _walk_at("wall of courses", kind)
			for course in 8:
				stacked.block(0.002 * course, 1, 0.3 * course, 0.3 * course + 0.3, is_trimesh)
			stacked.judge = check_stopped
			var split = _walk_at("riser of four blocks", kind)
			for z in [2, 4]:
				for y in [0, 0.2]:
					split.block(0, 9, y, y + 0.2, is_trimesh, StaticBody3D.new(), 2, z)
			split.judge = check_arrives.bind(0.4)


func test_seams_between_boxes():
	await at_each_rate(_lay_seams)


func _lay_tilted_worlds():
	for kind in SHAPES:
		for turn in [Basis(Vector3.BACK, PI / 2), Basis(Vector3.RIGHT, PI), Basis(Vector3(1, 2, 3).normalized(), 1.0)]:
			for riser in [0.48, 0.52]:
				var made = lane("%s, riser %s, up %s" % [kind, riser, turn.y])
				made.frame.basis = turn
				made.always_falls = true
				made.block(0, 1.2, 0, riser)
				made.wish = Vector3.RIGHT * 3
				made.walker(kind, Vector3(-0.6, 0, 3))
				made.judge = check_stopped if riser > 0.5 else func(walked):
					check_near(walked.highest(), riser, 0.01, walked.title)
					check_arrives(walked, 0)


func test_another_up_direction():
	await at_each_rate(_lay_tilted_worlds)


func _lay_moving_floors():
	for kind in SHAPES:
		for motion in [Vector3(0, 1.5, 0), Vector3(0, -1.5, 0), Vector3(2, 0.5, 1), null]:
			var made = _walk_at("floor moving by %s" % [motion], kind, 3, false)
			var deck = AnimatableBody3D.new()
			if motion == null:
				deck.free()
				deck = RigidBody3D.new()
				deck.gravity_scale = 0
				deck.mass = 1e6
				deck.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
				deck.collision_mask = 0
			made.block(-9, 9, -1, 0, false, deck)
			made.block(0, 1.2, 0, 0.45, false, deck)
			made.seconds = 1.2
			var heights = []
			made.before_slide = func(walked):
				heights.append(walked.body.position.y - deck.position.y)
				if motion == null:
					deck.angular_velocity = Vector3(0, 0.3, 0)
					walked.wish = deck.basis.x * 3
				else:
					deck.position += motion / Engine.physics_ticks_per_second
			made.judge = func(walked):
				var what = "%s by %s" % [walked.title, walked.steps]
				check_near(heights.max(), 0.45, 0.11, what)
				check_equal([walked.ticks_in_air, walked.has_sped_up], [0, false], what)
				check_equal(walked.steps.filter(func(one): return absf(absf(one) - 0.45) < 0.03).size(), 2, what)
				check_near(deck.to_local(walked.body.position).x, 3, 0.3, what)


func test_a_step_on_a_lift_and_on_a_turning_rigid_body():
	await at_each_rate(_lay_moving_floors)
