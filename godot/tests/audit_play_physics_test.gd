extends "nav_case.gd"
## Keys, platforms, water, gaps in collision, and a real body that proves what the audit says of them.

var _auditor


func _box(parent, low, high, kind = StaticBody3D):
	var body = kind.new()
	body.position = (low + high) / 2
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = high - low
	body.add_child(shape)
	return add(body, parent)


func _named(node, title, group = "", needs = null):
	node.name = title
	if group != "":
		node.add_to_group(group)
	if needs != null:
		node.set_meta("needs", needs)
	return node


func _mark(parent, title, group, at, needs = null):
	var mark = add(Marker3D.new(), parent)
	mark.position = at
	return _named(mark, title, group, needs)


## A floor from x 0 to 10 with the start, and one from `far` on with the goal.
func _level(far = 10.0, height = 0.0):
	var level = add(Node3D.new())
	level.set_meta("kill_height_m", -30)
	_box(level, Vector3(0, -20, -2), Vector3(10, 0, 2))
	_box(level, Vector3(far, -20, -2), Vector3(far + 20, height, 2))
	_mark(level, "Start", "player_start", Vector3(1, 0.5, 0))
	_mark(level, "Exit", "goal", Vector3(far + 18, height + 1, 0))
	return level


func _audit(level, moves = {}):
	_auditor = UnderfootAudit.new()
	_auditor.profiles.append(UnderfootAgentProfile.from_dictionary({"run_speed_m_s": 4.5, "jump_speed_m_s": 4.5}.merged(moves, true)))
	return await _auditor.run(level)


func _kinds(level, moves = {}):
	var report = await _audit(level, moves)
	return [report.error] if report.error != "" else report.findings.map(func(finding): return finding.kind)


func _stops(route):
	return route.legs.filter(func(leg): return leg.kind == "touch").map(func(leg): return leg.name)


func test_a_lock_opens_to_the_nodes_and_the_groups_that_it_needs():
	var level = _level()
	var key = _mark(level, "Gold", "key", Vector3(5, 1, 1))
	var door = _named(_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4)), "Door", "lock", "gold")
	for index in 2:
		_mark(level, "Coin%d" % index, "coins", Vector3(17 + 3 * index, 1, 1)).add_to_group("item")
	level.get_node("Exit").set_meta("needs", "coins")
	var report = await _audit(level)
	check_equal(report.findings, [])
	check_equal(_stops(report.routes[0]), ["Gold", "Coin0", "Coin1", "Exit"])
	check_equal((await _auditor.prove()).routes[0].proved, true)
	key.position.x = 16
	check_equal(await _kinds(level), ["unreachable", "locked"])
	door.set_meta("needs", [NodePath("../Gold"), "Start"])
	door.set_meta("needs_count", 1)
	check_equal(await _kinds(level), [])
	level.get_node("Coin1").position.y = 9
	check_equal(await _kinds(level), ["unreachable", "unreachable", "locked"])
	door.set_meta("needs", "Golf")
	check("Gold" in (await _kinds(level))[0], "a slip names what was meant")
	_mark(key, "Gold", "", Vector3.ZERO)
	door.set_meta("needs", "Gold")
	check("2 nodes have that name" in (await _kinds(level))[0])


func test_a_key_left_above_a_drop_is_a_soft_lock():
	var level = _level(10, -3)
	_mark(level, "Gold", "key", Vector3(5, 1, 1))
	_named(_box(level, Vector3(24, -3, -5), Vector3(25, 5, 5)), "Door", "lock", "Gold")
	check_equal(await _kinds(level), ["soft_lock"])


func test_a_key_that_nobody_can_miss_is_no_soft_lock():
	# An area across the floor, one under the brink, and both with room to get by.
	for box in [[Vector3(5, 0, -9), Vector3(5.2, 9, 9)], [Vector3(9, -2, -9), Vector3(30, -1.9, 9)]]:
		for far_z in [9, 0.5]:
			var level = _level(10, -6)
			var key = _named(_box(level, box[0], Vector3(box[1].x, box[1].y, far_z), Area3D), "Gold", "key")
			level.get_node("Exit").set_meta("needs", "Gold")
			var report = await _audit(level)
			check_equal(report.findings.map(func(finding): return finding.kind), [] if far_z == 9 else ["soft_lock"], [box, far_z])
			for finding in report.findings:
				var area = key.global_transform * AABB(-key.get_child(0).shape.size / 2, key.get_child(0).shape.size)
				var points = finding.route.points
				check(points.size() > 2)
				for index in range(1, points.size()):
					check_equal(area.intersects_segment(points[index - 1] + Vector3.UP, points[index] + Vector3.UP), null, "its route skips the key")
			level.free()


