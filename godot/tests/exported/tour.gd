extends Node
## An autoload that holds W down in the level that the editor's test makes, and steers up its road and into its cave.


func _ready():
	await get_tree().process_frame
	var level = get_tree().current_scene
	var world = level.get_node("UnderfootWorld")
	var player = level.get_node("Player")
	await world.settled
	var key = InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	var cave = level.get_node("CSGBox3D").position
	var checks = {"it walks up the road": await _walk(player, world.get_layer_line("Road")) and player.position.y > 12}
	var mouth = cave + Vector3(0, -1.5, 11)
	await world.wait_for_solids(mouth)
	player.position = mouth + Vector3.UP
	checks["it walks into the cave"] = await _walk(player, [cave + Vector3(0, 0, -6)]) and absf(player.position.y - mouth.y) < 0.1
	checks["which is under the hill"] = world.get_terrain().get_ground_at(Vector2(player.position.x, player.position.z)).height_m > player.position.y + 3
	checks["nothing is wrong"] = world.get_problems().is_empty()
	print("tour ", "failed at %s: %s" % [player.position, checks] if false in checks.values() else "passed")
	get_tree().quit()


func _walk(player, points):
	for point in points:
		var ticks = 0
		while (point - player.position).slide(Vector3.UP).length() > 0.6:
			player.rotation.y = atan2(player.position.x - point.x, player.position.z - point.z)
			await get_tree().physics_frame
			ticks += 1
			if ticks > 600:
				return false
	return true
