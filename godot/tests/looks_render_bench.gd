extends "case.gd"
## What a view over 2 km of wood and meadow costs. It needs a display.


func test_two_kilometres_of_wood_and_meadow():
	var description = JSON.parse_string(FileAccess.get_file_as_string("res://addons/underfoot/starter/world.json"))
	description.ground = {"kind": "generated", "form": "land", "origin_m": [-1024, -1024], "size_m": 2048, "height_m": 70, "cliffs": 0.1, "water": true}
	description.scatter.erase("exclusions")
	description.scatter.kit = in_project("godot/addons/underfoot/starter/kit")
	for biome in description.biomes.filter(func(each): return each.has("spawners")):
		biome.spawners = in_project("godot/addons/underfoot/starter").path_join(biome.spawners)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	var camera = add(Camera3D.new())
	camera.fov = 60
	add(UnderfootSky.new())
	add(UnderfootWind.new())
	await picture()
	var before_mb = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) / 1e6
	var world = UnderfootWorld.new()
	world.world_file = write("world.json", description)
	world.navigation_within_m = 0
	add(world).get_scatter().frame_budget_ms = 1000
	for height_m in [1.7, 25, 150]:
		var from = Vector3(-600, world.get_terrain().get_ground_at(Vector2(-600, -600)).height_m + height_m, -600)
		camera.look_at_from_position(from, Vector3(0, 0, 0))
		print("from %s m up: %s" % [height_m, await load("res://demo/views.gd").draw(world)])
		print("  %d MB of textures" % (Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) / 1e6 - before_mb))
		get_viewport().get_texture().get_image().save_png(in_project("build/pictures/wood_%d.png" % height_m))
	check(world.get_scatter().placements_in(Rect2(-1024, -1024, 2048, 2048)).size() > 10000)
