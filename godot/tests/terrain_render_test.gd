extends "voxel_case.gd"

const SKY = Color.MAGENTA

var _camera


func _stage(background):
	get_window().size = Vector2i(640, 360)
	_camera = add(Camera3D.new())
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = background
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.5, 0.5, 0.55)
	add(DirectionalLight3D.new()).rotation_degrees = Vector3(-45, -35, 0)


func _look(name, from, at):
	_camera.look_at_from_position(from, at, Vector3.FORWARD if from.x == at.x and from.z == at.z else Vector3.UP)
	var image = await picture()
	DirAccess.make_dir_recursive_absolute(in_project("build/pictures"))
	image.save_png(in_project("build/pictures/%s_%s.png" % [name, RenderingServer.get_current_rendering_method()]))
	return image


func _count(image, is_wanted):
	var count = 0
	for y in image.get_height():
		for x in image.get_width():
			count += int(is_wanted.call(image.get_pixel(x, y)))
	return count


func _at(image, point):
	return image.get_pixelv(_camera.unproject_position(point))


func test_ground_has_no_cracks_and_shows_its_biomes_and_water():
	_stage(SKY)
	var ground = {"kind": "generated", "origin_m": [-512, -512], "water": true}
	var biomes = [{"name": "high", "height_m": [30, null], "color": "#c0c020"}, {"name": "low", "color": "#20a020"}]
	var terrain = UnderfootTerrain.new()
	terrain.world_file = write("world.json", {"seed": 3, "ground": ground, "biomes": biomes})
	terrain.viewers = [add(Node3D.new())] as Array[Node3D]
	terrain.exact_within_m = 0
	terrain.error_per_m = 0.02
	add(terrain)
	while not terrain.is_settled():
		await ticks(1)
	var image = await _look("terrain_above", Vector3(0, 340, 0), Vector3.ZERO)
	check_equal(_count(image, func(c): return c.r > c.g + 0.2 and c.b > c.g + 0.2), 0, "pixels of sky")
	var seen = {}
	for x in range(-360, 360, 24):
		for z in range(-180, 180, 24):
			var here = terrain.get_ground_at(Vector2(x, z))
			var color = _at(image, Vector3(x, here.height_m + here.water_depth_m, z))
			var kind = "water" if here.water_depth_m > 5 else "high" if here.height_m > 45 else "low" if here.height_m < 15 else ""
			if kind == "water" or (kind != "" and here.water_distance_m > 20):
				seen[kind] = true
				check_equal("water" if color.b > color.g else "high" if color.r > 0.8 * color.g else "low", kind, str([x, z, color]))
	check_equal(seen.size(), 3)


func test_voxels_are_drawn_in_their_materials_and_show_their_collision():
	_stage(Color.BLACK)
	var voxels = add(voxels_of(in_project("examples/voxels/ruin.json")))
	var plain = await _look("voxels", Vector3(6, 9, 13), Vector3(0, 1, 0))
	var turf = _at(plain, Vector3(3, 1, 7.5))
	var pool = _at(plain, Vector3(3, 2, 4.5))
	check(turf.g > turf.r and turf.r > turf.b, "turf is %s" % turf)
	check(pool.b > pool.r, "water is %s" % pool)
	voxels.show_collision = true
	var lined = await _look("voxel_collision", _camera.position, Vector3(0, 1, 0))
	var is_line = func(c): return c.r > c.g + 0.3 and c.b > c.g + 0.2
	check(_count(lined, is_line) > _count(plain, is_line) + 1500, "the solids' edges are drawn")
