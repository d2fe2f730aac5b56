@tool
extends "hands.gd"
## Makes a level in an empty project with the mouse and the keys alone. It only reads the scene, to aim and to check.
## It names no class of the addon, which is unknown when the project is first opened.

const HILL = Vector2(-10, -74)
const VILLAGE = Vector2(-26, -22)
const POND = Vector2(12, -30)
const WOOD = Vector2(72, -66)
const ROAD = [Vector2(0, -6), Vector2(-4, -24), Vector2(-12, -42), Vector2(-30, -56), Vector2(-32, -80), Vector2(-16, -92), Vector2(-7, -77)]
const MOUTH = Vector2(0, -50)
const ALL = Rect2(-50, -120, 150, 130)

var _world


func _settle():
	await _pause(0.3)
	while not _world.is_settled():
		await _pause(0.1)


func _ground(at):
	return _world.get_terrain().get_ground_at(at)


func _point(at):
	return Vector3(at.x, _ground(at).height_m, at.y)


func _aim(at):
	return _on_screen(_point(at))


func _ring(middle, radius_m, count):
	return range(count).map(func(corner): return middle + Vector2.from_angle(TAU * corner / count) * radius_m)


func _count(piece_start, middle, half_m):
	var found = _world.get_scatter().placements_in(Rect2(middle - Vector2.ONE * half_m, Vector2.ONE * 2 * half_m))
	return found.filter(func(each): return RegEx.create_from_string("^" + piece_start).search(each.piece) != null).size()


func _summary():
	var heights = range(400).map(func(index): return _ground(ALL.position + ALL.size * Vector2(index % 20, floorf(index / 20.0)) / 20).get("height_m"))
	return str([heights, _world.get_scatter().placements_in(ALL).map(func(each): return [each.key, each.at])]).md5_text()


func _show(step):
	await _settle()
	_check(_world.get_problems().is_empty(), "%s: %s" % [step, _world.get_problems()])
	await _photograph("level_" + step)


func _take_tool(tool, options = {}):
	await _select(_world)
	await _click(_control("UnderfootToolbox/" + tool))
	for key in options:
		var control = _control("UnderfootOptions/" + key)
		if control is OptionButton:
			await _choose(control, options[key])
		elif control is CheckBox:
			await _click(control)
		else:
			await _fill_in(control, options[key])


func _draw_line(tool, points):
	await _take_tool(tool)
	for point in points:
		await _click(_aim(point))
	await _key(KEY_ENTER)
	await _settle()


func _stroke(points):
	await _drag(points.map(_aim))
	await _settle()


func _make_level(level):
	EditorInterface.set_plugin_enabled("underfoot", true)
	# It would move the real pointer.
	EditorInterface.get_editor_settings().set_setting("editors/3d/navigation/warped_mouse_panning", false)
	await _pause(1)
	await _add_from_dialog("player.tscn", level, KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_A)
	_world = await _add_from_dialog("UnderfootWorld", level)
	await _choose(_control("CreateWorld"), "Island")
	await _settle()
	await _orbit_to(0, 50)
	await _look_at(_point(Vector2(22, -48)), 105)
	await _show("0_created")
	var untouched = _summary()
	var first_step = _history().get_current_action()
	await _shape_ground()
	await _paint()
	await _stand_pieces()
	await _dig_cave(level)
	var finished = _summary()
	var order = _world.get_children()
	var steps = _history().get_current_action() - first_step
	for step in steps:
		await _key(KEY_MASK_CTRL | KEY_Z)
	await _show("9_undone")
	_check(_summary() == untouched and _world.get_child_count() == 0, "all %d steps are undone" % steps)
	for step in steps:
		await _key(KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_Z)
	await _settle()
	_check(_summary() == finished and _world.get_children() == order, "and redone")
	await _key(KEY_MASK_CTRL | KEY_S)
	await _pause(2)
	await _settle()
	_check(_summary() == finished, "saving changes nothing")
	FileAccess.open("res://summary.txt", FileAccess.WRITE).store_string(finished)
	FileAccess.open("res://keys.txt", FileAccess.WRITE).store_line("\n".join(_world.get_scatter().placements_in(ALL).map(func(each): return each.key)))
	ProjectSettings.set_setting("application/run/main_scene", "res://level.tscn")
	ProjectSettings.save()