func test_a_key_that_is_passed_before_it_counts_is_a_soft_lock():
	var level = _level(10, -6)
	_named(_box(level, Vector3(3, 0, -9), Vector3(3.2, 9, 9), Area3D), "Gold", "key", "Lever")
	_named(_box(level, Vector3(7, 0, -9), Vector3(7.2, 9, 9), Area3D), "Lever", "key")
	level.get_node("Exit").set_meta("needs", "Gold")
	check_equal((await _audit(level)).findings.map(func(finding): return [finding.kind, finding.subject]), [["soft_lock", "Gold"]])


func test_one_parted_ferry_is_left_for_another_of_its_name():
	var level = _level(50)
	for x in [10, 30]:
		var ferry = _named(_box(add(Node3D.new(), level), Vector3(x, -0.3, -2), Vector3(x + 5, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(14, 0, 0)])
		_add_wall(ferry, Vector3(x + 2.5, 0, -2), Vector3(x + 2.6, 0.7, 2))
	check_equal(await _kinds(level), [])


func _link(level, kind, at):
	var link = _named(add(UnderfootLink.new(), level), "Link")
	link.kind = kind
	link.position = at
	return link


func test_a_teleporter_drops_the_agent_through_what_hangs_under_its_end():
	# The second goes into another tile.
	for far in [30, 200]:
		var level = _level(far)
		var link = _link(level, UnderfootLink.Kind.TELEPORTER, Vector3(8, 0, 0))
		link.end = Vector3(far - 6, 9, 0)
		var key = _mark(level, "Gold", "key", Vector3(far + 2, 7, 0))
		level.get_node("Exit").set_meta("needs", "Gold")
		check_equal(await _kinds(level), [], far)
		check_equal((await _auditor.prove()).routes[0].proved, true, far)
		key.position.x += 3
		check("unreachable" in await _kinds(level), far)
		level.get_node("Exit").remove_meta("needs")
		key.free()
		_named(_box(level, Vector3(far, 5, -2), Vector3(far + 4, 5.2, 2), Area3D), "Fire", "kill")
		for place in [Vector3(far + 18, 1, 0), Vector3(far + 2, 2, 0), Vector3(far + 2, 7, 0)]:
			level.get_node("Exit").position = place
			check_equal(await _kinds(level), [] if place.y > 5 else ["unreachable"], place)
		level.free()


func test_a_link_that_is_never_set_off_takes_nobody_to_a_goal_on_its_way():
	for kind in [UnderfootLink.Kind.TELEPORTER, UnderfootLink.Kind.JUMP_PAD]:
		var level = _level()
		var link = _link(level, kind, Vector3(8, 0, 0))
		link.end = Vector3(5, 5, 0)
		link.velocity = Vector3(5, 10, 0)
		link.set_meta("needs", "Lever")
		level.get_node("Exit").position = Vector3(13, 6, 0)
		var lever = _mark(level, "Lever", "", Vector3(3, 1, 0))
		check_equal(await _kinds(level), [], kind)
		lever.position.y = 20
		check((await _audit(level)).findings.any(func(finding): return finding.kind == "unreachable" and finding.subject == "Exit"), kind)
		level.free()


func test_a_spring_throws_the_agent_up_to_a_key_and_a_pad_through_no_locked_door():
	var level = _level()
	var pad = _link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0))
	pad.velocity = Vector3(0, 10, 0)
	var key = _mark(level, "Gold", "key", Vector3(8, 6, 0))
	level.get_node("Exit").set_meta("needs", "Gold")
	for steers in [false, true]:
		var report = await _audit(level, {"air_control": steers})
		check_equal([report.findings.size(), report.warnings.size()], [0, 0])
		check_equal((await _auditor.prove()).routes[0].proved, true)
	pad.velocity.y = 5
	check(not (await _auditor.run(level)).findings.is_empty(), "the tiles that it has kept do not hide a weaker spring")
	pad.velocity.y = 10
	key.position.y = 9
	check("unreachable" in await _kinds(level))
	level.free()
	level = _level(20)
	_link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0)).velocity = Vector3(7, 10, 0)
	_named(_box(level, Vector3(13, -9, -9), Vector3(13.5, 30, 9)), "Door", "lock", "Lever")
	var lever = _mark(level, "Lever", "", Vector3(30, 1, 0))
	for place in [Vector3(38, 1, 0), Vector3(16, 6, 0)]:
		level.get_node("Exit").position = place
		lever.position.x = 30
		check_equal(await _kinds(level), ["unreachable", "locked"], place)
		lever.position.x = 3
		check_equal(await _kinds(level), [], place)


