extends "case.gd"


func _classes_after(demo, keycode):
	var key = InputEventKey.new()
	key.physical_keycode = keycode
	key.pressed = true
	get_viewport().push_input(key)
	var scatter = demo.get_node("World").get_scatter()
	var classes = {}
	for placement in scatter.placements_in(Rect2(-200, -200, 400, 400)) if scatter.enabled else []:
		classes[placement.piece if placement.piece in ["hut", "tuft"] else placement["class"]] = true
	classes.sort()
	return classes.keys()


func test_one_key_shows_the_rocks_alone_and_another_adds_trees_and_huts():
	var demo = load("res://demo/demo.tscn").instantiate()
	demo.options["--world"] = EXAMPLE
	await add(demo).playable
	check_equal(_classes_after(demo, KEY_R), ["clutter", "landform", "rock"])
	check_equal(_classes_after(demo, KEY_R), [])
	check_equal(_classes_after(demo, KEY_T), ["clutter", "hut", "landform", "plant", "rock", "tree", "tuft"])


func test_every_monster_finds_its_way_to_the_player():
	var demo = add(load("res://demo/demo.tscn").instantiate())
	await demo.playable
	var walker = demo.get_node("Walker")
	walker.position = Vector3(77, 3.5, 106)
	await settle(demo.get_node("World"))
	check_equal(demo.get_node("World").get_problems(), PackedStringArray())
	var monsters = demo._dressing.get_children().filter(func(child): return child is CharacterBody3D)
	check_equal(monsters.size(), 5)
	var is_near = func(monster): return monster.position.distance_to(walker.position) < 3.6
	for second in 200:
		if not monsters.all(is_near):
			await ticks(60)
	check(monsters.all(is_near), monsters.map(func(monster): return monster.position))


func test_the_key_for_findings_finds_none():
	var demo = add(load("res://demo/demo.tscn").instantiate())
	await demo.playable
	await demo._toggle_findings()
	check_equal(demo.get_node("Notice").text, "errors: 0, warnings: 0, accepted: 0")


func test_the_horde_wakes_and_surrounds_the_player():
	var demo = add(load("res://demo/demo.tscn").instantiate())
	await demo.playable
	var walker = demo.get_node("Walker")
	walker.position = Vector3(80, demo.get_node("World").get_terrain().get_ground_at(Vector2(80, 128)).height_m + 0.2, 128)
	await settle(demo.get_node("World"))
	var crowd = demo._dressing.get_children().filter(func(child): return child is MultiMeshInstance3D)[0].crowd
	await ticks(1500)
	var distances = Array(crowd.get_agent_ids()).map(func(id): return crowd.get_agent_position(id).distance_to(walker.position))
	check_equal(distances.size(), 200)
	check(distances.min() > 0.6 and distances.max() < 9, [distances.min(), distances.max()])
