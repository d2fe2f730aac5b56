extends "case.gd"


func _add_camera():
	get_window().size = Vector2i(320, 240)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	add(DirectionalLight3D.new())
	var camera = add(Camera3D.new())
	camera.position = Vector3(0, 7, 10)
	return camera


func test_a_piece_shows_in_its_own_colours_at_each_level_and_not_beyond():
	var camera = _add_camera()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 4
	var scatter = add_scatter(write_world({"scatter": {"placed": [{"piece": "oak", "at": [0, 0]}],
		"classes": NO_CHANCES.merged({"tree": {"chance": 0, "levels_m": [30, 100, 260]}}, true)}}))
	scatter.viewer = null
	for step in [[10, true], [150, true], [290, false], [40, true]]:
		camera.position.z = step[0]
		await settle(scatter)
		var image = await picture()
		var colors = range(100).map(func(index): return image.get_pixel(16 + index % 10 * 32, 12 + floori(index / 10.0) * 24))
		var green = colors.filter(func(color): return color.g > color.b + 0.1 and color.g > color.r + 0.05).size()
		check(green > 30 if step[1] else green == 0, "leaves at %d m: %d%%" % [step[0], green])


func test_freeing_while_a_worker_makes_meshes():
	_add_camera()
	var world = write_world({"scatter": {"classes": {"landform": {"levels_m": [60]}}}})
	for round_number in 20:
		var scatter = add_scatter(world)
		await get_tree().process_frame
		await get_tree().process_frame
		OS.delay_msec(round_number * 2)
		scatter.free()
	var last = add_scatter(world)
	last.frame_budget_ms = 1000
	await settle(last)
	await picture()
	check(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME) > 5)
