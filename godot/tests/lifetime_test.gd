extends "case.gd"

const ROUNDS = 100


func _wait(round_number):
	for frame in round_number % 7:
		await get_tree().process_frame
		OS.delay_usec(round_number * 20)


## Once the cancelled jobs have ended, each of which holds a reader of files.
func _object_count():
	var scatter = add_scatter(EXAMPLE)
	await settle(scatter)
	scatter.viewer.free()
	scatter.free()
	await ticks(2)
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func test_freeing_mid_build():
	var objects = 0
	for round_number in ROUNDS:
		var scatter = add_scatter(EXAMPLE)
		await _wait(round_number)
		scatter.viewer.free()
		if round_number % 2 == 0:
			scatter.free()
		else:
			scatter.queue_free()
		await ticks(2)
		if round_number == 20:
			objects = await _object_count()
	check_near(await _object_count(), objects, 5, "objects alive")


func test_teleporting_ten_kilometres():
	var scatter = add_scatter(write_world({}))
	scatter.frame_budget_ms = 50
	await settle(scatter)
	var first = drawn(scatter).size()
	for round_number in ROUNDS:
		scatter.viewer.position += Vector3(10000, 0, 0).rotated(Vector3.UP, round_number * 2.4)
		await _wait(round_number)
	scatter.viewer.position = Vector3(50000, 0, 0)
	await settle(scatter)
	scatter.viewer.position = Vector3.ZERO
	await settle(scatter)
	check_equal(drawn(scatter).size(), first)


func test_reloading_the_scene():
	var scene = PackedScene.new()
	var source = UnderfootScatter.new()
	source.world_file = EXAMPLE
	scene.pack(source)
	source.free()
	scene.take_over_path(scratch("scene.tscn"))
	ResourceSaver.save(scene)
	get_tree().change_scene_to_file(scene.resource_path)
	for round_number in ROUNDS:
		await get_tree().scene_changed
		await _wait(round_number)
		get_tree().reload_current_scene()
	await get_tree().scene_changed
	await settle(get_tree().current_scene)
	check(drawn(get_tree().current_scene).size() > 1000)
	get_tree().unload_current_scene()


func test_changing_the_world_or_the_parent_mid_build():
	var scatter = add_scatter(EXAMPLE)
	var flat = write_world({})
	for round_number in ROUNDS:
		await _wait(round_number)
		scatter.world_file = flat if round_number % 2 == 0 else EXAMPLE
		await _wait(round_number)
		remove_child(scatter)
		add_child(scatter)
	var fresh = add_scatter(EXAMPLE)
	await settle(fresh)
	await settle(scatter)
	check_equal(drawn(scatter).size(), drawn(fresh).size())
