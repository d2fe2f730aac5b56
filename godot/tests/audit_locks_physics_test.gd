extends "audit_case.gd"
## Keys, doors and hatches, and the orders in which they can be taken.


func test_a_lock_opens_to_the_nodes_and_the_groups_that_it_needs():
	var level = add_level()
	var key = add_mark(level, "Gold", "key", Vector3(5, 1, 1))
	var door = named(add_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4)), "Door", "lock", "gold")
	for index in 2:
		add_mark(level, "Coin%d" % index, "coins", Vector3(17 + 3 * index, 1, 1)).add_to_group("item")
	level.get_node("Exit").set_meta("needs", "coins")
	var report = await audit(level)
	check_equal(report.findings, [])
	check_equal(stops_of(report.routes[0]), ["Gold", "Coin0", "Coin1", "Exit"])
	check_equal((await auditor.prove()).routes[0].proved, true)
	key.position.x = 16
	check_equal(await finding_kinds(level), ["unreachable", "locked"])
	door.set_meta("needs", [NodePath("../Gold"), "Start"])
	door.set_meta("needs_count", 1)
	check_equal(await finding_kinds(level), [])
	level.get_node("Coin1").position.y = 9
	check_equal(await finding_kinds(level), ["unreachable", "unreachable", "locked"])
	door.set_meta("needs", "Golf")
	check("Gold" in (await finding_kinds(level))[0], "a slip names what was meant")
	add_mark(key, "Gold", "", Vector3.ZERO)
	door.set_meta("needs", "Gold")
	check("2 nodes have that name" in (await finding_kinds(level))[0])


func test_a_key_left_above_a_drop_is_a_soft_lock():
	var level = add_level(10, -3)
	add_mark(level, "Gold", "key", Vector3(5, 1, 1))
	named(add_box(level, Vector3(24, -3, -5), Vector3(25, 5, 5)), "Door", "lock", "Gold")
	check_equal(await finding_kinds(level), ["soft_lock"])


func test_a_key_that_nobody_can_miss_is_no_soft_lock():
	# An area across the floor, one under the brink, and both with room to get by.
	for box in [[Vector3(5, 0, -9), Vector3(5.2, 9, 9)], [Vector3(9, -2, -9), Vector3(30, -1.9, 9)]]:
		for far_z in [9, 0.5]:
			var level = add_level(10, -6)
			var key = named(add_box(level, box[0], Vector3(box[1].x, box[1].y, far_z), Area3D), "Gold", "key")
			level.get_node("Exit").set_meta("needs", "Gold")
			var report = await audit(level)
			check_equal(report.findings.map(func(finding): return finding.kind), [] if far_z == 9 else ["soft_lock"], [box, far_z])
			for finding in report.findings:
				var area = key.global_transform * AABB(-key.get_child(0).shape.size / 2, key.get_child(0).shape.size)
				var points = finding.route.points
				check(points.size() > 2)
				for index in range(1, points.size()):
					check_equal(area.intersects_segment(points[index - 1] + Vector3.UP, points[index] + Vector3.UP), null, "its route skips the key")
			level.free()


func test_a_key_that_is_passed_before_it_counts_is_a_soft_lock():
	var level = add_level(10, -6)
	named(add_box(level, Vector3(3, 0, -9), Vector3(3.2, 9, 9), Area3D), "Gold", "key", "Lever")
	named(add_box(level, Vector3(7, 0, -9), Vector3(7.2, 9, 9), Area3D), "Lever", "key")
	level.get_node("Exit").set_meta("needs", "Gold")
	check_equal((await audit(level)).findings.map(func(finding): return [finding.kind, finding.subject]), [["soft_lock", "Gold"]])


func test_what_lies_past_a_hatch_is_fetched_before_that_is_opened():
	var level = add_level(18)
	named(add_box(level, Vector3(10, -0.2, -2), Vector3(18, 0, 2)), "Hatch", "lock", "Lever")
	add_mark(level, "Lever", "", Vector3(3, 1, 0))
	add_mark(level, "Coin", "", Vector3(30, 1, 0))
	named(level.get_node("Exit"), "Exit", "", "Lever, Coin").position = Vector3(1, 1, 1)
	var report = await audit(level)
	check_equal(stops_of(report.routes[0]), ["Coin", "Lever", "Exit"])
	check_equal(report.findings.map(func(finding): return [finding.kind, finding.subject, stops_of(finding.route)]), [["soft_lock", "Hatch", ["Lever"]]])
	level.get_node("Lever").set_meta("needs", "Coin")
	level.get_node("Lever").add_to_group("key")
	check_equal(await finding_kinds(level), [], "it cannot be opened too early")
	level.get_node("Lever").position.x = 18.5
	check_equal(await finding_kinds(level), ["unreachable"], "the hatch is gone before the agent can leap from it")


