extends "case.gd"
## Ground materials, grass, water, trees and the sky, by their pixels.

const FLAT_LIGHT = Color(1, 1, 1)

var _camera


func _stage(has_sky = false):
	get_window().size = Vector2i(320, 240)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	_camera = add(Camera3D.new())
	if has_sky:
		return add(UnderfootSky.new())
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color.MAGENTA
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = FLAT_LIGHT
	_camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED


func _look(node, from, at):
	_camera.look_at_from_position(from, at, Vector3.FORWARD if from.x == at.x and from.z == at.z else Vector3.UP)
	get_viewport().disable_3d = true
	await ticks(2)
	while not node.is_settled():
		await ticks(1)
	get_viewport().disable_3d = false
	return await picture()


func _mean(image, point, reach = 6):
	var middle = Vector2i(_camera.unproject_position(point))
	var sum = Vector3.ZERO
	for index in 4 * reach * reach:
		var color = image.get_pixelv(middle + Vector2i(index % (2 * reach) - reach, index / (2 * reach) - reach))
		sum += Vector3(color.r, color.g, color.b)
	return sum / (4 * reach * reach)


func _count(image, is_wanted):
	var count = 0
	for index in image.get_width() * image.get_height():
		count += int(is_wanted.call(image.get_pixel(index % image.get_width(), index / image.get_width())))
	return count


func _is_thing(color):
	return color.r < 0.9 or color.g > 0.1 or color.b < 0.9


func _save_png(path, color):
	var image = Image.create_empty(16, 16, false, Image.FORMAT_RGB8)
	image.fill(color)
	image.save_png(scratch(path))


func test_a_road_of_ones_own_texture_has_a_straight_edge_and_plain_biomes_keep_their_colours():
	_stage()
	_save_png("red.png", Color(0.8, 0.1, 0.1))
	_save_png("blue.png", Color(0.1, 0.1, 0.8))
	var layers = [{"kind": "flatten", "points": [[-40, -13], [40, 13], [40, 40], [-40, 40]], "height_m": 0, "biome": "own"}]
	var biomes = [{"name": "rest", "color": "#1a1acc"}, {"name": "own", "color": "#cc1a1a"}]
	var terrain = add_terrain(write("world.json", {"ground": {"layers": layers}, "biomes": biomes}))
	var image = await _look(terrain, Vector3(0, 8, 0), Vector3.ZERO)
	check_near(_mean(image, Vector3(0, 0, 4), 12).distance_to(Vector3(0.8, 0.1, 0.1)), 0, 0.05, "the biome's colour")
	biomes[0].material = {"albedo": "blue.png"}
	biomes[1].material = {"albedo": "red.png"}
	write("world.json", {"ground": {"layers": layers}, "biomes": biomes})
	terrain.reload()
	image = await _look(terrain, Vector3(0, 8, 0), Vector3.ZERO)
	for x in range(-6, 7):
		var red = _mean(image, Vector3(x, 0, x * 13.0 / 40 + 0.7), 1)
		var blue = _mean(image, Vector3(x, 0, x * 13.0 / 40 - 0.7), 1)
		check(red.x > 2 * red.z and blue.z > 2 * blue.x, "%s and %s at %d" % [red, blue, x])
	var own = StandardMaterial3D.new()
	own.vertex_color_use_as_albedo = true
	own.albedo_color = Color(0, 1, 1)
	terrain.ground_material = own
	image = await picture()
	check(_mean(image, Vector3(0, 0, 4)).x < 0.05 and _mean(image, Vector3(0, 0, -4)).z > 0.5, "a material of one's own")


func test_other_peoples_packed_textures_are_drawn_in_their_own_colours():
	if lacks_shared():
		return
	_stage()
	var folder = in_project("../shared/textures")
	var material = {"albedo": folder + "/ground037_alb_ht.png", "normal": folder + "/ground037_nrm_rgh.png", "tile_m": 2}
	var terrain = add_terrain(write("world.json", {"biomes": [{"name": "all", "material": material}]}))
	var image = await _look(terrain, Vector3(0, 3, 0), Vector3.ZERO)
	var texture = Image.load_from_file(material.albedo)
	texture.generate_mipmaps()
	var texel = texture.get_data().slice(-4)
	check_near(_mean(image, Vector3.ZERO, 100).distance_to(Vector3(texel[0], texel[1], texel[2]) / 255), 0, 0.1)
	check(_count(image, func(c): return absf(c.g - texel[1] / 255.0) > 0.04) > 2000, "it has detail")


