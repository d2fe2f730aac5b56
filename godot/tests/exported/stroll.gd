extends Node
## An autoload that holds W down in the quick start's level, and sees that the player walks over scattered ground.


func _ready():
	RenderingServer.render_loop_enabled = false
	await get_tree().process_frame
	var world = get_tree().current_scene.get_node("UnderfootWorld")
	var player = get_tree().current_scene.get_node("Player")
	await world.settled
	var start = player.position
	var key = InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	for tick in 120:
		await get_tree().physics_frame
	var ground = world.get_terrain().get_ground_at(Vector2(player.position.x, player.position.z))
	var batches = world.find_children("*", "MultiMeshInstance3D", true, false).filter(func(each): return each.multimesh.instance_count > 0)
	var checks = {
		"it walked": player.position.distance_to(start) > 6,
		"it is on dry ground": absf(player.position.y - ground.height_m) < 0.6 and ground.water_depth_m == 0,
		"pieces are drawn": batches.size() > 10,
		"nothing is wrong": world.get_problems().is_empty(),
	}
	if OS.has_environment("PICTURES"):
		RenderingServer.force_draw()
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join("quick_start.png"))
	# As when a saved change raises the ground.
	player.position.y -= 5
	for tick in 60:
		await get_tree().physics_frame
	checks["it comes up from under the ground"] = player.is_on_floor()
	print("stroll ", "failed: %s" % checks if false in checks.values() else "passed")
	get_tree().quit()
