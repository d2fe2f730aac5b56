extends "audit_case.gd"
## What an agent meets in the air, after a teleporter, a pad or a leap.


func test_a_teleporter_drops_the_agent_through_what_hangs_under_its_end():
	# The second goes into another tile.
	for far in [30, 200]:
		var level = add_level(far)
		var link = add_link(level, UnderfootLink.Kind.TELEPORTER, Vector3(8, 0, 0))
		link.end = Vector3(far - 6, 9, 0)
		var key = add_mark(level, "Gold", "key", Vector3(far + 2, 7, 0))
		level.get_node("Exit").set_meta("needs", "Gold")
		check_equal(await finding_kinds(level), [], far)
		check_equal((await auditor.prove()).routes[0].proved, true, far)
		key.position.x += 3
		check("unreachable" in await finding_kinds(level), far)
		level.get_node("Exit").remove_meta("needs")
		key.free()
		named(add_box(level, Vector3(far, 5, -2), Vector3(far + 4, 5.2, 2), Area3D), "Fire", "kill")
		for place in [Vector3(far + 18, 1, 0), Vector3(far + 2, 2, 0), Vector3(far + 2, 7, 0)]:
			level.get_node("Exit").position = place
			check_equal(await finding_kinds(level), [] if place.y > 5 else ["unreachable"], place)
		level.free()


func test_a_link_that_is_never_set_off_takes_nobody_to_a_goal_on_its_way():
	for kind in [UnderfootLink.Kind.TELEPORTER, UnderfootLink.Kind.JUMP_PAD]:
		var level = add_level()
		var link = add_link(level, kind, Vector3(8, 0, 0))
		link.end = Vector3(5, 5, 0)
		link.velocity = Vector3(5, 10, 0)
		link.set_meta("needs", "Lever")
		level.get_node("Exit").position = Vector3(13, 6, 0)
		var lever = add_mark(level, "Lever", "", Vector3(3, 1, 0))
		check_equal(await finding_kinds(level), [], kind)
		lever.position.y = 20
		check((await audit(level)).findings.any(func(finding): return finding.kind == "unreachable" and finding.subject == "Exit"), kind)
		level.free()


func test_a_spring_throws_the_agent_up_to_a_key_and_a_pad_through_no_locked_door():
	var level = add_level()
	var pad = add_link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0))
	pad.velocity = Vector3(0, 10, 0)
	var key = add_mark(level, "Gold", "key", Vector3(8, 6, 0))
	level.get_node("Exit").set_meta("needs", "Gold")
	for steers in [false, true]:
		var report = await audit(level, {"air_control": steers})
		check_equal([report.findings.size(), report.warnings.size()], [0, 0])
		check_equal((await auditor.prove()).routes[0].proved, true)
	pad.velocity.y = 5
	check(not (await auditor.run(level)).findings.is_empty(), "the tiles that it has kept do not hide a weaker spring")
	pad.velocity.y = 10
	key.position.y = 9
	check("unreachable" in await finding_kinds(level))
	level.free()
	level = add_level(20)
	add_link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0)).velocity = Vector3(7, 10, 0)
	named(add_box(level, Vector3(13, -9, -9), Vector3(13.5, 30, 9)), "Door", "lock", "Lever")
	var lever = add_mark(level, "Lever", "", Vector3(30, 1, 0))
	for place in [Vector3(38, 1, 0), Vector3(16, 6, 0)]:
		level.get_node("Exit").position = place
		lever.position.x = 30
		check_equal(await finding_kinds(level), ["unreachable", "locked"], place)
		lever.position.x = 3
		check_equal(await finding_kinds(level), [], place)


func test_a_link_of_no_known_kind_is_named():
	var level = add_level()
	add_link(level, 1, Vector3(8, 0, 0)).end = Vector3(3, 0, 0)
	check("no UnderfootLink.Kind" in str((await audit(level)).warnings))


func test_a_key_in_a_pads_flight_leaves_the_agent_where_that_ends():
	var level = add_level(20)
	add_link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0)).velocity = Vector3(7, 10, 0)
	add_mark(level, "Gold", "key", Vector3(15, 6, 0))
	level.get_node("Exit").set_meta("needs", "Gold")
	check_equal(await finding_kinds(level), [])
	var fire = named(add_box(level, Vector3(18, -9, -9), Vector3(18.5, 30, 9), Area3D), "Fire", "kill")
	level.get_node("Exit").position = Vector3(1, 1, 1)
	check("unreachable" in await finding_kinds(level))
	check("what kills" in str((await audit(level)).warnings))
	fire.free()
	check("unreachable" in await finding_kinds(level))


func test_a_leap_for_a_key_is_steered_back_or_slides_back():
	var level = add_level()
	level.get_node("Exit").set_meta("needs", "Gold")
	var key = add_mark(level, "Gold", "key", Vector3(5, 2.2, 3.5))
	check_equal(await finding_kinds(level, {"air_control": true}), [])
	check("unreachable" in await finding_kinds(level, {"air_control": false}))
	# A bank rises at 60° from the floor's edge.
	var bank = add_box(level, Vector3(0, -1, -5), Vector3(30, 0, 5))
	bank.rotation_degrees.x = -60
	bank.position = Vector3(15, -0.25, 2.43)
	key.position = Vector3(5, 2.7, 2.9)
	check_equal(await finding_kinds(level, {"air_control": false}), [])


func test_a_leap_for_a_key_over_steep_ground_ends_where_that_leads():
	for floor_y in [-25.0, NAN]:
		var level = add_level()
		level.get_node("Exit").set_meta("needs", "Gold")
		add_mark(level, "Gold", "key", Vector3(5, -1, 4.5))
		# It falls away at 60° from beside the floor, to a pit with no way out, or to nothing.
		var slope = add_box(level, Vector3(0, -0.5, -20), Vector3(30, 0, 20))
		slope.position = Vector3(15, -21, 11)
		slope.rotation_degrees.x = 60
		var pit = null if is_nan(floor_y) else add_box(level, Vector3(0, floor_y - 1, 9), Vector3(10, floor_y, 30))
		check("unreachable" in await finding_kinds(level), floor_y)
		if pit != null:
			add_link(level, UnderfootLink.Kind.TELEPORTER, Vector3(5, floor_y, 20)).end = Vector3(0, -floor_y, -20)
			check_equal(await finding_kinds(level), [])
		level.free()