func test_an_open_hatch_is_as_a_hole_of_its_size():
	for length in [1, 3.5, 5]:
		for ledge in [0, 0.3]:
			var level = add_level(10 + length)
			if ledge > 0:
				add_box(level, Vector3(10, -20, -2), Vector3(10 + length, 0, ledge - 2))
			add_mark(level, "Lever", "", Vector3(3, 1, 0))
			level.get_node("Exit").set_meta("needs", "Lever")
			var with_hole = await finding_kinds(level)
			check_equal(with_hole.is_empty(), length < 4 or ledge > 0)
			named(add_box(level, Vector3(10, -0.2, ledge - 2), Vector3(10 + length, 0, 2)), "Hatch", "lock", "Lever")
			check_equal(await finding_kinds(level), with_hole, [length, ledge])
			level.free()


func test_a_locked_door_is_got_over_just_when_a_wall_of_its_size_is():
	for height in [0.2, 0.9, 1.2, 1.8, 3]:
		for crate_x in [25, 13, 12]:
			var level = add_level()
			add_box(level, Vector3(crate_x, 0, -2), Vector3(crate_x + 1, 0.9, 0))
			var door = add_box(level, Vector3(14, 0, -9), Vector3(14.4, height, 9))
			var is_barred = "unreachable" in await finding_kinds(level)
			add_mark(level, "Lever", "", Vector3(20, 1, 0))
			named(door, "Door", "lock", "Lever").add_to_group("barrier")
			check_equal(await finding_kinds(level), ["unreachable", "locked"] if is_barred else [], [height, crate_x])
			level.free()


func test_a_shut_hatch_is_floor_and_an_open_one_leads_down_and_up_its_stairs():
	# The hatch is too long to jump. Under it is a cellar, with a coin that the goal needs.
	var level = add_level(18)
	add_box(level, Vector3(10, -20, -2), Vector3(18, -3, 2))
	named(add_box(level, Vector3(10, -0.2, -2), Vector3(18, 0, 2)), "Hatch", "lock", "Lever")
	var lever = add_mark(level, "Lever", "", Vector3(25, 1, 0))
	add_mark(level, "Coin", "", Vector3(11, -2.8, 0))
	level.get_node("Exit").set_meta("needs", "Coin")
	check_equal(await finding_kinds(level), ["unreachable"], "no way leads back up")
	for step in 7:
		add_box(level, Vector3(15.5 + 0.35 * step, -3, -2), Vector3(18, -2.6 + 0.37 * step, 2))
	var report = await audit(level, {"jump_speed_m_s": 1})
	check_equal([report.findings, stops_of(report.routes[0])], [[], ["Lever", "Coin", "Exit"]])
	lever.position = Vector3(12, -2.8, 1)
	level.get_node("Start").position.x = 12
	check_equal(await finding_kinds(level), ["unreachable", "locked", "locked"], "a start on it does not fall through")


func test_a_group_on_a_folder_counts_for_what_is_in_it_and_slips_are_named():
	var level = add_level()
	var folder = named(add(Node3D.new(), level), "Coins", "coins")
	add_mark(folder, "Near", "", Vector3(5, 1, 0))
	add_mark(folder, "Far", "", Vector3(20, 1, 0))
	var door = named(add_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4), AnimatableBody3D), "Door", "", "coins")
	check("not in the group lock" in str((await audit(level)).warnings))
	door.add_to_group("lock")
	check("It needs Coins/Near, Coins/Far" in (await audit(level)).text)


func test_voxels_in_the_group_lock_are_a_door():
	var level = add_level()
	var bank = UnderfootVoxels.new()
	bank.voxel_file = write("bank.json", {"materials": [{"id": 1, "name": "earth"}], "voxels": [{"at": [12, 0, -6], "to": [13, 4, 5], "material": "earth"}]})
	add(bank, level)
	check_equal(await finding_kinds(level), ["unreachable"])
	named(bank, "Bank", "lock", "Shovel")
	var shovel = add_mark(level, "Shovel", "key", Vector3(5, 1, 0))
	check_equal(await finding_kinds(level), [])
	shovel.position.x = 20
	check("locked" in await finding_kinds(level))
