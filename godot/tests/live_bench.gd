extends "live_case.gd"
## What a large world's frames cost the main thread, how soon it can be played, and its memory. Each test is meant for a
## process of its own.


func _fly(world, seconds_count):
	for frame in seconds_count * 60:
		await _frame(_stand_viewer.bind(world, world.viewers[0].position + Vector3(0.8, 0, 0.6) * 100 / 60))


func test_1_first_start():
	var cache = ProjectSettings.globalize_path("res://.godot/underfoot")
	for ground in DirAccess.get_directories_at(cache) if DirAccess.dir_exists_absolute(cache) else []:
		DirAccess.remove_absolute(cache.path_join(ground).path_join("index"))
	var world = _new_world(_file())
	await _frame(add.bind(world))
	for frame in 300:
		await _frame()
	await _frame(world.free)
	await _frame()
	_report("freed while its ground is made")
	world = _new_world(_file())
	print("the first start: playable in %.1f s, with %.0f MB at most" % [await _open(world), _status_mb("VmHWM")])
	await _until(world.is_settled)
	_report("opening")
	check_equal(world.get_problems(), PackedStringArray())


func test_2_second_start():
	var file = _file()
	var world = _new_world(file)
	var playable_s = await _open(world)
	print("a second start: playable in %.2f s, which is %.2f s after Godot began" % [playable_s, Time.get_ticks_msec() / 1000.0])
	_stand_viewer(world, START)
	print("  all drawn, with navigation, %.1f s later" % await _until(world.is_settled))
	_report("opening")

	var counts = world.get_tile_counts()
	var reloads = []
	world.reloaded.connect(reloads.append)
	write("world.json", "// A comment.\n" + JSON.stringify(file))
	await _until(func(): return not reloads.is_empty() and world.is_settled())
	check_equal(world.get_tile_counts(), counts, "saving a comment rebuilds nothing")
	await _move_pads(world, file)
	_report("reloading")

	await _fly(world, 30)
	_report("flying at 100 m/s")
	print("  %.0f MB at most" % _status_mb("VmHWM"))
	await _frame(world.free)
	await _frame()
	_report("freed in flight")


func _move_pads(world, file):
	var waits = []
	for move in 12:
		var at = START + Vector3(9 * move - 50, world.get_terrain().get_ground_at(Vector2(START.x, START.z)).height_m + 3 + move, 5)
		file.ground.pads = [{"at": [at.x, at.z], "size_m": 12, "height_m": at.y}]
		var before = world.get_tile_counts()
		var chunks = world.get_terrain().get_built_nodes()[0]
		var shown = chunks.get_children().filter(func(chunk): return chunk.visible)
		var is_seen = func(): return shown.any(func(chunk): return not is_instance_valid(chunk) or not chunk.visible)
		var query = PhysicsRayQueryParameters3D.create(at + Vector3.UP * 0.01, at + Vector3.DOWN * 0.01)
		var is_felt = func(): return not get_world_3d().direct_space_state.intersect_ray(query).is_empty()
		write("world.json", file)
		waits.append(1000 * await _until(func(): return is_felt.call() and is_seen.call()))
		await _until(world.is_settled)
		if move == 11:
			print("  moving a pad makes ", before.keys().map(func(kind): return "%d %s" % [world.get_tile_counts()[kind] - before[kind], kind]))
	waits.sort()
	print("  from the save until it is seen and felt: median %.0f ms, worst %.0f ms" % [waits[6], waits[-1]])


