extends "audit_case.gd"
## A real body, which proves or disproves what the audit says.


func test_a_real_body_makes_each_jump_that_the_audit_counts_on():
	for trial in [[13.9, 0.0, {}], [12.5, 0.9, {}], [15.5, -3.0, {}], [17.5, 0.5, {"air_jumps": 1}], [12.0, 2.5, {"grab_height_m": 1.8}]]:
		var level = add_level(trial[0], trial[1])
		check_equal(await finding_kinds(level, trial[2]), [], trial)
		check_equal((await auditor.prove()).routes.map(func(route): return route.proved), [true], trial)
		level.free()


func test_a_real_body_gets_through_an_open_hatch_and_past_a_key_in_a_pads_flight():
	var level = add_level(18, -4)
	add_box(level, Vector3(10, -20, -2), Vector3(18, -4, 2))
	named(add_box(level, Vector3(10, -0.2, -2), Vector3(38, 0, 2)), "Hatch", "lock", "Lever")
	add_mark(level, "Lever", "", Vector3(3, 1, 0))
	await audit(level)
	check((await auditor.prove()).routes[0].proved)
	level.free()
	level = add_level(20)
	var pad = add(UnderfootLink.new(), level)
	pad.position = Vector3(8, 0, 0)
	pad.kind = UnderfootLink.Kind.JUMP_PAD
	pad.velocity = Vector3(7, 10, 0)
	var coin = named(add_box(level, Vector3(15, 0, -2), Vector3(15.2, 30, 2), Area3D), "Coin", "key")
	level.get_node("Exit").set_meta("needs", coin.name)
	check_equal(await finding_kinds(level), [])
	check((await auditor.prove()).routes[0].proved)


func test_a_body_that_cannot_do_what_the_audit_can_is_stuck():
	# No body leaves the ground with a jump that has no height.
	var level = add_level(13)
	var report = await audit(level, {"run_speed_m_s": 0.0, "jump_speed_m_s": 0.0, "jump_distance_m": 30.0})
	check_equal(report.routes.size(), 1)
	report = await auditor.prove()
	check_equal(report.routes[0].proved, false)
	check("a body got stuck" in report.text and report.routes[0].stuck_at.y < -1)


## A pit whose one side has a gully. Neither of its banks can be stood on, but a capsule walks up between them.
func _pit(has_gully):
	var level = add(Node3D.new())
	level.set_meta("kill_height_m", -30)
	add_mark(level, "Start", "player_start", Vector3(14, 3.5, 0))
	add_box(level, Vector3(-4, -1, -3), Vector3(0, 0, 3))
	add_box(level, Vector3(12, -1, -9), Vector3(16, 3, 9))
	add_box(level, Vector3(-5, -1, -3), Vector3(-4, 3, 3))
	for side in [-1, 1]:
		add_box(level, Vector3(-5, -1, 6 * side - 3), Vector3(12, 3, 6 * side + 3))
		var bank = add_box(level, Vector3.ZERO, Vector3.ONE)
		bank.position = Vector3.ZERO
		var hull = ConvexPolygonShape3D.new()
		var points = []
		for x in [0, 12]:
			var crease = x / 4.0 if has_gully else 3.0
			points += [Vector3(x, -1, 0), Vector3(x, crease, 0), Vector3(x, crease + 3.6, 3 * side), Vector3(x, -1, 3 * side)]
		hull.points = points
		bank.get_child(0).shape = hull
	return level


func test_prove_drops_a_trap_that_a_body_walks_out_of_and_keeps_a_true_one():
	for has_gully in [true, false]:
		var level = _pit(has_gully)
		check_equal(await finding_kinds(level), ["trap"])
		var report = await auditor.prove()
		check_equal([report.ok, report.findings.size(), report.disproved.size()], [true, 0, 1] if has_gully else [false, 1, 0])
		if not has_gully:
			check_equal(report.findings[0].route.proved, true, "the body has walked into it")
		level.free()
