extends Node
## Plays the demo game to its end, with the keys and the heading that a player has. With $PICTURES it
## saves a picture at each stage.

var _game
var _player
var _failures = []
## Waits for a worker are left out.
var _ticks_played = 0


func _ready():
	RenderingServer.render_loop_enabled = false
	get_viewport().disable_3d = true
	await get_tree().process_frame
	_game = get_tree().current_scene
	_player = _game.get_node("Player")
	await _game.get_node("World").settled
	while not _game.find_children("*", "UnderfootIsland").all(func(island): return not island.needs_building()):
		await get_tree().physics_frame
	await _play()
	_check(_game.get_node("World").get_problems().is_empty(), "the world has no problems")
	print("the game took %d s" % (_ticks_played / 60.0))
	print("game passed" if _failures.is_empty() else "game failed: %s" % [_failures])
	get_tree().quit(0 if _failures.is_empty() else 1)


func _play():
	await _picture("start")
	await _follow("ToTheCave")
	await _picture("cave")
	await _go_to(_place("Key"))
	_check(_game.get_state().has_key, "it has the key")
	await _picture("chamber")
	await _go_to(_line("ToTheCamp")[0])
	await _follow("ToTheCamp", 20)
	await _be_eaten()
	await _run_through_the_camp()
	await _dig()
	await _walk([_line("Cutting")[-1]])
	await _follow("ToTheFerry")
	await _walk([_place("Jetty")])
	await _picture("ferry")
	var dock = _place("Ferry")
	await _walk([dock])
	await _ticks(60 * 8)
	# As if it had fallen off, and climbed the mesa again.
	_check(_place("Ferry").distance_to(dock) > 3, "the island sets off")
	_player.position = _place("Jetty") + Vector3.UP
	await _ticks(60 * 4)
	_check(_place("Ferry").is_equal_approx(dock), "the island comes back")
	await _walk([dock])
	await _ticks(60 * 20)
	await _picture("crossing")
	await _save_and_load_twice()
	await _ticks(60 * 20)
	var wins = []
	_game.won.connect(func(): wins.append(true))
	await _walk([_place("FarJetty"), _place("Goal")])
	_check(wins.size() == 1, "it has won")
	await _picture("goal")
	_player.position.y = -9
	await _ticks(30)
	_check(wins.size() == 1 and _game.get_state().has_won and _player.position.y > 30, "a fall does not undo the win")


func _be_eaten():
	await _press(KEY_F5)
	var saved_at = _player.position
	await _walk([saved_at.move_toward(_place("Horde"), saved_at.distance_to(_place("Horde")) - 15)])
	await _ticks(20)
	await _picture("horde", 0)
	for tick in 1200:
		if _player.position.distance_to(saved_at) > 1:
			await _ticks(1)
	_check(_player.position.distance_to(saved_at) < 1, "one who stands among the imps goes back to the last save")


func _run_through_the_camp():
	# Ticks run far ahead of the clock, so one who waited for a path among the imps would be eaten.
	var way_in = await _path(_player.position, _place("Shovel"))
	var way_out = await _path(_place("Shovel"), _line("ToTheBank")[0])
	_hold(KEY_SHIFT, true)
	await _walk(way_in + way_out)
	await _follow("ToTheBank")
	_hold(KEY_SHIFT, false)
	_check(_game.get_state().has_shovel, "it has the shovel")


func _dig():
	var beyond = _place("Bank") + Vector3(-5, 0, 0)
	await _walk([_place("Bank") + Vector3(9, 0, 0), _place("Bank") + Vector3(5, 0, 0)])
	await _picture("bank")
	await _press(KEY_F5)
	await _walk([beyond], 240, false)
	_check(_player.position.x > _place("Bank").x, "the bank is in the way")
	_hold(KEY_E, true)
	await _walk([beyond])
	_hold(KEY_E, false)
	var dug = _game.get_state()
	await _press(KEY_F9)
	_check(_game.get_node("Bank").edits.is_empty() and _player.position.x > _place("Bank").x, "a load fills the tunnel in")
	for damage in [{"health": "full"}, {"world": {}}, {"horde": PackedByteArray([1])}, {"bank": [7]}]:
		var before = _game.get_state()
		_check(not _game.set_state(dug.merged(damage, true)) and _game.get_state() == before, "a save with %s changes nothing" % damage)
	_check(_game.set_state(bytes_to_var(var_to_bytes(dug))), "a sound one is taken")
	await _ticks(5)
	await _walk([_place("Bank") + Vector3(7, 0, 0)])
	await _walk([_place("Bank") + Vector3(6, 0, 0)])
	await _picture("tunnel")
	await _walk([beyond])


func _save_and_load_twice():
	await _press(KEY_F5)
	var saved_at = _player.position
	for turn in 2:
		await _ticks(300)
		await _press(KEY_F9)
		await _ticks(10)
		_check(_player.position.distance_to(saved_at) < 1.5 and _player.is_on_floor(), "a load puts it back on the island")


func _place(path):
	return _game.get_node(path).global_position


func _line(layer):
	return Array(_game.get_node("World").get_layer_line(layer))


func _follow(layer, short_of_m = 0):
	var line = _line(layer)
	await _walk(line.filter(func(point): return point.distance_to(line[-1]) >= short_of_m))


func _path(from, to):
	var path = await _game.get_node("World").request_path(from, to)
	_check(path.found, "there is a path to %s" % to)
	return path.points


func _go_to(point):
	await _walk(await _path(_player.position, point))


func _walk(points, most_ticks = 1200, must_arrive = true):
	_hold(KEY_W, true)
	for point in points:
		var way = Vector2.INF
		for tick in most_ticks if _failures.is_empty() else 0:
			way = Vector2(point.x - _player.position.x, point.z - _player.position.z)
			if way.length() < 0.25:
				break
			_player.rotation.y = atan2(-way.x, -way.y)
			await _ticks(1)
		_check(way.length() < 0.25 or not must_arrive, "it gets to %s from %s" % [point, _player.position])
	_hold(KEY_W, false)
	await _ticks(3)


func _hold(keycode, is_held):
	var key = InputEventKey.new()
	key.physical_keycode = keycode
	key.pressed = is_held
	Input.parse_input_event(key)
	Input.flush_buffered_events()


func _press(keycode):
	_hold(keycode, true)
	_hold(keycode, false)
	await _ticks(1)


func _ticks(count):
	_ticks_played += count
	for tick in count:
		await get_tree().physics_frame


func _check(holds, what):
	if not holds and _failures.is_empty():
		_failures.append(what)


func _picture(title, most_frames = 600):
	if not OS.has_environment("PICTURES"):
		return
	for frame in most_frames:
		if not _game.get_node("World").is_settled():
			await get_tree().process_frame
	get_viewport().disable_3d = false
	RenderingServer.force_draw()
	RenderingServer.force_draw()
	get_viewport().disable_3d = true
	get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join("game_%s.png" % title))
