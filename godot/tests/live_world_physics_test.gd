extends "case.gd"
## A world that follows its scene, its markers and its viewers, and that never makes the game wait.

const SKY = {"voxel_m": 1, "rounding_m": 0, "shapes": [{"shape": "box", "size": [14, 2, 14], "crisp": true}]}
const WALL = {"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, -3], "to": [0, 2, 3], "material": "stone"}]}
## Of more than 2,049 by 2,049 samples, so it is streamed by tile.
const TILED = {"kind": "generated", "form": "land", "size_m": 4200, "spacing_m": 2, "erosion": 0, "sea": 0}


func _new_world(file = {}, at = Vector3.ZERO):
	write("sky.json", SKY)
	write("wall.json", WALL)
	var world = UnderfootWorld.new()
	world.world_file = write_world({"scatter": {"classes": NO_CHANCES}}.merged(file, true))
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	world.viewers[0].position = at
	return world


func _settled(world):
	await ticks(3)
	await settle(world)
	return world


func _length(world):
	await _settled(world)
	return world.find_path(world.to_global(Vector3(2, 0, 8)), world.to_global(Vector3(14, 0, 8))).length_m


## Changes that Godot has no signal for are found within some frames.
func _soon(condition, what):
	for frame in 600:
		if await condition.call():
			break
		await seconds(0.005)
	check(await condition.call(), what)


func _box(kind, size, at, parent = self):
	var body = kind.new()
	add(CollisionShape3D.new(), body).shape = BoxShape3D.new()
	body.get_child(0).shape.size = size
	body.position = at
	return add(body, parent)


func _height(at):
	return ray(at + Vector3.UP * 900, at + Vector3.DOWN * 900).get("position", Vector3.INF).y


func test_the_scenes_bodies_are_followed_with_no_call():
	var world = add(_new_world())
	check_near(await _length(world), 12, 0.001)
	var wall = _box(StaticBody3D, Vector3(1, 4, 6), Vector3(8, 0, 8))
	check(await _length(world) > 13, "a wall beside the world")
	var built = world.get_tiles_built()
	wall.position.z = 14
	check_near(await _length(world), 12, 0.001, "once it has moved")
	check(world.get_tiles_built() - built <= 2, "only its tiles are built again")
	wall.get_child(0).shape.size.z = 18
	await _soon(func(): return await _length(world) > 13, "a shape that grows")
	wall.get_child(0).disabled = true
	await _soon(func(): return await _length(world) < 12.001, "a shape that is turned off")
	wall.get_child(0).disabled = false
	await _soon(func(): return await _length(world) > 13, "and on")
	wall.free()
	check_near(await _length(world), 12, 0.001, "once it is freed")


func test_links_and_islands_of_the_scene_are_followed():
	var world = add(_new_world())
	var island = UnderfootIsland.new()
	island.whitebox_file = scratch("sky.json")
	island.position = Vector3(20, 9, 0)
	check_equal(await add(island, world).finalized, "")
	await _settled(world)
	check_near(world.get_ground_point(Vector3(20, 15, 0)).y, 10, 0.1, "an island that is added")
	check(not world.find_path(Vector3.ZERO, Vector3(20, 10, 0)).found)
	var link = add(UnderfootLink.new(), world)
	link.kind = UnderfootLink.Kind.TELEPORTER
	link.end = Vector3(20, 10, 0)
	await _settled(world)
	check(world.find_path(Vector3(-3, 0, 0), Vector3(22, 10, 0)).found, "a link that is added")
	island.position.z = 20
	link.position.z = 20
	await _settled(world)
	check_near(world.get_ground_point(Vector3(20, 15, 0)).y, 0, 0.001, "where the island was")
	var path = world.find_path(Vector3(-3, 0, 0), Vector3(22, 10, 20))
	check(path.found and path.length_m > 20, "both have moved: %s" % path)


func test_it_takes_settings_and_markers():
	var world = _new_world()
	world.settings = UnderfootSettings.new()
	world.settings.classes = [UnderfootClass.new()] as Array[UnderfootClass]
	world.settings.classes[0].chance = 1.0
	var marker = add(UnderfootPlacement.new(), world)
	marker.piece = "boulder_large"
	marker.position = Vector3(8, 0, 8)
	var yard = add(UnderfootExclusion.new(), world)
	yard.shape = BoxShape3D.new()
	yard.shape.size = Vector3(60, 1, 60)
	check(await _length(add(world)) > 12.3, "the path goes round the marker's piece")
	var scatter = world.get_scatter()
	check_equal(scatter.placements_in(Rect2(-30, -30, 60, 60)).map(func(each): return each.piece), ["boulder_large"])
	check(scatter.placements_in(Rect2(40, 40, 60, 60)).size() > 20, "the settings' rocks")
	marker.free()
	check_near(await _length(world), 12, 0.001)
	check_equal(world.get_problems(), PackedStringArray())


func test_a_terrain_and_a_scatter_both_follow_a_raised_pad():
	var file = {"ground": {"kind": "generated", "size_m": 128}, "scatter": {"classes": NO_CHANCES, "placed": [{"piece": "boulder_large", "at": [64, 64]}]}}
	var terrain = add_terrain(write_world(file))
	var scatter = add_scatter(scratch("world.json"))
	await settle(scatter)
	file.ground.pads = [{"at": [64, 64], "size_m": 30, "height_m": 50}]
	write("world.json", file)
	await _soon(func(): return absf(_height(Vector3(74, 0, 64)) - 50) < 0.01, "the ground rises")
	await _soon(func(): return scatter.placements_in(Rect2(60, 60, 8, 8))[0].at.y > 49, "and so does the piece")
	check_equal(terrain.get_ground_at(Vector2(74, 64)).height_m, 50.0)


func test_a_comment_rebuilds_nothing_and_keeps_every_node():
	var world = add(_new_world({"ground": {"kind": "generated", "size_m": 128}, "islands": [{"file": "sky.json", "at": [0, 40, 0]}], "voxels": [{"file": "wall.json"}]}))
	await _settled(world)
	var state = func(): return [world.get_tile_counts(), world.find_children("*", "", true, false)]
	var before = state.call()
	write("world.json", "// Saved again.\r\n" + FileAccess.get_file_as_string(world.world_file))
	check_equal(await world.reloaded, "")
	await _settled(world)
	check_equal(state.call(), before)


func test_parts_come_and_go_with_the_viewer():
	var world = _new_world({"islands": [{"file": "sky.json", "name": "near", "at": [0, 20, 0]}, {"file": "sky.json", "name": "far", "at": [3000, 20, 0]}],
			"voxels": [{"file": "wall.json", "at": [0, 0, 30]}]})
	var added = []
	world.part_added.connect(func(part): added.append(String(part.name)))
	await _settled(add(world))
	check_equal([added, world.get_part_names()], [["near", "wall"], PackedStringArray(["near", "far", "wall"])])
	world.get_terrain().get_node("wall").set_voxel(Vector3i(0, 2, 0), UnderfootVoxels.AIR)
	world.viewers[0].position.x = 3000
	await _settled(world)
	await ticks(5)
	check_near(_height(Vector3(3000, 0, 0)), 21, 0.1)
	check_near(_height(Vector3.ZERO), 0, 0.001, "the island behind is freed")
	world.viewers[0].position.x = 0
	await _settled(world)
	check_near(_height(Vector3(0.5, 0, 30.5)), 2, 0.001, "what was dug is still dug")
	var kept = world.get_part("far")
	await _settled(world)
	check(is_instance_valid(kept) and absf(_height(Vector3(3000, 0, 0)) - 21) < 0.1, "a part that is asked for stays")


func test_waiting_for_solids_needs_only_what_is_near():
	var islands = range(60).map(func(index): return {"file": "sky.json", "name": str(index), "at": [100 * (index % 10), 20, 10 * (index - index % 10)]})
	var world = add(_new_world({"islands": islands}))
	var added = []
	world.part_added.connect(added.append)
	await world.wait_for_solids(Vector3(900, 22, 500))
	check_near(_height(Vector3(900, 0, 500)), 21, 0.1)
	check(added.size() < 10, "%d islands were begun" % added.size())


func test_tiled_ground_loads_behind_a_loading_screen_and_holds_bodies_up():
	var start = Vector3(2100, 0, 2100)
	var world = add(_new_world({"seed": 5, "ground": TILED}, start))
	var crates = [start, Vector3(300, 0, 3900)].map(func(at): return _box(RigidBody3D, Vector3.ONE, at + Vector3.UP * 130))
	check(not world.get_progress().is_empty() and not world.is_settled(), "_ready has not waited")
	while not world.is_settled():
		check(_height(start) != 0, "there is no false floor meanwhile")
		var progress = world.get_progress()
		check(progress.is_empty() or progress.done >= 0 and progress.done <= 1 and progress.stage != "", progress)
		await seconds(0.005)
	check_equal(world.get_progress(), {})
	for tick in 420:
		await ticks(1)
		OS.delay_usec(200)
	for crate in crates:
		var ground_m = world.get_terrain().get_ground_at(Vector2(crate.position.x, crate.position.z)).height_m
		check_near(crate.position.y, ground_m + 0.5, 1.5, "it has landed, near a viewer or not")
	check(not is_finite(_height(Vector3(3900, 0, 300))), "far ground is not solid")


func test_shifting_the_origin_rebuilds_nothing():
	var start = Vector3(3900, 0, 3900)
	var world = _new_world({"seed": 5, "ground": TILED, "scatter": {}}, start)
	var wall = _box(StaticBody3D, Vector3(1, 400, 6), start + Vector3(8, 0, 8))
	var door = _box(AnimatableBody3D, Vector3(1, 400, 1), start + Vector3(-35, 0, 0))
	await _settled(add(world))
	var spots = range(400).map(func(index): return start + Vector3(index % 20 - 9.63, 0, (index - index % 20) / 20.0 - 9.71) * 3)
	var ends = [2, 14].map(func(x): return world.get_ground_point(start + Vector3(x, 300, 8)))
	var before = [world.get_tile_counts(), spots.map(_height), world.find_path(ends[0], ends[1]).length_m]
	for node in [world, wall, door, world.viewers[0]]:
		node.position -= start
	await ticks(20)
	await _settled(world)
	check_equal(world.get_tile_counts(), before[0])
	for index in spots.size():
		check_near(_height(spots[index] - start), before[1][index], 0.01)
	check_near(world.find_path(ends[0] - start, ends[1] - start).length_m, before[2], 0.01)


func test_rough_ground_is_solid_just_where_it_is_drawn():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var heights = PackedFloat32Array(range(150 * 150).map(func(_index): return random.randf() * 300))
	FileAccess.open(scratch("crags.r32"), FileAccess.WRITE).store_buffer(heights.to_byte_array())
	var terrain = add_terrain(write("crags.json", {"ground": {"kind": "heightmap", "file": "crags.r32", "size_m": 4470}}))
	await ticks(2)
	for index in 1000:
		var at = Vector2(random.randf(), random.randf()) * 4470
		check_near(_height(Vector3(at.x, 0, at.y)), terrain.get_ground_at(at).height_m, 0.02, at)


func test_navigation_and_the_audit_wait_for_slow_ground_without_holding_a_frame():
	var level = add(Node3D.new())
	var terrain = UnderfootTerrain.new()
	terrain.world_file = write("w.json", {"seed": randi(), "ground": {"kind": "generated", "size_m": 60, "spacing_m": 0.05, "water": true}})
	add(terrain, level)
	var navigation = add(UnderfootNavigation.new(), level)
	navigation.build()
	var audit = UnderfootAudit.new()
	audit.run(level)
	check(terrain.is_loading() and navigation.get_progress().is_empty() and audit.get_progress().is_empty())
	level.free()
	await ticks(2)


func test_it_settles_though_a_body_keeps_moving_and_follows_it_to_rest():
	var world = add(_new_world())
	var wall = _box(StaticBody3D, Vector3(1, 4, 6), Vector3(8, 0, 30))
	var slide = func(): wall.position.z -= 0.0001
	get_tree().physics_frame.connect(slide)
	await ticks(20)
	await _soon(world.is_settled, "it settles")
	wall.position.z = 8
	await _soon(func(): return await _length(world) > 13, "and goes on following")
	wall.position.z = 30
	get_tree().physics_frame.disconnect(slide)
	await ticks(3)
	check_near(await _length(world), 12, 0.001, "to where it stops")


func test_waiting_for_solids_waits_for_the_world_that_was_last_asked_for():
	var world = await _settled(add(_new_world({"ground": {"kind": "generated", "size_m": 256}})))
	var high = {"ground": {"kind": "generated", "size_m": 256, "pads": [{"at": [99, 99], "size_m": 30, "height_m": 80}]}, "scatter": {"classes": NO_CHANCES}}
	world.world_file = write("high.json", high)
	await world.wait_for_solids(Vector3(99, 80, 99))
	check_near(_height(Vector3(99.3, 0, 99.4)), 80, 0.01)


func test_a_world_whose_file_is_taken_away_stays_empty():
	var world = add(_new_world({"ground": {"kind": "generated", "size_m": 256}}))
	var path = world.world_file
	world.world_file = ""
	await seconds(0.3)
	write("world.json", FileAccess.get_file_as_string(path) + " ")
	await seconds(0.3)
	check(not is_finite(_height(Vector3(99, 0, 99))))


func test_a_volume_is_as_near_as_what_has_been_built_in_it():
	var world = await _settled(add(_new_world({"voxels": [{"file": "wall.json"}]})))
	var wall = world.get_terrain().get_node("wall")
	wall.set_voxel(Vector3i(3000, 5, 0), wall.make_voxel("stone"))
	for x in [3000, 9000]:
		world.viewers[0].position.x = x
		await _settled(world)
		await ticks(3)
		check_equal(is_instance_valid(wall), x == 3000)
	await world.wait_for_solids(Vector3(3000, 6, 0))
	check_near(_height(Vector3(3000.5, 0, 0.5)), 6, 0.001)


func test_bodies_stay_on_a_part_that_no_viewer_is_near():
	var world = add(_new_world({"islands": [{"file": "sky.json", "at": [3000, 20, 0]}]}))
	var crate = _box(RigidBody3D, Vector3.ONE, Vector3(3000, 22, 0))
	crate.can_sleep = false
	await _soon(func(): return absf(_height(Vector3(3004, 0, 0)) - 21) < 0.1, "the island is loaded for it")
	await ticks(120)
	check_near(crate.position.y, 21.5, 0.2)


func test_a_sleeping_body_falls_with_its_ground():
	var file = {"ground": {"kind": "generated", "size_m": 128, "pads": [{"at": [60, 60], "size_m": 20, "height_m": 50}]}, "scatter": {"classes": NO_CHANCES}}
	var world = await _settled(add(_new_world(file)))
	var crate = _box(RigidBody3D, Vector3.ONE, Vector3(60, 50.5, 60))
	await ticks(180)
	check(crate.sleeping)
	file.ground.pads[0].height_m = 47
	write("world.json", file)
	await world.reloaded
	await _settled(world)
	await ticks(120)
	check_near(crate.position.y, 47.5, 0.1)
