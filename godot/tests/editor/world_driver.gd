@tool
extends "hands.gd"
## The visits that work on an UnderfootWorld alone.

const FILE = {"ground": {"kind": "generated", "form": "land", "size_m": 600, "origin_m": [-300, -300], "water": true,
		"pads": [{"at": [0, 0], "size_m": 14, "height_m": -1.5}]}, "scatter": {"kit": "demo/world/kit",
		"classes": {"rock": {"levels_m": [20, 40, 60]}, "tree": {"levels_m": [20, 40, 60]}}, "exclusions": [{"shape": "circle", "at": [0, 0], "radius_m": 9}]}}


func _settle(world):
	await _pause(0.3)
	while not world.is_settled():
		await _pause(0.1)


func _by_hand(world):
	return world.get_scatter().placements_in(Rect2(-20, -20, 40, 40)).filter(func(each): return "@" in each.key)


func _snap_to_floor(node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await _pause(0.3)
	EditorInterface.get_editor_viewport_3d().get_parent().get_parent().get_child(1).grab_focus()
	for pressed in [true, false]:
		var key = InputEventKey.new()
		key.keycode = KEY_PAGEDOWN
		key.pressed = pressed
		get_viewport().push_input(key)
	await _pause(0.5)


func _make_world(level):
	var file = FILE.duplicate(true)
	FileAccess.open("res://land.json", FileAccess.WRITE).store_string(JSON.stringify(file))
	var world = _add(UnderfootWorld.new(), level, "World")
	# Software draws slowly.
	world.get_terrain().error_per_m = 0.05
	world.get_terrain().exact_within_m = 0
	_change(world, "world_file", "res://land.json")
	var bar = EditorInterface.get_base_control().find_child("UnderfootProgress", true, false)
	while not bar.visible and not world.is_settled():
		await _pause(0.02)
	_check(bar.visible and bar.get_child(0).text.begins_with("World: "), "the view shows its progress")
	var view = EditorInterface.get_editor_viewport_3d().get_parent()
	_check(view.get_global_rect().encloses(bar.get_global_rect()), "over the view, where it moves nothing")
	await _settle(world)
	await _pause(0.2)
	_check(not bar.visible, "until it is there")

	EditorInterface.edit_node(world)
	await _pause(0.5)
	await _click(_control("UnderfootToolbox/Place"))
	await _pick_in_palette("boulder_round")
	await _click_middle_of_view()
	await _click(_control("UnderfootToolbox/Place"))
	_check(_by_hand(world).size() == 1 and absf(_by_hand(world)[0].at.y + 1.5) < 0.5, "a click places a piece: %s" % [_by_hand(world)])
	var marker = world.get_child(0)
	for step in 20:
		marker.position = Vector3(0.2, 0, 0.1) * (step + 1)
		await get_tree().process_frame
	await _settle(world)
	_check(_by_hand(world)[0].key.ends_with("@4000:2000"), "its marker can be dragged: %s" % [_by_hand(world)])

	var crate = _add(MeshInstance3D.new(), level, "Crate")
	crate.mesh = BoxMesh.new()
	crate.position = Vector3(-2, 9, -2)
	await _snap_to_floor(crate)
	_check(absf(crate.position.y + 1) < 0.01, "Snap to Floor lands on the ground: %s" % crate.position)
	crate.position = Vector3(4, 9, 2)
	await _snap_to_floor(crate)
	_check(crate.position.y > -0.7 and crate.position.y < 3, "and on a piece: %s" % crate.position)

	var road = _add(Path3D.new(), level, "Road")
	road.curve = Curve3D.new()
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(road)
	await _pause(0.5)
	for button in EditorInterface.get_base_control().find_children("*", "Button", true, false):
		if button.is_visible_in_tree() and button.tooltip_text.begins_with("Add Point"):
			button.pressed.emit()
	await _click_middle_of_view()
	await _pause(0.5)
	_check(road.curve.point_count == 1 and absf(road.curve.get_point_position(0).y + 1.5) < 0.01, "a Path3D is clicked onto the ground: %s" % road.curve.get_baked_points())
	_history().undo()
	_check(road.curve.point_count == 0, "one undo takes the point away")
	_history().redo()
	_check(road.curve.point_count == 1 and absf(road.curve.get_point_position(0).y + 1.5) < 0.01, "and a redo puts it on the ground")

	file.ground.pads[0].height_m = -3
	FileAccess.open("res://land.json", FileAccess.WRITE).store_string(JSON.stringify(file))
	await world.reloaded
	await _settle(world)
	_check(absf(_by_hand(world)[0].at.y + 3) < 0.5, "a saved file is followed")
	EditorInterface.edit_node(world)
	await _zoom_out(14)
	await _photograph("editor_world")
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string("res://level.tscn").length() < 2000, "nothing that it made is saved")


func _reopen_world(level):
	var world = level.get_node("World")
	await _settle(world)
	_check(_by_hand(world).size() == 1 and world.get_problems().is_empty(), "all is kept: %s" % [world.get_problems()])
