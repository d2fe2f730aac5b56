extends "course.gd"
## What the rule leaves alone, and how it is called.


## Two lanes, one with the rule and one bare, whose bodies must go the same way.
func _lay_twins(title, build):
	var twins = [lane(title, false), lane(title, false)]
	for twin in twins:
		twin.always_falls = twins[0].always_falls
		twin.block(-20, 20, -1, 0)
		build.call(twin)
	twins[1].step = null
	twins[0].judge = func(walked):
		check_equal(walked.steps, [], walked.title)
		check_equal(walked.path, twins[1].path, walked.title)
		check("ramp" not in title or absf(walked.body.position.y - walked.path[0].y) > 0.3, walked.title + " did not take the ramp")


func _lay_ramps():
	for kind in SHAPES:
		for speed in [1.5, 4.5, 12, -4.5, -12]:
			_lay_twins("%s over a 40° ramp at %s m/s" % [kind, speed], func(made):
				var top = 1.5 * tan(deg_to_rad(40))
				# Sunk into the floor, since Jolt blunts a sharp toe into a riser.
				made.prism([Vector2(-0.75, -top / 2), Vector2(1.5, top), Vector2(19, top), Vector2(19, -top / 2)])
				made.walker(kind, Vector3(-1, 0, 3) if speed > 0 else Vector3(2, top, 3))
				made.wish = Vector3.RIGHT * speed
				made.seconds = 1.3)


func test_level_ground_and_a_ramp_are_walked_exactly_as_without_it():
	await at_each_rate(_lay_ramps)


func _lay_jumps():
	for kind in SHAPES:
		for ledge in [0.7, 0.9, 1.0, 1.1, 1.2, 1.4]:
			_lay_twins("%s jumping at %s" % [kind, ledge], func(made):
				made.block(0, 9, 0, ledge)
				made.walker(kind, Vector3(-0.7, 0, 3))
				made.wish = Vector3.RIGHT * 2
				made.before_slide = func(walked):
					if walked.ticks == 1:
						walked.body.velocity.y = 4.5)
		for ledge in [0.2, 0.3, 0.45]:
			_lay_twins("%s hopping at %s" % [kind, ledge], func(made):
				made.block(0, 9, 0, ledge)
				made.walker(kind, Vector3(-0.55, 0, 3))
				made.wish = Vector3.RIGHT * 2
				made.seconds = 0.25
				made.before_slide = func(walked):
					if walked.ticks == 0:
						walked.body.velocity.y = 1.9
					elif walked.ticks > 1 and walked.body.is_on_floor():
						# It has landed, and may step from here.
						walked.step = null)
		_lay_twins(kind + " rising at a riser", func(made):
			made.block(0, 9, 0, 0.45)
			made.walker(kind, Vector3(-0.401, 0, 3))
			made.wish = Vector3(2, 0.1, 0)
			made.before_slide = func(walked): walked.body.velocity = walked.wish)
		_lay_twins(kind + " flying", func(made):
			made.block(0, 9, 0, 0.45)
			made.walker(kind, Vector3(-0.401, 0, 3))
			made.wish = Vector3.RIGHT * 2
			made.before_slide = func(walked): walked.body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING)


func test_jumpers_and_flyers_reach_exactly_what_they_did():
	await at_each_rate(_lay_jumps)


func _lay_forbidden():
	for kind in SHAPES:
		for way in ["character", "no_step", "its shape", "its parent", "named group", "named layer", "other group", "other layer"]:
			var made = lane("%s at %s" % [kind, way])
			var thing = made.block(0, 9, 0, 0.3, false, CharacterBody3D.new() if way == "character" else StaticBody3D.new())
			made.groups.append(&"chests")
			made.layers = 4
			thing.collision_layer = {"named layer": 5, "other layer": 3}.get(way, 1)
			thing.add_to_group({"no_step": "no_step", "named group": "chests"}.get(way, "scenery"))
			if way == "its shape":
				thing.get_child(0).add_to_group("no_step")
			if way == "its parent":
				var parent = add(Node3D.new(), made.frame)
				parent.add_to_group("no_step")
				thing.reparent(parent, false)
			made.walker(kind, Vector3(-0.6, 0, 3))
			made.wish = Vector3.RIGHT * 3
			made.judge = check_arrives.bind(0.3) if way.begins_with("other") else check_stopped


func test_what_is_never_stepped_onto():
	await at_each_rate(_lay_forbidden, [60])


func _stairs(kind):
	var made = lane(kind)
	for i in 3:
		made.block(0.3 * i, 2.4 - 0.3 * i, 0, 0.2 * (i + 1))
	made.walker(kind, Vector3(-0.6, 0, 3))
	made.wish = Vector3(2.93, 0, 0.5)
	made.seconds = 1.3
	return made


