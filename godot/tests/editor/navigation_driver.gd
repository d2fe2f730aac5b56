@tool
extends "driver.gd"
## The visits that give a map its navigation.


func _overlay_of(navigation):
	while not navigation.is_built() or not navigation.get_progress().is_empty():
		await _pause(0.1)
	return navigation.get_children(true).filter(func(child): return child is MeshInstance3D)


func _make_navigation(level):
	var map = _add(UnderfootMap.new(), level, "Keep")
	_change(map, "map_file", "res://demo/keep/keep.map")
	_check(map.get_problems().is_empty(), map.get_problems())
	map.position = Vector3(0, -3, 0)
	map.rotation_degrees.y = 110
	var navigation = _add(UnderfootNavigation.new(), level, "Navigation")
	navigation.profiles.append(UnderfootAgentProfile.new())
	navigation.profiles[0].drop_m = 3
	_change(navigation, "saved_file", "res://keep.ufnav")
	navigation._save_button.call()
	_check((await _overlay_of(navigation)).size() == 1, "the overlay is shown")
	_check(FileAccess.file_exists("res://keep.ufnav"), "it is saved")
	EditorInterface.edit_node(navigation)
	await _zoom_out(13)
	await _photograph("navigation_editor")
	for kind in [[UnderfootArea, "Mud", -5], [UnderfootObstacle, "Cart", 5]]:
		var volume = _add(kind[0].new(), level, kind[1])
		volume.position = Vector3(kind[2], 10, 0)
		_change(volume, "shape", BoxShape3D.new())
		volume.shape.size = Vector3(6, 3, 6)
	navigation.build()
	await navigation.built
	_check(navigation.get_problems().is_empty(), "their outlines are no props")
	await _photograph("area_and_obstacle")
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string("res://level.tscn").count("[node ") == 5, "nothing that was built is in the scene")


func _reopen_navigation(level):
	var navigation = level.get_node("Navigation")
	_check((await _overlay_of(navigation)).size() == 1, "the overlay is back")
	_check(navigation.get_gate_names() == PackedStringArray(["cellar_door"]), navigation.get_problems())
	_check(level.get_node("Cart").get_corners().size() == 8, "the obstacle has its shape")
	_change(navigation, "overlay_in_editor", false)
	_check((await _overlay_of(navigation)).is_empty(), "the overlay is hidden")
