extends "case.gd"


func _classes_after(demo, keycode):
	var key = InputEventKey.new()
	key.physical_keycode = keycode
	key.pressed = true
	get_viewport().push_input(key)
	var scatter = demo.get_node("Scatter")
	var classes = {}
	for placement in scatter.placements_in(Rect2(-200, -200, 400, 400)) if scatter.enabled else []:
		classes[placement.piece if placement.piece in ["hut", "tuft"] else placement["class"]] = true
	classes.sort()
	return classes.keys()


func test_one_key_shows_the_rocks_alone_and_another_adds_trees_and_huts():
	var demo = add(load("res://demo/demo.tscn").instantiate())
	await settle(demo.get_node("Scatter"))
	check_equal(_classes_after(demo, KEY_R), ["clutter", "landform", "rock"])
	check_equal(_classes_after(demo, KEY_R), [])
	check_equal(_classes_after(demo, KEY_T), ["clutter", "hut", "landform", "plant", "rock", "tree", "tuft"])
