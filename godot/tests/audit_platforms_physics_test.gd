extends "audit_case.gd"
## Lifts, ferries and islands: where they carry an agent, and what stops it from getting on or off.


func _add_wall(body, low, high):
	var shape = add(CollisionShape3D.new(), body)
	shape.shape = BoxShape3D.new()
	shape.shape.size = high - low
	shape.global_position = (low + high) / 2


func test_a_thin_platform_carries_the_agent():
	for top in [0.0, 0.01, 0.02, 0.03, 0.04]:
		var level = add_level(30)
		add_box(level, Vector3(10.5, top - 0.02, -1), Vector3(12.5, top, 1), AnimatableBody3D).set_meta("stops", [Vector3(17, 0, 0)])
		check_equal(await finding_kinds(level), [], top)
		level.free()


func test_a_platform_carries_the_agent_wherever_the_scene_moves_it():
	for mover in ["nothing", "animation", "path", "stops"]:
		var level = add_level(30)
		var holder = level
		if mover == "path":
			var path = add(Path3D.new(), level)
			path.curve = Curve3D.new()
			path.curve.add_point(Vector3.ZERO)
			path.curve.add_point(Vector3(17, 0, 0))
			holder = add(PathFollow3D.new(), path)
			holder.rotation_mode = PathFollow3D.ROTATION_NONE
		var raft = named(add_box(holder, Vector3(10.5, -1.5, -1), Vector3(12.5, 0, 1), AnimatableBody3D), "Raft")
		if mover == "stops":
			raft.set_meta("stops", [Vector3(17, 0, 0)])
		if mover == "animation":
			add_animation(level, "Raft:position:x", 11.5, 28.5)
		check_equal(await finding_kinds(level), ["unreachable"] if mover == "nothing" else [], mover)
		if mover == "stops":
			var lever = add_mark(level, "Lever", "", Vector3(40, 1, 0))
			raft.set_meta("needs", "Lever")
			check_equal(await finding_kinds(level), ["unreachable", "locked"])
			lever.position.x = 5
			check_equal(await finding_kinds(level), [])
		level.free()


func test_a_platform_carries_nobody_through_a_wall_a_fire_or_a_locked_door():
	# A raft that crosses into another tile, a lift, and one that goes both ways from where it stands.
	for stops in [[Vector3(87, 0, 0)], [Vector3(0, 20, 0)], [Vector3(0, -9, 0), Vector3(0, 20, 0)]]:
		var level = add_level(12.8 + stops[-1].x, stops[-1].y)
		named(add_box(level, Vector3(10.5, -0.5, -1), Vector3(12.5, 0, 1), AnimatableBody3D), "Raft").set_meta("stops", stops)
		check_equal(await finding_kinds(level), [])
		var is_lift = stops[-1].x == 0
		for kind in ["wall", "kill", "lock", "pole"]:
			var low = Vector3(10, 9, -9) if is_lift else Vector3(64.2, -9, -9)
			var high = Vector3(12.8, 9.1, 9) if is_lift else Vector3(64.3, 9, 9)
			var bar = add_box(level, low, high - Vector3(0, 0, 8.9 if kind == "pole" else 0.0), Area3D if kind == "kill" else StaticBody3D)
			named(bar, "Bar", kind, "Lever" if kind == "lock" else null)
			var lever = add_mark(level, "Lever", "", level.get_node("Exit").position)
			check_equal("unreachable" in await finding_kinds(level), kind != "pole", [stops, kind])
			lever.position = Vector3(5, 1, 0)
			check_equal("unreachable" in await finding_kinds(level), kind in ["wall", "kill"], [stops, kind])
			lever.free()
			bar.free()
		level.free()


