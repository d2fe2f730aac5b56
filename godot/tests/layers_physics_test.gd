extends "case.gd"
## Layers in a game: as nodes, as added in play, and in saved states.

const BANK = {"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, 0], "to": [3, 2, 3], "material": "stone"}]}
const PINES = {"tree": {"chance": 1}, "rock": {"chance": 0}, "landform": {"chance": 0}, "clutter": {"chance": 0}}
const SQUARE = [Vector3(-5, 0, -5), Vector3(5, 0, -5), Vector3(5, 0, 5), Vector3(-5, 0, 5)]


func _world(file = {}):
	write("bank.json", BANK)
	var world = UnderfootWorld.new()
	world.world_file = write_world({"scatter": {"classes": NO_CHANCES}}.merged(file, true))
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	return add(world)


func _settled(world):
	await ticks(10)
	await settle(world)


func _felt(x, z):
	return ray(Vector3(x, 99, z), Vector3(x, -99, z)).get("position", Vector3(0, -INF, 0)).y


func _box_at(point):
	var box = add(RigidBody3D.new())
	add(CollisionShape3D.new(), box).shape = BoxShape3D.new()
	box.position = point
	return box


func _along(path, points, at = Vector3.ZERO):
	path.curve = Curve3D.new()
	for point in points:
		path.curve.add_point(point)
	path.position = at
	return path


func test_a_crater_is_felt_walked_round_and_taken_away_again():
	var world = _world()
	await _settled(world)
	check_equal(world.add_layer({"kind": "stamp", "name": "hit", "shape": "crater", "at": Vector3(12, 5, 0), "size_m": 12, "height_m": 9}), "")
	await _settled(world)
	check_near(_felt(12, 0), -9, 0.02)
	check(world.find_path(Vector3(2, 0, 0), Vector3(22, 0, 0)).length_m > 21, "the way leads round it")
	check(world.remove_layer("hit") and not world.remove_layer("hit"))
	await _settled(world)
	check_near(_felt(12, 0), 0, 0.001)
	check_near(world.find_path(Vector3(2, 0, 0), Vector3(22, 0, 0)).length_m, 20, 0.01)


func test_ground_that_rises_carries_the_bodies_on_it():
	var world = _world({"ground": {"layers": [{"kind": "stamp", "at": [80, 80]}]}})
	await _settled(world)
	var bodies = [Vector3(9, 0.5, 0), Vector3(9, -9, 0)].map(_box_at)
	bodies[1].gravity_scale = 0
	await ticks(60)
	world.add_layer({"kind": "flatten", "points": SQUARE.map(func(corner): return Vector2(corner.x + 9, corner.z)), "height_m": 3})
	await _settled(world)
	await ticks(60)
	check_near(bodies[0].position, Vector3(9, 3.5, 0), 0.1)
	check_near(bodies[1].position.y, -9, 0.01, "one in a cave stays")


func test_no_body_falls_through_ground_whose_collision_is_late():
	for layers in [[], [{"kind": "stamp", "at": [80, 80]}]]:
		var world = _world({"ground": {"layers": layers}})
		await _settled(world)
		var boxes = [_box_at(Vector3(9, 0.5, 0)), _box_at(Vector3(0, 0.5, 30))]
		await ticks(30)
		world.set_process(false)
		for x in [9, -20]:
			world.add_layer({"kind": "flatten", "points": SQUARE.map(func(corner): return Vector2(corner.x + x, corner.z)), "height_m": signi(x) * 3})
		await ticks(60)
		# As a game does that has loaded a save, and then one that comes in along the old ground.
		boxes += [Vector3(11, 3.5, 2), Vector3(-20, -2.5, 0), Vector3(7, 0.5, -2)].map(_box_at)
		for tick in 60:
			world.get_terrain()._view.watch_bodies(true, false)
			await ticks(1)
		check(not boxes[1].axis_lock_linear_y, "one on ground that is as it was is free")
		world.set_process(true)
		await _settled(world)
		await ticks(60)
		for index in boxes.size():
			check_near(boxes[index].position.y, [3.5, 0.5, 3.5, -2.5, 3.5][index], 0.1, "box %d" % index)
			check(not boxes[index].axis_lock_linear_y)
		for node in boxes + [world]:
			node.free()


func test_a_character_that_was_lifted_cannot_walk_where_the_ground_is_not_solid_yet():
	var world = _world({"ground": {"layers": [{"kind": "stamp", "at": [80, 80]}]}})
	await _settled(world)
	var walker = add(CharacterBody3D.new())
	world.set_process(false)
	world.add_layer({"kind": "flatten", "points": SQUARE.map(func(corner): return Vector2(corner.x, corner.z)), "height_m": 3})
	check_equal([walker.axis_lock_linear_x, walker.axis_lock_linear_y], [false, true])
	walker.position = Vector3(3000, 0, 0)
	world.get_terrain()._view.watch_bodies(true, false)
	check_equal([walker.axis_lock_linear_x, walker.axis_lock_linear_y], [true, true])
	world.set_process(true)
	await _settled(world)
	await ticks(5)
	check_equal([walker.axis_lock_linear_x, walker.axis_lock_linear_y], [false, false])


func test_a_layer_node_that_rises_carries_the_bodies_on_it():
	var world = _world()
	await _settled(world)
	var box = _box_at(Vector3(0, 0.5, 0))
	await ticks(30)
	add(_along(UnderfootFlatten.new(), SQUARE, Vector3(0, 3, 0)), world)
	await _settled(world)
	await ticks(60)
	check_near(box.position, Vector3(0, 3.5, 0), 0.1)


func test_a_bad_layer_changes_nothing_and_says_why():
	var world = _world()
	for layer in [{}, {"kind": "road"}, {"kind": "stamp", "at": Vector2(NAN, 0)}, {"kind": "stamp", "file": "none.png"}, {"kind": "stamp", "biome": "lava"},
			{"kind": "lake", "points": [[0, 0], [1e9, 0], [0, 1]]}, {"kind": "stamp", "size_m": self}]:
		check(world.add_layer(layer) != "", str(layer))
	check_equal(world.get_state().layers, [])


func test_a_road_is_laid_in_play_and_a_layer_of_the_file_is_removed():
	var world = _world({"ground": {"layers": [{"kind": "stamp", "name": "hill", "size_m": 40, "height_m": 12}]}, "scatter": {"classes": PINES}})
	check_equal(world.add_layer({"kind": "road", "points": PackedVector2Array([Vector2(-40, 0), Vector2(40, 0)]), "biome": "gravel"}), "")
	await _settled(world)
	var line = world.get_layer_line("layer 1")
	check(line.size() > 20 and Array(line).all(func(point): return absf(_felt(point.x, point.z) - point.y) < 0.1), "it is felt where it says, with no piece on it")
	check(world.remove_layer("hill"))
	await _settled(world)
	check_near(_felt(0, 0), 0, 0.001)


func test_the_state_takes_ground_pieces_and_voxels_to_a_late_joiner():
	var file = {"voxels": [{"name": "bank", "file": "bank.json", "at": [20, 0, 20]}], "scatter": {"classes": PINES}}
	var host = _world(file)
	var fresh = host.get_state()
	host.add_layer({"kind": "lake", "points": [[0, 0], [9.1234567891, 0], [0, 9]], "level_m": -0.5})
	host.get_scatter().remove(host.get_scatter().placements_in(Rect2(-40, -40, 30, 30))[0].key)
	host.get_part("bank").set_voxel(Vector3i(1, 2, 1), 0)
	var describe = func(world):
		return [world.get_scatter().get_fingerprint(), world.get_terrain().get_ground_at(Vector2(2, 2)),
				world.get_scatter().placements_in(Rect2(-40, -40, 80, 80)), world.get_part("bank").get_voxel(Vector3i(1, 2, 1))]
	var guest = _world(file)
	var before = describe.call(guest)
	var state = JSON.parse_string(JSON.stringify(host.get_state()))
	for damage in [{"layers": []}, {"voxels": ""}, {"format": 2}, {"pieces": {}}, {"layers": 3}]:
		check(guest.set_state(state.merged(damage, true)).error != "", str(damage))
	check(guest.set_state(null).error != "")
	check_equal(describe.call(guest), before, "a damaged state changes nothing")
	check_equal(guest.set_state(state).error, "")
	check_equal(describe.call(guest), describe.call(host))
	check(before[1] != describe.call(guest)[1] and before[3] != 0)
	guest.set_state(bytes_to_var(var_to_bytes(fresh)))
	check_equal(describe.call(guest), before)


func test_layer_nodes_lie_in_their_order_and_one_at_fault_is_left_out():
	var world = _world()
	var hill = add(UnderfootStamp.new(), world)
	var level = add(_along(UnderfootFlatten.new(), SQUARE, Vector3(0, 3, 0)), world)
	var hole = add(_along(UnderfootHole.new(), SQUARE, Vector3(40, 0, 0)), world)
	add(_along(UnderfootLake.new(), SQUARE, Vector3(-45, 0, 0)), world)
	var trail = add(_along(UnderfootTrail.new(), [Vector3(0, 0, 50), Vector3(-45, 0, 0)]), world)
	await _settled(world)
	check_near(_felt(0, 0), 3, 0.01)
	check(is_inf(_felt(40, 0)) and not world.get_ground_point(Vector3(40, 1, 0)).is_finite(), "a hole is open")
	check("under water" in trail.problem and world.get_problems().size() == 1, world.get_problems())
	trail.free()
	hole.enabled = false
	world.move_child(level, 0)
	hill.height_m = 5
	await _settled(world)
	check_near(_felt(0, 0), 8, 0.01)
	check_near(_felt(40, 0), 0, 0.01)
	check_equal(world.get_problems(), PackedStringArray())


func test_a_row_follows_its_road_and_is_solid():
	var world = _world()
	var road = add(_along(UnderfootRoad.new(), [Vector3(-12, 0, 0), Vector3(12, 0, 0)]), world)
	var row = add(UnderfootRow.new(), road)
	row.pieces = ["fence"]
	row.offset_m = 3
	await _settled(world)
	check_equal(world.get_problems(), PackedStringArray())
	for x in range(-119, 120):
		# A ray can pass exactly between two solids that touch.
		check(not ray(Vector3(x / 10.0 + 0.001, 1.1, 0), Vector3(x / 10.0 + 0.001, 1.1, 5)).is_empty(), "no gap at %s" % x)


func test_no_piece_grows_inside_the_scenes_own_bodies():
	for avoids in [false, true]:
		var world = _world({"scatter": {"classes": PINES, "avoid_solids": avoids}})
		world.navigation_within_m = 0
		var cliff = add(CSGBox3D.new())
		cliff.size = Vector3(30, 40, 30)
		cliff.use_collision = true
		var floor_slab = add(CSGBox3D.new())
		floor_slab.size = Vector3(200, 1, 200)
		floor_slab.position.y = -0.5
		floor_slab.use_collision = true
		var count = func(x): return world.get_scatter().placements_in(Rect2(x - 15, -15, 30, 30)).size()
		await _settled(world)
		check_equal([count.call(0) == 0, count.call(50) == 0], [avoids, false])
		cliff.position.x = 50
		await _settled(world)
		check_equal([count.call(0) == 0, count.call(50) == 0], [false, avoids], "they follow it")
		for node in [world, cliff, floor_slab]:
			node.free()


func test_strokes_never_replace_a_file_that_is_damaged_or_has_changed():
	var world = _world()
	var sculpt = add(UnderfootSculpt.new(), world)
	var strokes = sculpt.open_strokes(UnderfootNativeStrokes.new()).strokes
	var dab = func(before):
		var next = UnderfootNativeStrokes.new()
		next.copy(before)
		check_equal(world.get_problems(), PackedStringArray())
		var brush = {"tool": 0, "size_m": 25, "strength": 1, "falloff": 0.5, "picture": "", "yaw_deg": 0, "from": Vector3.ZERO, "to": Vector3.ZERO, "target": "", "density": 1}
		check_equal(world.get_shaping().dab(sculpt.name, next, brush, [Vector3.ZERO]), "")
		sculpt.set_strokes(next)
		return next
	strokes = dab.call(strokes)
	check_equal(sculpt.save_strokes(), "")
	var path = sculpt.strokes_file
	check(path.begins_with(scratch("")) and world.get_terrain().get_ground_at(Vector2.ZERO).height_m == 1)
	strokes = dab.call(strokes)
	FileAccess.open(path, FileAccess.WRITE).store_string("<<<<<<< HEAD")
	check_equal(sculpt.save_strokes(), "")
	check(sculpt.strokes_file != path and FileAccess.get_file_as_string(path) == "<<<<<<< HEAD")
	check_equal(world.get_terrain().get_ground_at(Vector2.ZERO).height_m, 2.0, "and no stroke is lost")
	for bad in [path, scratch("missing.sculpt")]:
		sculpt.strokes_file = bad
		check(bad in "".join(world.get_problems()) and bad in sculpt.problem, world.get_problems())
		check(bad in sculpt.open_strokes(UnderfootNativeStrokes.new()).get("error", "") and sculpt.save_strokes() == "")
	check(FileAccess.get_file_as_string(path) == "<<<<<<< HEAD" and not FileAccess.file_exists(scratch("missing.sculpt")))