func _shape_ground():
	var before_m = _ground(HILL).height_m
	await _take_tool("Stamp", {"SizeM": 64})
	await _click(_aim(HILL))
	await _show("1_hill")
	_check(_ground(HILL).height_m > before_m + 12, "a hill")
	before_m = _ground(HILL + Vector2(22, -8)).height_m
	var step = _history().get_current_action()
	await _take_tool("Raise", {"SizeM": 24})
	await _stroke(range(12).map(func(dab): return HILL + Vector2(14 + 2 * dab, -8)))
	_check(_ground(HILL + Vector2(22, -8)).height_m > before_m + 0.5 and _history().get_current_action() == step + 1, "a stroke gives it a spur")
	await _draw_line("Road", ROAD)
	await _show("2_road")
	var line = _world.get_layer_line("Road")
	_check(_ground(ROAD[2]).biome == "gravel" and line[0].y < 1.5 and line[-1].y > _ground(HILL).height_m - 2, "a road from %s up to %s" % [line[0], line[-1]])
	await _draw_line("Clearing", _ring(VILLAGE, 14, 6))
	_check(_ground(VILLAGE).height_m == _ground(VILLAGE + Vector2(9, 5)).height_m and _count("(oak|pine|birch|boulder)", VILLAGE, 8) == 0, "a clearing")
	await _draw_line("Lake", _ring(POND, 7, 5))
	await _show("3_clearing_and_pond")
	_check(_ground(POND).water_depth_m > 1, "a pond")


func _paint():
	var before = _count("(oak|pine|birch)", WOOD, 14)
	await _take_tool("Biome", {"SizeM": 40, "Strength": 1, "Target": "wood"})
	await _stroke(_ring(WOOD, 8, 10))
	await _show("4_wood")
	var rim = _ring(WOOD, 22, 200).filter(func(at): return _ground(at).biome == "wood").size()
	_check(_count("(oak|pine|birch)", WOOD, 14) > before + 3 and rim > 10 and rim < 190, "a wood with a soft edge: %d of 200" % rim)
	await _take_tool("Density", {"SizeM": 26, "Density": 1, "Target": "grass", "Only": true})
	await _stroke(_ring(VILLAGE, 12, 14))
	_check(_grass_round(VILLAGE) > 100 and _grass_round(HILL) == 0, "grass only near the village")


func _grass_round(at):
	var looks = ClassDB.instantiate("UnderfootNativeGroundLooks")
	looks.take_world(_world.get_terrain().take_snapshot())
	var texels = looks.map(at, 7.0, PackedVector3Array()).texels.to_float32_array()
	return range(2, texels.size(), 4).filter(func(index): return texels[index] > 0.5).size()


func _stand_pieces():
	await _take_tool("Place")
	await _pick_in_palette("hut")
	for at in _ring(VILLAGE, 8, 3):
		await _click(_aim(at))
	await _show("5_village")
	_check(_count("hut", VILLAGE, 14) == 3, "three huts")
	await _take_tool("Row")
	await _pick_in_palette("fence")
	for point in Array(_world.get_layer_line("Road")).slice(2, 34, 4):
		await _click(_aim(Vector2(point.x - 3.4, point.z + 1.2)))
	await _key(KEY_ENTER)
	await _look_at(_point(Vector2(-10, -28)), 45)
	await _show("6_fence")
	_check(_count("fence", ALL.get_center(), 80) > 10, "a fence")
	await _take_tool("Strew", {"SizeM": 10, "ApartM": 2})
	await _pick_in_palette("bush")
	await _stroke([Vector2(14, -16), Vector2(10, -15), Vector2(6, -16)])
	_check(_world.get_node("BushGroup").get_child_count() > 4, "bushes from a brush")
	await _key(KEY_ESCAPE)
	await _move_a_grown_piece()