func test_a_key_in_a_pads_flight_leaves_the_agent_where_that_ends():
	var level = _level(20)
	_link(level, UnderfootLink.Kind.JUMP_PAD, Vector3(8, 0, 0)).velocity = Vector3(7, 10, 0)
	_mark(level, "Gold", "key", Vector3(15, 6, 0))
	level.get_node("Exit").set_meta("needs", "Gold")
	check_equal(await _kinds(level), [])
	var fire = _named(_box(level, Vector3(18, -9, -9), Vector3(18.5, 30, 9), Area3D), "Fire", "kill")
	level.get_node("Exit").position = Vector3(1, 1, 1)
	check("unreachable" in await _kinds(level))
	check("what kills" in str((await _audit(level)).warnings))
	fire.free()
	check("unreachable" in await _kinds(level))


func test_a_leap_for_a_key_is_steered_back_or_slides_back():
	var level = _level()
	level.get_node("Exit").set_meta("needs", "Gold")
	var key = _mark(level, "Gold", "key", Vector3(5, 2.2, 3.5))
	check_equal(await _kinds(level, {"air_control": true}), [])
	check("unreachable" in await _kinds(level, {"air_control": false}))
	# A bank rises at 60° from the floor's edge.
	var bank = _box(level, Vector3(0, -1, -5), Vector3(30, 0, 5))
	bank.rotation_degrees.x = -60
	bank.position = Vector3(15, -0.25, 2.43)
	key.position = Vector3(5, 2.7, 2.9)
	check_equal(await _kinds(level, {"air_control": false}), [])


func test_a_link_of_no_known_kind_is_named():
	var level = _level()
	_link(level, 1, Vector3(8, 0, 0)).end = Vector3(3, 0, 0)
	check("no UnderfootLink.Kind" in str((await _audit(level)).warnings))


func test_a_leap_for_a_key_over_steep_ground_ends_where_that_leads():
	for floor_y in [-25.0, NAN]:
		var level = _level()
		level.get_node("Exit").set_meta("needs", "Gold")
		_mark(level, "Gold", "key", Vector3(5, -1, 4.5))
		# It falls away at 60° from beside the floor, to a pit with no way out, or to nothing.
		var slope = _box(level, Vector3(0, -0.5, -20), Vector3(30, 0, 20))
		slope.position = Vector3(15, -21, 11)
		slope.rotation_degrees.x = 60
		var pit = null if is_nan(floor_y) else _box(level, Vector3(0, floor_y - 1, 9), Vector3(10, floor_y, 30))
		check("unreachable" in await _kinds(level), floor_y)
		if pit != null:
			_link(level, UnderfootLink.Kind.TELEPORTER, Vector3(5, floor_y, 20)).end = Vector3(0, -floor_y, -20)
			check_equal(await _kinds(level), [])
		level.free()


func test_a_thin_platform_carries_the_agent():
	for top in [0.0, 0.01, 0.02, 0.03, 0.04]:
		var level = _level(30)
		_box(level, Vector3(10.5, top - 0.02, -1), Vector3(12.5, top, 1), AnimatableBody3D).set_meta("stops", [Vector3(17, 0, 0)])
		check_equal(await _kinds(level), [], top)
		level.free()