func test_grass_stands_on_the_ground_in_its_colour_and_keeps_off_a_road():
	_stage()
	var layers = [{"kind": "flatten", "points": [[-90, -90], [90, -90], [90, 90], [-90, 90]], "height_m": 5},
		{"kind": "road", "points": [[0, 80], [0, -80]], "width_m": 6, "biome": "dirt"}]
	var biomes = [{"name": "all", "material": {"name": "grass", "color": "#3060a0", "grass_height_m": 0.8}}]
	var terrain = add_terrain(write("world.json", {"ground": {"layers": layers}, "biomes": biomes}))
	var image = await _look(terrain, Vector3(0, 5.1, 0), Vector3(0, 5.1, -9))
	var over_the_horizon = image.get_region(Rect2i(0, 0, 320, 118))
	check(_count(over_the_horizon, _is_thing) > 500, "blades stand higher than the eye")
	check_equal(_count(over_the_horizon, func(c): return _is_thing(c) and c.r > c.b), 0, "blades that are not blue")
	check_equal(_count(over_the_horizon.get_region(Rect2i(150, 0, 20, 118)), _is_thing), 0, "blades on the road")
	terrain.grass_within_m = 0
	image = await _look(terrain, Vector3(0, 5.1, 0), Vector3(0, 5.1, -9))
	check_equal(_count(image.get_region(Rect2i(0, 0, 320, 118)), _is_thing), 0, "blades once they are off")


func test_water_is_bluer_where_it_is_deeper_and_fogs_the_view_from_below():
	_stage(true)
	var layers = [{"kind": "lake", "points": [[-20, -20], [20, -20], [20, 20], [-20, 20]], "level_m": -0.5, "depth_m": 5}]
	var terrain = add_terrain(write("world.json", {"ground": {"layers": layers}, "biomes": [{"name": "all", "color": "#c8b090"}]}))
	var image = await _look(terrain, Vector3(0, 35, 0), Vector3.ZERO)
	var shallow = Vector3(24, -0.5, 0)
	while terrain.get_ground_at(Vector2(shallow.x, 0)).water_depth_m < 0.4:
		shallow.x -= 0.1
	check(_mean(image, shallow, 1).x > _mean(image, Vector3.ZERO).x + 0.15 and _mean(image, Vector3.ZERO).z > 0.3, "depth")
	image = await _look(terrain, Vector3(0, -2, 0), Vector3(9, -2, 0))
	check_equal(_count(image, func(c): return c.r > c.b), 0, "pixels of sand that the water does not tint")


## The colours are Forward+'s, so on another renderer this holds the two together.
func test_the_sky_lights_the_ground_alike_on_each_renderer():
	var sky = _stage(true)
	var terrain = add_terrain(write("world.json", {"biomes": [{"name": "all", "color": "#a0a0a0"}]}))
	for sun in [[55, Vector3(0.707, 0.722, 0.738)], [11, Vector3(0.588, 0.536, 0.518)]]:
		sky.sun_height_deg = sun[0]
		await _look(terrain, Vector3(0, 30, 0), Vector3.ZERO)
		var color = _mean(await picture(), Vector3.ZERO, 100)
		check_near(color.distance_to(sun[1]), 0, 0.04, str(color))