func test_a_wall_across_a_ferry_is_passed_only_if_it_is_low_or_opens():
	for across in ["wall", "rail", "door", "half"]:
		var level = add_level(30)
		var ferry = named(add_box(level, Vector3(10, -0.3, -2), Vector3(15, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(15, 0, 0)])
		ferry.sync_to_physics = false
		for z in [-2, 1.9]:
			_add_wall(ferry, Vector3(10, 0, z), Vector3(15, 3, z + 0.1))
		var lever = add_mark(level, "Lever", "", Vector3(40, 1, 0))
		if across == "door":
			named(add_box(ferry, Vector3(0, 0.15, -2), Vector3(0.1, 3, 2)), "Gate", "lock", "Lever")
		else:
			_add_wall(ferry, Vector3(12.5, 0, 0 if across == "half" else -2), Vector3(12.6, 0.7 if across == "rail" else 3.0, 2))
		for turn in [0, 0.5]:
			level.rotation.y = turn
			check_equal("unreachable" in await finding_kinds(level), across in ["wall", "door"], [across, turn])
		lever.position.x = 5
		check_equal(await finding_kinds(level), ["unreachable"] if across == "wall" else [], across)
		level.free()


func test_one_parted_ferry_is_left_for_another_of_its_name():
	var level = add_level(50)
	for x in [10, 30]:
		var ferry = named(add_box(add(Node3D.new(), level), Vector3(x, -0.3, -2), Vector3(x + 5, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(14, 0, 0)])
		_add_wall(ferry, Vector3(x + 2.5, 0, -2), Vector3(x + 2.6, 0.7, 2))
	check_equal(await finding_kinds(level), [])


func test_a_ferry_is_left_round_its_end_wall_and_not_through_it():
	for width in [1, 9]:
		var level = add_level(30)
		var ferry = named(add_box(level, Vector3(10, -0.3, -2), Vector3(14, 0, 2), AnimatableBody3D), "Ferry")
		ferry.set_meta("stops", [Vector3(16, 0, 0)])
		ferry.sync_to_physics = false
		_add_wall(ferry, Vector3(13.9, 0, -width), Vector3(14, 3, width))
		for turn in [0, 0.5]:
			level.rotation.y = turn
			check_equal(await finding_kinds(level), ["unreachable"] if width > 2 else [], [width, turn])
		level.free()


func test_a_cage_is_entered_and_left_only_where_it_is_open():
	# It goes up a shaft, from the start's floor at x 10 to the goal's at x 12.
	var ends = {"front": 10.0, "back": 11.9}
	for rests in [false, true]:
		for shut in ["", "front", "back", "door", "rail"]:
			var level = add_level(12, 9)
			for z in [-9, 1]:
				add_box(level, Vector3(9.5, -20, z), Vector3(12.5, 20, z + 8))
			if rests:
				add_box(level, Vector3(10, -20, -1), Vector3(12, -0.2, 1))
			var cage = named(add_box(level, Vector3(10, -0.2, -1), Vector3(12, 0, 1), AnimatableBody3D), "Cage")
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
				named(add_box(cage, Vector3(0.9, 0.1, -1), Vector3(1, 2.5, 1)), "Gate", "lock", "Lever")
				var lever = add_mark(level, "Lever", "", Vector3(20, 10, 0))
				check_equal(await finding_kinds(level), ["unreachable", "locked"], rests)
				lever.position = Vector3(5, 1, 0)
			check_equal(await finding_kinds(level), ["unreachable"] if shut in ends else [], [rests, shut])
			level.free()


func test_either_gate_of_a_cage_lets_the_agent_in():
	for near in ["North", "South"]:
		var level = add_level(12, 9)
		add_box(level, Vector3(0, -20, -5), Vector3(12, 0, 5))
		var cage = named(add_box(level, Vector3(10, -0.2, -1), Vector3(12, 0, 1), AnimatableBody3D), "Cage")
		cage.set_meta("stops", [Vector3(0, 9, 0)])
		_add_wall(cage, Vector3(10, 0, -1), Vector3(10.1, 2.4, 1))
		for side in [["North", -1.0], ["South", 0.9]]:
			named(add_box(cage, Vector3(-1, 0.1, side[1]), Vector3(1, 2.5, side[1] + 0.1)), side[0] + "Gate", "lock", side[0])
			add_mark(level, side[0], "", Vector3(5, 1, 0) if side[0] == near else Vector3(20, 10, 0))
		check_equal(await finding_kinds(level), [], near)
		level.free()


func test_a_terrace_on_a_platform_is_no_roof():
	var level = add_level(30)
	var barge = named(add_box(level, Vector3(10, -0.3, -6), Vector3(22, 0, 6), AnimatableBody3D), "Barge")
	barge.set_meta("stops", [Vector3(8, 0, 0)])
	for step in 5:
		_add_wall(barge, Vector3(10, 0, 6 - 3 - 0.4 * step), Vector3(14, 3 - 0.6 * step, 6))
	add_mark(level, "Lever", "key", Vector3(11, 4.6, 5))
	check_equal(await finding_kinds(level), [])


func test_an_island_that_is_not_finalized_carries_the_agent():
	var level = add_level(40.0)
	var body = add(AnimatableBody3D.new(), level)
	var island = UnderfootIsland.new()
	island.build_when_ready = false
	island.body = body
	island.position = Vector3(13, -1, 0)
	add(CSGBox3D.new(), island).size = Vector3(6, 2, 6)
	add(island, level)
	check_equal(await finding_kinds(level), ["unreachable"])
	body.set_meta("stops", [Vector3(24, 0, 0)])
	check_equal(await finding_kinds(level), [])
	body.free()
	check_equal(await finding_kinds(level), ["unreachable"])
	island.set_meta("stops", [Vector3(24, 0, 0)])
	check_equal(await finding_kinds(level), [])


func test_an_island_waits_for_what_it_needs_wherever_the_playhead_is():
	var level = add_level(40.0)
	var island = named(UnderfootIsland.new(), "Ferry", "", "Ticket")
	island.build_when_ready = false
	island.body = named(add(AnimatableBody3D.new(), island), "Body")
	island.body.sync_to_physics = false
	island.position = Vector3(13, -1, 0)
	add(CSGBox3D.new(), island).size = Vector3(6, 2, 6)
	add(island, level)
	var player = add_animation(level, "Ferry/Body:position", Vector3.ZERO, Vector3(24, 0, 0))
	var ticket = add_mark(level, "Ticket", "", Vector3.ZERO)
	for is_finalized in [false, true]:
		if is_finalized:
			await island.finalize()
		for time in [0, 1]:
			player.seek(time, true)
			ticket.position = Vector3(5, 1, 0)
			check_equal(await finding_kinds(level), [], [is_finalized, time])
			ticket.position = Vector3(45, 1, 0)
			check_equal(await finding_kinds(level), ["unreachable", "locked"], [is_finalized, time])