func test_a_wall_across_a_ferry_is_passed_only_if_it_is_low_or_opens():
	for across in ["wall", "rail", "door", "half"]:
		var level = _level(30)
		var ferry = _named(_box(level, Vector3(10, -0.3, -2), Vector3(15, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(15, 0, 0)])
		ferry.sync_to_physics = false
		for z in [-2, 1.9]:
			_add_wall(ferry, Vector3(10, 0, z), Vector3(15, 3, z + 0.1))
		var lever = _mark(level, "Lever", "", Vector3(40, 1, 0))
		if across == "door":
			_named(_box(ferry, Vector3(0, 0.15, -2), Vector3(0.1, 3, 2)), "Gate", "lock", "Lever")
		else:
			_add_wall(ferry, Vector3(12.5, 0, 0 if across == "half" else -2), Vector3(12.6, 0.7 if across == "rail" else 3.0, 2))
		for turn in [0, 0.5]:
			level.rotation.y = turn
			check_equal("unreachable" in await _kinds(level), across in ["wall", "door"], [across, turn])
		lever.position.x = 5
		check_equal(await _kinds(level), ["unreachable"] if across == "wall" else [], across)
		level.free()


func test_a_platform_carries_the_agent_wherever_the_scene_moves_it():
	for mover in ["nothing", "animation", "path", "stops"]:
		var level = _level(30)
		var holder = level
		if mover == "path":
			var path = add(Path3D.new(), level)
			path.curve = Curve3D.new()
			path.curve.add_point(Vector3.ZERO)
			path.curve.add_point(Vector3(17, 0, 0))
			holder = add(PathFollow3D.new(), path)
			holder.rotation_mode = PathFollow3D.ROTATION_NONE
		var raft = _named(_box(holder, Vector3(10.5, -1.5, -1), Vector3(12.5, 0, 1), AnimatableBody3D), "Raft")
		if mover == "stops":
			raft.set_meta("stops", [Vector3(17, 0, 0)])
		if mover == "animation":
			var animation = Animation.new()
			animation.add_track(Animation.TYPE_VALUE)
			animation.track_set_path(0, "Raft:position:x")
			animation.track_insert_key(0, 0.0, 11.5)
			animation.track_insert_key(0, 1.0, 28.5)
			var player = add(AnimationPlayer.new(), level)
			player.add_animation_library("", AnimationLibrary.new())
			player.get_animation_library("").add_animation("cross", animation)
		check_equal(await _kinds(level), ["unreachable"] if mover == "nothing" else [], mover)
		if mover == "stops":
			var lever = _mark(level, "Lever", "", Vector3(40, 1, 0))
			raft.set_meta("needs", "Lever")
			check_equal(await _kinds(level), ["unreachable", "locked"])
			lever.position.x = 5
			check_equal(await _kinds(level), [])
		level.free()


func test_a_platform_carries_nobody_through_a_wall_a_fire_or_a_locked_door():
	# A raft that crosses into another tile, a lift, and one that goes both ways from where it stands.
	for stops in [[Vector3(87, 0, 0)], [Vector3(0, 20, 0)], [Vector3(0, -9, 0), Vector3(0, 20, 0)]]:
		var level = _level(12.8 + stops[-1].x, stops[-1].y)
		_named(_box(level, Vector3(10.5, -0.5, -1), Vector3(12.5, 0, 1), AnimatableBody3D), "Raft").set_meta("stops", stops)
		check_equal(await _kinds(level), [])
		var is_lift = stops[-1].x == 0
		for kind in ["wall", "kill", "lock", "pole"]:
			var low = Vector3(10, 9, -9) if is_lift else Vector3(64.2, -9, -9)
			var high = Vector3(12.8, 9.1, 9) if is_lift else Vector3(64.3, 9, 9)
			var bar = _box(level, low, high - Vector3(0, 0, 8.9 if kind == "pole" else 0.0), Area3D if kind == "kill" else StaticBody3D)
			_named(bar, "Bar", kind, "Lever" if kind == "lock" else null)
			var lever = _mark(level, "Lever", "", level.get_node("Exit").position)
			check_equal("unreachable" in await _kinds(level), kind != "pole", [stops, kind])
			lever.position = Vector3(5, 1, 0)
			check_equal("unreachable" in await _kinds(level), kind in ["wall", "kill"], [stops, kind])
			lever.free()
			bar.free()
		level.free()


func _add_wall(body, low, high):
	var shape = add(CollisionShape3D.new(), body)
	shape.shape = BoxShape3D.new()
	shape.shape.size = high - low
	shape.global_position = (low + high) / 2


func test_a_cage_is_entered_and_left_only_where_it_is_open():
	# It goes up a shaft, from the start's floor at x 10 to the goal's at x 12.
	var ends = {"front": 10.0, "back": 11.9}
	for rests in [false, true]:
		for shut in ["", "front", "back", "door", "rail"]:
			var level = _level(12, 9)
			for z in [-9, 1]:
				_box(level, Vector3(9.5, -20, z), Vector3(12.5, 20, z + 8))
			if rests:
				_box(level, Vector3(10, -20, -1), Vector3(12, -0.2, 1))
			var cage = _named(_box(level, Vector3(10, -0.2, -1), Vector3(12, 0, 1), AnimatableBody3D), "Cage")
			cage.set_meta("stops", [Vector3(0, 9, 0)])
			for z in [-1, 0.9]:
				_add_wall(cage, Vector3(10, 0, z), Vector3(12, 2.4, z + 0.1))
			if shut == "rail":
				_add_wall(cage, Vector3(11.9, 0, -1), Vector3(12, 0.7, 1))
			else:
				_add_wall(cage, Vector3(10, 2.4, -1), Vector3(12, 2.5, 1))
			if shut in ends:
				_add_wall(cage, Vector3(ends[shut], 0, -1), Vector3(ends[shut] + 0.1, 2.4, 1))
			if shut == "door":
				_named(_box(cage, Vector3(0.9, 0.1, -1), Vector3(1, 2.5, 1)), "Gate", "lock", "Lever")
				var lever = _mark(level, "Lever", "", Vector3(20, 10, 0))
				check_equal(await _kinds(level), ["unreachable", "locked"], rests)
				lever.position = Vector3(5, 1, 0)
			check_equal(await _kinds(level), ["unreachable"] if shut in ends else [], [rests, shut])
			level.free()


func test_a_ferry_is_left_round_its_end_wall_and_not_through_it():
	for width in [1, 9]:
		var level = _level(30)
		var ferry = _named(_box(level, Vector3(10, -0.3, -2), Vector3(14, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(16, 0, 0)])
		ferry.sync_to_physics = false
		_add_wall(ferry, Vector3(13.9, 0, -width), Vector3(14, 3, width))
		for turn in [0, 0.5]:
			level.rotation.y = turn
			check_equal(await _kinds(level), ["unreachable"] if width > 2 else [], [width, turn])
		level.free()


func test_a_terrace_on_a_platform_is_no_roof():
	var level = _level(30)
	var barge = _named(_box(level, Vector3(10, -0.3, -6), Vector3(22, 0, 6), AnimatableBody3D), "Barge")
	barge.set_meta("stops", [Vector3(8, 0, 0)])
	for step in 5:
		_add_wall(barge, Vector3(10, 0, 6 - 3 - 0.4 * step), Vector3(14, 3 - 0.6 * step, 6))
	_mark(level, "Lever", "key", Vector3(11, 4.6, 5))
	check_equal(await _kinds(level), [])


func test_either_gate_of_a_cage_lets_the_agent_in():
	for near in ["North", "South"]:
		var level = _level(12, 9)
		_box(level, Vector3(0, -20, -5), Vector3(12, 0, 5))
		var cage = _named(_box(level, Vector3(10, -0.2, -1), Vector3(12, 0, 1), AnimatableBody3D), "Cage")
		cage.set_meta("stops", [Vector3(0, 9, 0)])
		_add_wall(cage, Vector3(10, 0, -1), Vector3(10.1, 2.4, 1))
		for side in [["North", -1.0], ["South", 0.9]]:
			_named(_box(cage, Vector3(-1, 0.1, side[1]), Vector3(1, 2.5, side[1] + 0.1)), side[0] + "Gate", "lock", side[0])
			_mark(level, side[0], "", Vector3(5, 1, 0) if side[0] == near else Vector3(20, 10, 0))
		check_equal(await _kinds(level), [], near)
		level.free()


func test_what_lies_past_a_hatch_is_fetched_before_that_is_opened():
	var level = _level(18)
	_named(_box(level, Vector3(10, -0.2, -2), Vector3(18, 0, 2)), "Hatch", "lock", "Lever")
	_mark(level, "Lever", "", Vector3(3, 1, 0))
	_mark(level, "Coin", "", Vector3(30, 1, 0))
	_named(level.get_node("Exit"), "Exit", "", "Lever, Coin").position = Vector3(1, 1, 1)
	var report = await _audit(level)
	check_equal(_stops(report.routes[0]), ["Coin", "Lever", "Exit"])
	check_equal(report.findings.map(func(finding): return [finding.kind, finding.subject, _stops(finding.route)]), [["soft_lock", "Hatch", ["Lever"]]])
	level.get_node("Lever").set_meta("needs", "Coin")
	level.get_node("Lever").add_to_group("key")
	check_equal(await _kinds(level), [], "it cannot be opened too early")
	level.get_node("Lever").position.x = 18.5
	check_equal(await _kinds(level), ["unreachable"], "the hatch is gone before the agent can leap from it")


func test_a_real_body_gets_through_an_open_hatch_and_past_a_key_in_a_pads_flight():
	var level = _level(18, -4)
	_box(level, Vector3(10, -20, -2), Vector3(18, -4, 2))
	_named(_box(level, Vector3(10, -0.2, -2), Vector3(38, 0, 2)), "Hatch", "lock", "Lever")
	_mark(level, "Lever", "", Vector3(3, 1, 0))
	await _audit(level)
	check((await _auditor.prove()).routes[0].proved)
	level.free()
	level = _level(20)
	var pad = add(UnderfootLink.new(), level)
	pad.position = Vector3(8, 0, 0)
	pad.kind = UnderfootLink.Kind.JUMP_PAD
	pad.velocity = Vector3(7, 10, 0)
	var coin = _named(_box(level, Vector3(15, 0, -2), Vector3(15.2, 30, 2), Area3D), "Coin", "key")
	level.get_node("Exit").set_meta("needs", coin.name)
	check_equal(await _kinds(level), [])
	check((await _auditor.prove()).routes[0].proved)


func test_an_open_hatch_is_as_a_hole_of_its_size():
	for length in [1, 3.5, 5]:
		for ledge in [0, 0.3]:
			var level = _level(10 + length)
			if ledge > 0:
				_box(level, Vector3(10, -20, -2), Vector3(10 + length, 0, ledge - 2))
			_mark(level, "Lever", "", Vector3(3, 1, 0))
			level.get_node("Exit").set_meta("needs", "Lever")
			var with_hole = await _kinds(level)
			check_equal(with_hole.is_empty(), length < 4 or ledge > 0)
			_named(_box(level, Vector3(10, -0.2, ledge - 2), Vector3(10 + length, 0, 2)), "Hatch", "lock", "Lever")
			check_equal(await _kinds(level), with_hole, [length, ledge])
			level.free()


func test_a_locked_door_is_got_over_just_when_a_wall_of_its_size_is():
	for height in [0.2, 0.9, 1.2, 1.8, 3]:
		for crate_x in [25, 13, 12]:
			var level = _level()
			_box(level, Vector3(crate_x, 0, -2), Vector3(crate_x + 1, 0.9, 0))
			var door = _box(level, Vector3(14, 0, -9), Vector3(14.4, height, 9))
			var is_barred = "unreachable" in await _kinds(level)
			_mark(level, "Lever", "", Vector3(20, 1, 0))
			_named(door, "Door", "lock", "Lever").add_to_group("barrier")
			check_equal(await _kinds(level), ["unreachable", "locked"] if is_barred else [], [height, crate_x])
			level.free()


func test_a_shut_hatch_is_floor_and_an_open_one_leads_down_and_up_its_stairs():
	# The hatch is too long to jump. Under it is a cellar, with a coin that the goal needs.
	var level = _level(18)
	_box(level, Vector3(10, -20, -2), Vector3(18, -3, 2))
	_named(_box(level, Vector3(10, -0.2, -2), Vector3(18, 0, 2)), "Hatch", "lock", "Lever")
	var lever = _mark(level, "Lever", "", Vector3(25, 1, 0))
	_mark(level, "Coin", "", Vector3(11, -2.8, 0))
	level.get_node("Exit").set_meta("needs", "Coin")
	check_equal(await _kinds(level), ["unreachable"], "no way leads back up")
	for step in 7:
		_box(level, Vector3(15.5 + 0.35 * step, -3, -2), Vector3(18, -2.6 + 0.37 * step, 2))
	var report = await _audit(level, {"jump_speed_m_s": 1})
	check_equal([report.findings, _stops(report.routes[0])], [[], ["Lever", "Coin", "Exit"]])
	lever.position = Vector3(12, -2.8, 1)
	level.get_node("Start").position.x = 12
	check_equal(await _kinds(level), ["unreachable", "locked", "locked"], "a start on it does not fall through")


func test_only_a_swimmer_gets_out_of_a_pool():
	var level = _level(30)
	level.remove_meta("kill_height_m")
	_box(level, Vector3(10, -20, -2), Vector3(30, -5, 2))
	_box(level, Vector3(10, -5, -2), Vector3(30, -0.2, 2), Area3D).add_to_group("water")
	check_equal(await _kinds(level), ["trap", "unreachable"])
	check_equal(await _kinds(level, {"swims": true}), [])


func test_a_floor_that_is_drawn_and_does_not_collide_is_a_gap():
	var level = _level(12)
	var plank = _named(add(MeshInstance3D.new(), level), "Plank")
	plank.mesh = BoxMesh.new()
	plank.mesh.size = Vector3(2, 0.2, 2)
	plank.position = Vector3(11, -0.1, 0)
	var report = await _audit(level)
	if check_equal(report.findings.map(func(finding): return [finding.kind, finding.subject]), [["collision_gap", "Plank"]]):
		check_near(report.findings[0].at, Vector3(11, 0, 0), 1.3)
	plank.position.y = -0.5
	check_equal(await _kinds(level), [], "it is under the brink, as water is")
	plank.position.y = -0.1
	plank.create_convex_collision()
	check_equal(await _kinds(level), [])


func test_a_real_body_makes_each_jump_that_the_audit_counts_on():
	for trial in [[13.9, 0.0, {}], [12.5, 0.9, {}], [15.5, -3.0, {}], [17.5, 0.5, {"air_jumps": 1}], [12.0, 2.5, {"grab_height_m": 1.8}]]:
		var level = _level(trial[0], trial[1])
		check_equal(await _kinds(level, trial[2]), [], trial)
		check_equal((await _auditor.prove()).routes.map(func(route): return route.proved), [true], trial)
		level.free()


func test_a_body_that_cannot_do_what_the_audit_can_is_stuck():
	# No body leaves the ground with a jump that has no height.
	var level = _level(13)
	var report = await _audit(level, {"run_speed_m_s": 0.0, "jump_speed_m_s": 0.0, "jump_distance_m": 30.0})
	check_equal(report.routes.size(), 1)
	report = await _auditor.prove()
	check_equal(report.routes[0].proved, false)
	check("a body got stuck" in report.text and report.routes[0].stuck_at.y < -1)


## A pit whose one side has a gully. Neither of its banks can be stood on, but a capsule walks up between them.
func _pit(has_gully):
	var level = add(Node3D.new())
	level.set_meta("kill_height_m", -30)
	_mark(level, "Start", "player_start", Vector3(14, 3.5, 0))
	_box(level, Vector3(-4, -1, -3), Vector3(0, 0, 3))
	_box(level, Vector3(12, -1, -9), Vector3(16, 3, 9))
	_box(level, Vector3(-5, -1, -3), Vector3(-4, 3, 3))
	for side in [-1, 1]:
		_box(level, Vector3(-5, -1, 6 * side - 3), Vector3(12, 3, 6 * side + 3))
		var bank = _box(level, Vector3.ZERO, Vector3.ONE)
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
		check_equal(await _kinds(level), ["trap"])
		var report = await _auditor.prove()
		check_equal([report.ok, report.findings.size(), report.disproved.size()], [true, 0, 1] if has_gully else [false, 1, 0])
		if not has_gully:
			check_equal(report.findings[0].route.proved, true, "the body has walked into it")
		level.free()


func test_a_group_on_a_folder_counts_for_what_is_in_it_and_slips_are_named():
	var level = _level()
	var folder = _named(add(Node3D.new(), level), "Coins", "coins")
	_mark(folder, "Near", "", Vector3(5, 1, 0))
	_mark(folder, "Far", "", Vector3(20, 1, 0))
	var door = _named(_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4), AnimatableBody3D), "Door", "", "coins")
	check("not in the group lock" in str((await _audit(level)).warnings))
	door.add_to_group("lock")
	check("It needs Coins/Near, Coins/Far" in (await _audit(level)).text)