## Rolling hills of 16,385 samples a side, in 256 pictures.
func _alps():
	var folder = in_project("build/bench/tiles")
	DirAccess.make_dir_recursive_absolute(folder)
	var noise = FastNoiseLite.new()
	noise.frequency = 0.002
	for index in 256:
		var path = folder.path_join("hills_x%d_y%d.r32" % [index % 16, index / 16])
		if not FileAccess.file_exists(path):
			noise.offset = Vector3(index % 16, index / 16, 0) * 64
			noise.frequency = 0.016
			var picture = noise.get_image(65, 65, false, false, false)
			picture.convert(Image.FORMAT_RF)
			picture.resize(1025, 1025, Image.INTERPOLATE_CUBIC)
			FileAccess.open(path, FileAccess.WRITE).store_buffer(picture.get_data())
	var file = _file()
	file.ground = {"kind": "heightmap", "file": folder, "size_m": 65536, "height_m": [0, 500]}
	file.biomes = file.biomes.filter(func(biome): return not biome.has("water_distance_m") and not biome.has("water_depth_m"))
	for piece_class in file.scatter.get("classes", {}).values():
		if piece_class.get("chance") is Dictionary:
			piece_class.chance = piece_class.chance.values().max()
	file.scatter.erase("pieces")
	return file


func test_3_tiles_of_65_km():
	var world = _new_world(_alps(), Vector3(60_000, 0, 60_000))
	print("65 km of tiles: playable in %.2f s" % await _open(world))
	check_equal(world.get_terrain().get_problems(), PackedStringArray())
	_stand_viewer(world, world.viewers[0].position)
	await _until(world.is_settled)
	_report("opening")
	await _fly(world, 30)
	_report("flying at 100 m/s")
	await _until(world.is_settled)
	var counts = world.get_tile_counts()
	_costs = []
	await _frame(func():
		world.position -= Vector3(62_000, 0, 61_000)
		world.viewers[0].position -= Vector3(62_000, 0, 61_000))
	for frame in 10:
		await _frame()
	_report("shifting the origin")
	check_equal(world.get_tile_counts(), counts, "a shift rebuilds nothing")
	print("  %.0f MB at most" % _status_mb("VmHWM"))


func test_4_viewers():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var probe = add_terrain(write("world.json", _file()))
	var spots = []
	while spots.size() < 64:
		var spot = Vector2(random.randf(), random.randf()) * SIDE_M
		if probe.get_ground_at(spot).height_m > 3:
			spots.append(Vector3(spot.x, probe.get_ground_at(spot).height_m + 2, spot.y))
	probe.free()
	var settle_s = func(points):
		var world = _new_world(_file())
		world.viewers.assign(points.map(func(point):
			var viewer = add(Node3D.new())
			viewer.position = point
			return viewer))
		var cpu_s = _process_cpu_s()
		add(world)
		await _until(world.is_settled)
		cpu_s = _process_cpu_s() - cpu_s
		world.free()
		return cpu_s
	var one_s = 0.0
	for index in 8:
		one_s += await settle_s.call([spots[index * 8]]) / 8
	var all_s = await settle_s.call(spots)
	print("CPU to settle: %.2f s for one viewer, the mean of 8, and %.1f s for 64, which is %.0f times" % [one_s, all_s, all_s / one_s])
	check(all_s > one_s)


func test_5_islands():
	var file = _file()
	file.islands = range(200).map(func(index): return {
			"file": in_project("examples/island/sky.whitebox.json"), "name": str(index), "at": [START.x + 100 * (index % 15 - 7), 400, START.z + 100 * (index / 15 - 7)]})
	var world = _new_world(file)
	var built = []
	world.part_added.connect(func(part): part.finalized.connect(func(_fault): built.append(part)))
	print("200 islands: wait_for_solids returns in %.1f s, with %d built" % [await _open(world), built.size()])
	check(built.size() < 10)
	for frame in 600:
		await _frame()
	_report("building islands")


func test_6_dragging_shapes():
	for shows_linter in [false, true]:
		var island = UnderfootIsland.new()
		island.build_when_ready = false
		island.show_linter = shows_linter
		for index in 500:
			var box = add(CSGBox3D.new(), island)
			box.size = Vector3(3, 2, 3)
			box.position = Vector3(index % 25 * 2.5, sin(index), index / 25 * 2.5)
		add(island).update_preview()
		await _until(island.is_settled)
		_costs = []
		for frame in 180:
			await _frame(func():
				for index in 100:
					island.get_child(index).position.y += 0.01
				island.update_preview())
		_report("dragging 100 of 500 shapes" + (", with the linter" if shows_linter else ""))
		check(island.get_mesh() != null)
		island.free()
