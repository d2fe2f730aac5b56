extends "case.gd"

const SKY = {"voxel_m": 0.5, "rounding_m": 0, "shapes": [{"shape": "box", "size": [14, 2, 14], "crisp": true}]}


func _file(more = {}):
	write("sky.json", SKY)
	write("wall.json", {"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, -3], "to": [0, 2, 3], "material": "stone"}]})
	return {"scatter": {"classes": NO_CHANCES}, "agents": {"hero": {"ledge_m": 0.2}, "mouse": {"radius_m": 0.1, "height_m": 0.3, "step_m": 0.1}}}.merged(more, true)


func _add_world(file):
	var world = UnderfootWorld.new()
	world.world_file = write_world(file)
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	await settle(add(world))
	check_equal(world.get_problems(), PackedStringArray())
	return world


func _length(world, agent = 0):
	await ticks(2)
	await settle(world)
	return world.find_path(Vector3(2, 0, 8), Vector3(14, 0, 8), agent).length_m


func test_pieces_voxels_and_bodies_change_only_their_tiles():
	var world = await _add_world(_file({"voxels": [{"file": "wall.json", "at": [8, 0, 40]}]}))
	check_near(await _length(world), 12, 0.001)
	var built = world.get_tiles_built()
	var placed = world.get_scatter().place("boulder_large", Vector2(8, 8))
	check(await _length(world) > 12.3, "the path goes round the boulder")
	check_equal(world.get_tiles_built(), built + 1)
	world.get_scatter().remove(placed.key)
	check_near(await _length(world), 12, 0.001)
	check_equal(world.get_tiles_built(), built + 2)

	var voxels = world.get_part("Wall")
	voxels.fill(Vector3i(0, 0, -35), Vector3i(0, 2, -29), voxels.make_voxel("stone"))
	check(await _length(world) > 13, "and round the wall")
	voxels.set_voxel(Vector3i(0, 0, -32), UnderfootVoxels.AIR)
	check(await _length(world) > 13 and await _length(world, "Mouse") < 12.1, "only the mouse fits the hole")
	voxels.clear()

	var door = add(CSGBox3D.new(), world)
	door.use_collision = true
	door.name = "Door"
	door.add_to_group("nav_door")
	door.size = Vector3(1, 4, 6)
	door.position = Vector3(8, 0, 8)
	world.refresh_navigation()
	check_near(await _length(world), 12, 0.001)
	world.set_gate_shut("door", true)
	check(await _length(world) > 13, "and round a shut door")
	check_equal(world.get_gate_names(), PackedStringArray(["Door"]))
	check_equal((await world.request_path(Vector3(2, 0, 8), Vector3(14, 0, 8))).length_m, await _length(world))
	check("navigation_within_m" in world.find_path(Vector3.ZERO, Vector3(500, 0, 0)).reason)
	check_equal(world.find_path(Vector3.ZERO, Vector3.ONE, "troll").reason, "there is no such agent")


func test_navigation_follows_the_viewer():
	var world = await _add_world(_file())
	var far = Vector3(3000, 0, -3000)
	check(not world.get_ground_point(far).is_finite())
	world.viewers[0].position = far
	await _length(world)
	check_near(world.get_ground_point(far + Vector3.UP * 9), far, 0.001)
	check(not world.get_ground_point(Vector3.ZERO).is_finite(), "the tiles behind are dropped")
	var partial = world.find_path(far, Vector3(0, 0, -3000), 0, 10)
	check(not partial.found and partial.points[-1].x < far.x - 48, "it leads as near as it can")


func test_a_moving_island_carries_its_pieces_its_navigation_and_a_walker():
	var file = _file({"islands": [{"file": "sky.json", "at": [0, 20, 0], "moves": true}]})
	file.scatter.placed = [{"piece": "boulder_large", "at": [0, 0], "surface": "sky"}]
	var world = await _add_world(file)
	var island = world.get_part("sky")
	var built = world.get_tiles_built()
	island.position += Vector3(9, 3, 0)
	island.rotation.y = 1
	await ticks(3)
	var ends = [island.to_global(Vector3(-5, 1.1, 0)), island.to_global(Vector3(5, 1.1, 0))]
	var path = world.find_path(ends[0], ends[1])
	check(path.found and path.length_m > 10.3, path)
	check(ray(island.to_global(Vector3.UP * 9), island.position).position.y > 24.5, "the boulder has come along")
	var body = add(CharacterBody3D.new())
	world.get_agent().set_up(body)
	body.position = ends[0]
	var follower = UnderfootFollower.new(body, world.get_agent())
	follower.follow(path)
	for tick in 300:
		await ticks(1)
		island.position.z += 0.02
		follower.move(1.0 / 60)
	check_near(island.to_local(body.position), Vector3(5, 1, 0), 0.3)
	check_equal(world.get_tiles_built(), built)


func test_a_moving_island_has_ways_on_and_off_while_it_stands_at_the_ground():
	var world = await _add_world(_file({"islands": [{"file": "sky.json", "at": [0, 20, 0], "moves": true}]}))
	var island = world.get_part("sky")
	for trip in [[-0.8, true], [5.0, false]]:
		island.position.y = trip[0]
		await ticks(6)
		var ends = [Vector3(25, 0, 0), island.to_global(Vector3(0, 1, 0))]
		check_equal([world.find_path(ends[0], ends[1]).found, world.find_path(ends[1], ends[0]).found], [trip[1], trip[1]])


func test_a_saved_file_is_read_again_and_a_bad_one_leaves_the_world():
	var file = _file({"voxels": [{"file": "wall.json", "at": [8, 0, 40]}]})
	var world = await _add_world(file)
	var kept = world.get_scatter().place("boulder_large", Vector2(-20, -20))
	file.voxels[0].at = [8, 0, 8]
	write("world.json", file)
	check_equal(await world.reloaded, "")
	check(await _length(world) > 13)
	check_equal(world.get_scatter().get_placement(kept.key), kept)
	write("wall.json", "{")
	check("voxels[0].file" in await world.reloaded)
	check(await _length(world) > 13 and not ray(Vector3(2, 1, 8), Vector3(14, 1, 8)).is_empty(), "the wall stands")
	write("wall.json", {})
	check_equal(await world.reloaded, "")
	check_near(await _length(world), 12, 0.001)
	check_equal(world.get_problems(), PackedStringArray())
	write("wall.json", " {}")
	check_equal(world.reload(), "")
	var part = world.get_part("wall")
	var reloads = []
	world.reloaded.connect(reloads.append)
	write("kit/Thumbs.db", "a file manager's")
	await seconds(0.6)
	check_equal(reloads, [], "what has been read is not read again, nor for a stray file in the kit")
	check(part != null and world.get_part("wall") == part)


func test_a_built_model_is_solid_wherever_the_world_is():
	DirAccess.copy_absolute(in_project("examples/demo/cellar.map"), scratch("cellar.map"))
	var file = _file({
		"ground": {"kind": "generated", "form": "land", "size_m": 96, "origin_m": [-48, -48]},
		"scatter": {"classes": NO_CHANCES, "placed": [{"piece": "boulder_large", "at": [-9, 9]}, {"piece": "arch", "at": [-20, -20]}]},
		"islands": [{"file": "sky.json", "at": [20, 40, 20]}], "voxels": [{"file": "wall.json", "at": [4, 30, 0]}],
		"maps": [{"file": "cellar.map", "at": [20, 30, -20]}],
	})
	var heights = func():
		var found = []
		for index in 10_000:
			var at = Vector3(index % 100 * 0.64 - 31.93, 0, floorf(index / 100.0) * 0.64 - 31.91)
			found.append(ray(at + Vector3.UP * 99, at + Vector3.DOWN * 99).get("position", Vector3.INF).y)
		return found
	var world = await _add_world(file)
	var live = heights.call()
	world.free()
	underfoot(["build", scratch("world.json"), "-o", scratch("out")])
	var state = GLTFState.new()
	var document = GLTFDocument.new()
	check_equal(document.append_from_file(scratch("out/world.glb"), state), OK)
	add(document.generate_scene(state))
	await ticks(2)
	var built = heights.call()
	var differing = range(live.size()).filter(func(index): return not absf(live[index] - built[index]) < 0.05)
	check(differing.size() <= 5, "%d rays differ" % differing.size())


func test_what_is_wrong_with_a_map_is_among_the_world_s_problems():
	write("hut.map", FileAccess.get_file_as_string(in_project("tests/fuzz/corpus/map/floor")))
	var world = await _add_world(_file({"maps": [{"file": "hut.map"}]}))
	write("world.json", _file({"maps": [{"file": "hut.map", "textures": "kit"}, {"file": "hut.map", "name": "twin", "textures": "kit"}]}))
	check_equal(world.reload(), "")
	check(world.get_problems().size() == 1 and "none of the map's textures" in world.get_problems()[0], world.get_problems())


func test_it_can_be_freed_at_any_moment():
	var path = write_world(_file({"islands": [{"file": "sky.json", "moves": true}]}))
	for frames in [0, 1, 3, 9]:
		var world = UnderfootWorld.new()
		world.world_file = path
		add(world)
		await ticks(frames)
		world.request_path(Vector3.ZERO, Vector3.ONE)
		world.free()
	check_equal(get_child_count(), 0)