func test_only_what_the_scenes_player_collides_with_counts():
	var level = _level()
	_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4)).collision_layer = 4
	check_equal(await _kinds(level), ["unreachable"])
	_named(_box(level, Vector3(1, 0, 0), Vector3(2, 2, 1), CharacterBody3D), "Player")
	check_equal(await _kinds(level), [])


func test_voxels_in_the_group_lock_are_a_door():
	var level = _level()
	var bank = UnderfootVoxels.new()
	bank.voxel_file = write("bank.json", {"materials": [{"id": 1, "name": "earth"}], "voxels": [{"at": [12, 0, -6], "to": [13, 4, 5], "material": "earth"}]})
	add(bank, level)
	check_equal(await _kinds(level), ["unreachable"])
	_named(bank, "Bank", "lock", "Shovel")
	var shovel = _mark(level, "Shovel", "key", Vector3(5, 1, 0))
	check_equal(await _kinds(level), [])
	shovel.position.x = 20
	check("locked" in await _kinds(level))


func test_an_island_that_is_not_finalized_carries_the_agent():
	var level = _level(40.0)
	var body = add(AnimatableBody3D.new(), level)
	var island = UnderfootIsland.new()
	island.build_when_ready = false
	island.body = body
	island.position = Vector3(13, -1, 0)
	add(CSGBox3D.new(), island).size = Vector3(6, 2, 6)
	add(island, level)
	check_equal(await _kinds(level), ["unreachable"])
	body.set_meta("stops", [Vector3(24, 0, 0)])
	check_equal(await _kinds(level), [])
	body.free()
	check_equal(await _kinds(level), ["unreachable"])
	island.set_meta("stops", [Vector3(24, 0, 0)])
	check_equal(await _kinds(level), [])


