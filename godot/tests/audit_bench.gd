extends "case.gd"
## From an edit to its report, by the calls that the audit's dock makes.

const EDITS = 7


func _time(title, level, world, start):
	var audit = UnderfootAudit.new()
	audit.map_pixels = 400
	audit.start = start
	var edits = {"a moved box": add(CSGBox3D.new(), level)}
	edits["a moved box"].use_collision = true
	if world != null:
		var road = UnderfootRoad.new()
		road.curve = Curve3D.new()
		road.curve.add_point(Vector3.ZERO)
		road.curve.add_point(Vector3(20, 0, -10))
		edits["a moved road"] = add(road, world)
	var since = Time.get_ticks_msec()
	check_equal((await audit.run(level)).error, "")
	print("%s: the first audit %d ms" % [title, Time.get_ticks_msec() - since])
	for edit in edits:
		var times = []
		for index in EDITS:
			since = Time.get_ticks_msec()
			var at = Vector2(start.x + 9 * index, start.z - 14 * index - 3)
			edits[edit].position = Vector3(at.x, world.get_terrain().get_ground_at(at).height_m if world != null else start.y, at.y)
			await get_tree().process_frame
			while world != null and world.is_loading():
				await get_tree().process_frame
			check_equal((await audit.run(level)).error, "")
			times.append(Time.get_ticks_msec() - since)
		times.sort()
		print("  %s: median %d ms, worst %d ms" % [edit, times[EDITS >> 1], times[-1]])
	level.free()


func test_worlds():
	Engine.max_fps = 60
	for file in [["res://addons/underfoot/starter/world.json", Vector3(0, 2, 0)], [in_project("examples/world/world.json"), Vector3(0, 80, 0)]]:
		var level = add(Node3D.new())
		var world = UnderfootWorld.new()
		world.world_file = file[0]
		world.navigation_within_m = 0
		await settle(add(world, level))
		await _time(file[0].get_base_dir().get_file(), level, world, file[1])


func test_a_map():
	var level = add(Node3D.new())
	var map = UnderfootMap.new()
	map.map_file = in_project("examples/keep/keep.map")
	add(map, level)
	await _time("keep.map", level, null, Vector3(0, 1, 0))