func _move_a_grown_piece():
	var trees = _world.get_scatter().placements_in(ALL).filter(func(each): return each["class"] == "tree")
	var eye = _view().get_camera_3d().global_position
	var is_in_sight = func(at): return trees.all(func(tree):
		var crown = tree.at + Vector3.UP * 6
		return Geometry3D.get_closest_point_to_segment(crown, eye, at).distance_to(crown) > 8)
	var rocks = _world.get_scatter().placements_in(Rect2(-40, -50, 65, 40)).filter(
			func(each): return each.piece.begins_with("boulder") and is_in_sight.call(each.at))
	rocks.sort_custom(func(a, b): return a.scale * a.radius_m > b.scale * b.radius_m)
	var rock = rocks[0]
	var before = _summary()
	await _click(_on_screen(rock.at + Vector3.UP * 0.4 * rock.scale))
	await _pause(0.3)
	await _select(_world)
	await _settle()
	_check(_summary() == before and _world.removed_pieces.is_empty(), "the rule gets back a piece that is only selected")
	await _click(_on_screen(rock.at + Vector3.UP * 0.4 * rock.scale))
	await _pause(0.3)
	var marker = EditorInterface.get_selection().get_selected_nodes().front()
	_check(marker.get("piece") == rock.piece, "a click selects a piece that the rule grew, and not %s" % marker.name)
	await _set_in_inspector("lift_m", 1.5)
	await _settle()
	var there = func(): return _world.get_scatter().placements_in(Rect2(rock.at.x - 0.1, rock.at.z - 0.1, 0.2, 0.2)).filter(func(each): return each.piece == rock.piece)
	_check(there.call().size() == 1 and absf(there.call()[0].at.y - rock.at.y - 1.5) < 0.01, "and it is lifted: %s" % [there.call()])
	await _select(marker)
	await _key(KEY_DELETE)
	await _pause(0.5)
	await _key(KEY_ENTER)
	await _settle()
	_check(there.call().is_empty(), "or deleted")


func _dig_cave(level):
	var floor_m = _ground(MOUTH).height_m
	var rock = await _add_from_dialog("CSGBox3D", level)
	await _set_in_inspector("size", Vector3(7, 5, 18))
	await _set_in_inspector("position", Vector3(MOUTH.x, floor_m + 1.5, MOUTH.y - 9))
	await _set_in_inspector("use_collision", true)
	await _add_from_dialog("CSGBox3D", rock)
	await _set_in_inspector("size", Vector3(3.4, 3, 18))
	await _set_in_inspector("position", Vector3(0, 0, 1))
	await _set_in_inspector("operation", "Subtraction")
	await _draw_line("Hole", [Vector2(-1.8, -0.6), Vector2(1.8, -0.6), Vector2(1.8, -10), Vector2(-1.8, -10)].map(func(corner): return MOUTH + corner))
	_check(not _world.get_ground_point(Vector3(MOUTH.x, floor_m + 9, MOUTH.y - 14)).y < floor_m + 4, "the hill lies over the cave")
	await _select(rock)
	await _click(_view().get_parent(), MOUSE_BUTTON_MIDDLE)
	await _key(KEY_F)
	await _select(_world)
	await _orbit_to(20, 10)
	await _look_at(Vector3(MOUTH.x, floor_m + 2, MOUTH.y), 16)
	await _show("7_cave")
	await _orbit_to(10, 30)
	await _look_at(_point(Vector2(-8, -44)), 62)
	await _show("8_level")


func _reopen_level(level):
	_world = level.get_node("UnderfootWorld")
	await _settle()
	await _settle()
	_check(_summary() == FileAccess.get_file_as_string("res://summary.txt") and _world.get_problems().is_empty(), "all is kept")
	await _select(_world)
	await _key(KEY_MASK_CTRL | KEY_S)
	await _pause(2)


func _save_level_as(level):
	_world = level.get_node("UnderfootWorld")
	await _settle()
	var earlier = _world.get_node("Sculpt").strokes_file
	var bytes = FileAccess.get_file_as_bytes(earlier)
	await _take_tool("Flatten", {"SizeM": 16, "Strength": 1})
	var from = HILL + Vector2(12, 6)
	var level_m = _ground(from).height_m
	await _stroke(range(40).map(func(dab): return from + Vector2(mini(dab, 6), 0)))
	_check(absf(_ground(from + Vector2(6, 0)).height_m - level_m) < 0.3, "the brush flattens a stamp")
	var finished = _summary()
	await _select(_world.get_node("Sculpt"))
	await _key(KEY_MASK_CTRL | KEY_X)
	await _select(_world)
	await _key(KEY_MASK_CTRL | KEY_V)
	_world.move_child(_world.get_node("Sculpt"), 1)
	await _settle()
	_check(_summary() == finished, "strokes that are not saved can be cut and pasted")
	EditorInterface.save_scene_as("res://second.tscn")
	await _pause(3)
	var later = _world.get_node("Sculpt").strokes_file
	_check(FileAccess.get_file_as_bytes(earlier) == bytes and later != earlier and FileAccess.file_exists(later), "the first level keeps its strokes")
	for file in ["res://second.tscn", "res://second.world.json"]:
		_check(later.get_file() in FileAccess.get_file_as_string(file), file + " names the new ones")