func test_a_finalized_island_is_no_mismatch_in_any_body():
	var level = _level(40.0)
	var island = UnderfootIsland.new()
	island.build_when_ready = false
	island.body = add(AnimatableBody3D.new(), level)
	island.body.set_meta("stops", [Vector3(24, 0, 0)])
	island.position = Vector3(13, -1, 0)
	add(CSGBox3D.new(), island).size = Vector3(6, 2, 6)
	add(CSGBox3D.new(), island).size = Vector3(2, 6, 2)
	island.get_child(1).position.y = -3
	island.settings = UnderfootIslandSettings.new()
	island.settings.offset_amplitude_m = Vector3(1.4, 0.05, 1.4)
	island.settings.hull_tolerance_m = 0.3
	check_equal(await add(island, level).finalize(), "")
	check_equal(await _kinds(level), [])
	add(MeshInstance3D.new(), island.body).mesh = BoxMesh.new()
	add(CollisionShape3D.new(), island.body).shape = BoxShape3D.new()
	island.body.get_child(-2).position = Vector3(13, 5, 0)
	check_equal(await _kinds(level), ["collision_mismatch"], "what a user adds to the body is still compared")
	island.body.get_child(-2).free()
	add(CSGBox3D.new(), island).size = Vector3(1, 8, 1)
	island.settings.hull_max_count = 1
	await island.finalize()
	check("hulls" in str((await _audit(level)).findings.filter(func(finding): return finding.kind == "collision_mismatch")), "so are too few hulls")