func _settings(body):
	var stored = body.get_property_list().filter(func(each): return each.usage & PROPERTY_USAGE_STORAGE)
	var names = stored.map(func(each): return each.name).filter(func(each): return each not in ["transform", "velocity"])
	return [names.map(body.get), body.get_child_count(true), body.get_child(0).shape.height, body.get_child(0).transform]


func test_the_body_keeps_its_settings_and_its_velocity():
	var made = _stairs("capsule")
	made.body.floor_snap_length = 0.07
	made.body.floor_max_angle = 0.7
	var before = _settings(made.body)
	made.judge = func(walked):
		check_equal(walked.steps.size(), 6)
		check_equal(_settings(walked.body), before)
	made.before_slide = func(walked):
		if walked.ticks > 0:
			check_near(walked.body.get_real_velocity().slide(Vector3.UP), walked.wish, 0.1)
	await walk_lanes()


func _jump_once(walked):
	if walked.ticks == 30:
		walked.body.velocity.y = 3


func test_a_saved_tick_replays_after_the_body_has_been_elsewhere():
	for kind in SHAPES:
		for elsewhere in [Vector3(-5, 0, 3), Vector3(-5, 9, 3)]:
			for jumps in [false, true]:
				var original = _stairs(kind)
				var restored = _stairs(kind)
				restored.always_falls = original.always_falls
				original.before_slide = _jump_once if jumps else null
				restored.before_slide = func(walked):
					var body = walked.body
					var saved = [body, body.global_transform, body.velocity, body.is_on_floor()]
					body.position = elsewhere
					body.velocity = Vector3.DOWN
					body.move_and_slide()
					StepRule.restore.callv(saved)
					check_equal(body.is_on_floor(), saved[3], "%s, tick %d" % [kind, walked.ticks])
					if jumps:
						_jump_once(walked)
				restored.judge = func(walked):
					check_equal(walked.steps.size(), original.steps.size(), "%s: %s" % [kind, walked.steps])
					for tick in walked.path.size():
						check_near(walked.path[tick], original.path[tick], 0.005, "%s, tick %d" % [kind, tick])
	await walk_lanes()


func test_a_body_stands_still_half_way_onto_a_step():
	for kind in SHAPES:
		var made = lane(kind)
		made.block(0, 9, 0, 0.45)
		made.walker(kind, Vector3(-0.6, 0, 3))
		made.wish = Vector3.RIGHT * 2
		made.before_slide = func(walked):
			if walked.body.position.x > -0.35:
				walked.wish = Vector3.ZERO
				walked.body.velocity *= Vector3.UP
				check_near(walked.body.get_floor_normal(), Vector3.UP, 0.01, kind)
		made.judge = func(walked):
			check_near(walked.body.position, walked.path[20], 0.002, kind)
			check_near(walked.body.position.y, 0.45, 0.005, kind)
			check_equal([walked.steps.size(), walked.ticks_in_air], [1, 0], kind)
	await walk_lanes()


class Warnings:
	extends Logger

	var count = 0

	func _log_error(_function, _file, _line, code, _rationale, _notify, _type, _backtraces):
		count += int("StepRule" in code)


func test_a_height_that_is_no_height_means_no_steps_and_warns_once():
	var warnings = Warnings.new()
	OS.add_logger(warnings)
	for heights in [[0.0], [-1.0, NAN]]:
		for height in heights:
			var made = _stairs("capsule")
			made.step = height
			made.judge = check_stopped
		await walk_lanes()
		check_equal(warnings.count, heights.size() - 1)
	OS.remove_logger(warnings)


func test_a_profile_sets_up_a_body_that_steps_a_fifth_of_its_height():
	check_near(UnderfootAgentProfile.new().step_m, 0.5, 0)
	for size in [[1.2, 0.24], [2.9, 0.58]]:
		for spare in [0.02, -0.02]:
			var profile = UnderfootAgentProfile.of_size(size[0])
			profile.slope_deg = 30
			var made = lane("%s m tall" % size[0])
			made.block(0, 9, 0, size[1] - spare)
			made.walker("box", Vector3(-1, 0, 3))
			profile.set_up(made.body)
			check_equal(made.body.get_child_count(), 1)
			check_near(made.body.get_child(0).shape.height, size[0], 1e-6)
			check_near(made.body.floor_max_angle, PI / 6, 1e-6)
			made.step = profile.step_m
			made.wish = Vector3.RIGHT * 3
			made.judge = check_arrives.bind(size[1] - spare) if spare > 0 else check_stopped
	await walk_lanes()
