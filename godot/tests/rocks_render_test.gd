extends "rocks_case.gd"


func test_the_whole_kit_keeps_to_its_draw_calls_and_texture_memory():
	var camera = add_stage()
	var floor_mesh = add(MeshInstance3D.new())
	floor_mesh.mesh = BoxMesh.new()
	floor_mesh.position.z = -5
	var bare_mb = await texture_mb()
	floor_mesh.free()
	var scatter = await add_rocks(rock_world())
	var rocks = scatter.placements_in(Rect2(-260, -260, 520, 520)).filter(func(each): return each["class"] == "rock" and each.at.length() < 260)
	check_near(rocks.size(), 380, 30, "rocks within 260 m")
	var materials = materials_of(scatter)
	check_equal(materials.size(), 26, "one material for each piece")
	check(materials.all(func(material): return material.shader == materials[0].shader), "one shader")
	var added_mb = await texture_mb() - bare_mb
	check(added_mb > 5 and added_mb <= 35, "%.1f MB of textures" % added_mb)
	for degrees in [0, 135, 225]:
		camera.rotation_degrees.y = degrees
		var calls = await draw_calls()
		check(calls > 20 and calls <= 100, "%d draw calls at %d degrees" % [calls, degrees])


func _mean_color(image):
	image.convert(Image.FORMAT_RGBF)
	image = image.get_region(Rect2i(128, 88, 64, 64))
	for halving in 6:
		image.shrink_x2()
	return image.get_pixel(0, 0)


func test_granite_is_far_paler_than_basalt_and_a_coarse_level_keeps_its_colour():
	var camera = add_stage(Vector2i(320, 240))
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 4
	underfoot(["piece", "make", write("basalt.rock.json", {"form": "boulder", "size_m": [3, 2.2, 2.7]}), "-o", scratch("kit")])
	var scatter = await add_rocks(bare_world([{"piece": "basalt", "at": [0, 0]}, {"piece": "granite_boulder", "at": [10, 0]}]))
	var seen = []
	for at in [Vector3(0, 0.8, 8), Vector3(10, 0.8, 8), Vector3(0, 0.8, 90)]:
		camera.position = at
		await settle(scatter)
		seen.append(_mean_color(await picture()).get_luminance())
	check(seen[0] > 0.05 and seen[1] > 1.4 * seen[0], "basalt and granite: %s" % [seen])
	check_near(seen[2], seen[0], 0.2 * seen[0], "the second level")