func test_a_tree_covers_as_much_and_is_as_bright_at_each_level_and_between_them():
	_stage()
	add(DirectionalLight3D.new()).rotation_degrees = Vector3(-45, -35, 0)
	_camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.size = 16
	var classes = NO_CHANCES.merged({"tree": {"chance": 0, "levels_m": [130, 260, 900]}}, true)
	var scatter = add_scatter(write_world({"scatter": {"classes": classes, "placed": [{"piece": "oak", "at": [0, 0], "yaw_deg": 70}]}}))
	scatter.viewer = null
	_camera.far = 1000
	for way in [Vector3(1, 0, 0), Vector3(-0.6, 0.3, 0.8)]:
		var first = null
		for distance_m in [88, 109, 150, 218, 400]:
			var image = await _look(scatter, Vector3(0, 6, 0) + way * distance_m, Vector3(0, 6, 0))
			var green = [0.0]
			var count = _count(image, func(c):
				green[0] += c.g
				return _is_thing(c))
			var seen = Vector2(count, green[0] / count)
			first = first if first != null else seen
			check_near(seen.x / first.x, 1, 0.1, "its area from %d m" % distance_m)
			check_near(seen.y / first.y, 1, 0.1, "its brightness from %d m" % distance_m)


func test_a_rock_takes_the_grounds_colour_at_its_foot():
	_stage()
	var world = UnderfootWorld.new()
	world.world_file = write_world({"biomes": [{"name": "all", "color": "#20c020"}],
		"scatter": {"classes": NO_CHANCES, "placed": [{"piece": "rim_block", "at": [0, 0]}]}})
	await _look(add(world), Vector3(0, 0.6, 7), Vector3(0, 0.6, 0))
	await world.wait_for_solids(Vector3.ZERO)
	var image = await picture()
	var colors = [0.12, 1.6].map(func(height): return _mean(image, ray(Vector3(0, height, 7), Vector3(0, height, 0)).position, 2))
	check(colors[0].y > 1.5 * colors[0].x and colors[1].y < 1.2 * colors[1].x, str(colors))


func test_the_manuals_shader_blends_with_the_ground():
	_stage()
	var box = add(MeshInstance3D.new())
	box.mesh = BoxMesh.new()
	box.mesh.size = Vector3(2, 3, 2)
	box.material_override = ShaderMaterial.new()
	var shader = Shader.new()
	shader.code = FileAccess.get_file_as_string(in_project("docs/looks.md")).get_slice("```glsl", 1).get_slice("```", 0)
	box.material_override.shader = shader
	var terrain = add_terrain(write("world.json", {"biomes": [{"name": "all", "color": "#20c020"}]}))
	var image = await _look(terrain, Vector3(0, 0.6, 4), Vector3(0, 0.6, 0))
	var colors = [0.08, 1.0].map(func(height): return _mean(image, Vector3(0, height, 1), 2))
	check(colors[0].y > 2 * colors[0].x and absf(colors[1].y - colors[1].x) < 0.02, str(colors))
	terrain.ground_material = StandardMaterial3D.new()
	image = await _look(terrain, Vector3(0, 0.6, 4), Vector3(0, 0.6, 0))
	check_near(_mean(image, Vector3(0, 0.08, 1), 2).x, colors[1].x, 0.02, "over a material of the game's")
	terrain.ground_material = null
	box.position.y = -6
	image = await _look(terrain, Vector3(0, -6, 4), Vector3(0, -6, 0))
	check_near(_mean(image, Vector3(0, -6, 1), 2).x, colors[1].x, 0.02, "in a cave")


func test_an_island_of_ones_own_can_have_the_grounds_materials():
	_stage()
	var ball = add(MeshInstance3D.new())
	ball.mesh = SphereMesh.new()
	ball.material_override = UnderfootIslandMaterial.new()
	ball.material_override.ground_top = "grass"
	ball.material_override.ground_sides = "snow"
	_camera.look_at_from_position(Vector3(0, 1, 1), Vector3.ZERO)
	await picture()
	while not ball.material_override._ground.is_settled():
		await picture()
	ResourceSaver.save(ball.material_override, scratch("turf.tres"))
	var saved = FileAccess.get_file_as_string(scratch("turf.tres"))
	check(saved.length() < 1000, "its textures are not saved with it: " + saved.left(2000))
	for material in [ball.material_override, ball.material_override.duplicate(), ResourceLoader.load(scratch("turf.tres"), "", ResourceLoader.CACHE_MODE_IGNORE)]:
		ball.material_override = material
		await picture()
		var image = await picture()
		var top = _mean(image, Vector3(0, 0.5, 0), 3)
		check(top.y > 1.4 * top.z and _mean(image, Vector3(0, 0, 0.5), 3).z > 0.7, str(top))
