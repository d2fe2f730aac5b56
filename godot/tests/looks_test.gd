extends "case.gd"


func test_the_material_underfoot_is_named():
	var layers = [{"kind": "road", "points": [[-20, 0], [20, 0]], "biome": "gravel"},
		{"kind": "lake", "points": [[-10, 20], [10, 20], [10, 40], [-10, 40]], "level_m": -0.5, "depth_m": 2},
		{"kind": "flatten", "points": [[30, 30], [40, 30], [40, 40], [30, 40]], "height_m": 0, "biome": "yard"}]
	var world = UnderfootWorld.new()
	world.world_file = write_world({"ground": {"layers": layers}, "scatter": {"classes": NO_CHANCES},
		"biomes": [{"name": "meadow", "material": "grass"}, {"name": "yard"}]})
	world.position = Vector3(100, 7, 0)
	add(world)
	var expected = {Vector3(0, 0, 0): "gravel", Vector3(0, 0.2, -9): "grass", Vector3(0, -0.6, 30): "water",
		Vector3(35, 0, 35): "yard", Vector3(0, 3, -9): "", Vector3(0, -3, -9): ""}
	for point in expected:
		check_equal(world.get_material_at(world.to_global(point)), expected[point], str(point))


func test_a_biome_resource_gives_its_material():
	var biome = UnderfootBiome.new()
	biome.material = "snow"
	biome.material_tile_m = 2.0
	var world = UnderfootWorld.new()
	world.world_file = bare_world()
	world.settings = UnderfootSettings.new()
	world.settings.biomes = [biome] as Array[UnderfootBiome]
	check_equal(add(world).get_material_at(Vector3.ZERO), "snow")


func test_the_third_person_camera_follows_from_behind_and_keeps_out_of_a_wall():
	add_terrain(write("world.json", {}))
	var player = add(load("res://addons/underfoot/player/third_person.tscn").instantiate())
	var camera = player.find_child("Camera")
	await ticks(10)
	check_near(camera.global_position.z, 3.9, 0.1)
	var wall = CSGBox3D.new()
	wall.use_collision = true
	wall.size = Vector3(9, 9, 1)
	wall.position = Vector3(0, 0, 2.5)
	add(wall)
	await ticks(10)
	check(camera.global_position.z < 1.9 and camera.global_position.z > 1.5, str(camera.global_position))
	var key = InputEventKey.new()
	key.physical_keycode = KEY_D
	key.pressed = true
	Input.parse_input_event(key)
	await ticks(40)
	key = key.duplicate()
	key.pressed = false
	Input.parse_input_event(key)
	check(player.position.x > 2, "it has walked")
	check_near(player.get_node("Figure").global_basis.z.x, -1, 0.05, "the figure faces its way")
