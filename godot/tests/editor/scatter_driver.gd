@tool
extends "hands.gd"
## The visits that set scatter up.


func _settle(scatter):
	await get_tree().process_frame
	while not scatter.is_settled():
		await get_tree().process_frame


func _summary(scatter):
	return scatter.placements_in(Rect2(-60, -60, 120, 120)).map(func(each): return [each.key, each.piece, each.at, each.scale])


func _drawn_count(node):
	var counts = node.find_children("*", "MultiMeshInstance3D", true, false).map(func(each): return each.multimesh.instance_count)
	return counts.reduce(func(sum, count): return sum + count, 0)


func _set_up(level):
	var ground = _add(MeshInstance3D.new(), level, "Lawn")
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(100, 100)
	ground.material_override = StandardMaterial3D.new()
	ground.material_override.albedo_color = Color(0.2, 0.26, 0.14)
	var scatter = _add(UnderfootScatter.new(), level, "Scatter")
	var settings = UnderfootSettings.new()
	_change(scatter, "settings", settings)
	_change(scatter, "surfaces", Array([ground], TYPE_OBJECT, "Node3D", null))
	var pieces: Array[UnderfootPiece] = [UnderfootPiece.new(), UnderfootPiece.new()]
	pieces[0].source = "res://demo/world/kit/boulder_round.glb"
	pieces[1].source = "res://demo/world/kit/pine.glb"
	pieces[1].piece_class = "tree"
	pieces[1].source_scale = 0.4
	var classes: Array[UnderfootClass] = [UnderfootClass.new()]
	_change(settings, "pieces", pieces)
	_change(settings, "classes", classes)
	await _settle(scatter)
	var sparse = _drawn_count(level)
	_check(sparse > 50 and scatter.get_problems().is_empty(), "a preview of %d: %s" % [sparse, scatter.get_problems()])
	_change(classes[0], "chance", 0.8)
	await _settle(scatter)
	await _pause(0.2)
	_check(_drawn_count(level) > sparse + 20, "the preview follows the inspector")
	_history().undo()
	await _settle(scatter)
	await _pause(0.2)
	_check(_drawn_count(level) == sparse, "and its undoing")
	_history().redo()

	var yard = _add(UnderfootExclusion.new(), scatter, "Yard")
	yard.shape = BoxShape3D.new()
	yard.shape.size = Vector3(5, 1, 5)
	var road = _add(UnderfootExclusionPath.new(), scatter, "Road")
	road.curve = Curve3D.new()
	road.curve.add_point(Vector3(-50, 0, 30))
	road.curve.add_point(Vector3(50, 0, 30))
	_check(scatter.placements_in(Rect2(-50, 28, 100, 4)).is_empty() and scatter.placements_in(Rect2(-2.5, -2.5, 5, 5)).is_empty(), "exclusions")

	EditorInterface.edit_node(scatter)
	await _pause(0.5)
	await _click(_control("UnderfootToolbox/Place"))
	await _pick_in_palette("pine")
	await _click_middle_of_view()
	await _click(_control("UnderfootToolbox/Place"))
	var by_hand = func(): return scatter.placements_in(Rect2(-9, -9, 18, 18)).filter(func(each): return "@" in each.key)
	_check(by_hand.call().size() == 1 and by_hand.call()[0].at.length() < 0.1, "a click places a piece: %s" % [by_hand.call()])
	_history().undo()
	_check(by_hand.call().is_empty(), "and undo takes it away")
	_history().redo()
	_change(ground.get_node("Pine"), "position", Vector3(-1, 0, 0.5))
	await _settle(scatter)
	_check(by_hand.call()[0].key == "Lawn:pine:@-1000:500", "a placed piece can be moved")
	await _photograph("editor")

	EditorInterface.save_scene()
	FileAccess.open("user://before.txt", FileAccess.WRITE).store_string(str(_summary(scatter)))
	_check(scatter.save_world_file("res://saved/world.json") == "", "saving a world file")
	_check("MultiMesh" not in FileAccess.get_file_as_string("res://level.tscn"), "the preview is not saved")
	EditorInterface.edit_resource(classes[0])
	await _photograph("editor_class")
	await _tick_keys(classes[0])
	await _add_ferns(level)


func _tick(key, is_ticked):
	var rows = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	rows.filter(func(row): return row.get_edited_property() == key)[0].property_checked.emit(key, is_ticked)
	await _pause(0.2)


func _tick_keys(inspected):
	for key in ["gap_m", "lattice_m", "collision"]:
		await _tick(key, true)
	var ticked = [inspected.lattice_m, inspected.collision, inspected.gap_m]
	_check(ticked == [6.0, true, 2.4], "ticking a key gives it a sound value: %s" % [ticked])
	inspected.gap_m = 0
	await _tick("gap_m", false)
	var edits = EditorInterface.get_editor_undo_redo()
	edits.get_history_undo_redo(edits.get_object_history_id(inspected)).undo()
	_check(inspected.gap_m == 0.0, "undo brings back a zero: %s" % inspected.gap_m)
	ResourceSaver.save(inspected, "user://class.tres")
	for copy in [inspected.duplicate(), ResourceLoader.load("user://class.tres", "", ResourceLoader.CACHE_MODE_IGNORE)]:
		_check(copy.gap_m == 0.0, "a zero is copied and loaded as it is: %s" % copy.gap_m)


func _add_ferns(level):
	var scatter = _add(UnderfootScatter.new(), level, "Ferns")
	var settings = UnderfootSettings.new()
	var spawner = UnderfootSpawner.new()
	settings.kit = "res://demo/world/kit"
	settings.biomes = [UnderfootBiome.new()] as Array[UnderfootBiome]
	_change(scatter, "settings", settings)
	_change(settings.biomes[0], "spawners", [spawner] as Array[UnderfootSpawner])
	_change(spawner, "entity_pattern", "^fern")
	_change(spawner, "cluster_count", Vector2(4, 5))
	_add(UnderfootWind.new(), level, "Wind")
	await _settle(scatter)
	await _pause(0.3)
	await _settle(scatter)
	_check(_drawn_count(scatter) > 1000 and scatter.get_problems().is_empty(), "ferns from the inspector: %s" % [scatter.get_problems()])
	_check("underfoot_wind" in FileAccess.get_file_as_string("res://project.godot"), "the wind's globals are saved")
	EditorInterface.edit_resource(spawner)
	await _photograph("editor_spawner")


func _reopen(level):
	var scatter = level.get_node("Scatter")
	await _settle(scatter)
	_check(str(_summary(scatter)) == FileAccess.get_file_as_string("user://before.txt"), "the same pieces after reopening")
	_check(_drawn_count(level) > 100 and scatter.get_problems().is_empty(), "a preview with no warning")
	var from_file = UnderfootScatter.new()
	from_file.world_file = "res://saved/world.json"
	from_file.surfaces = scatter.surfaces
	_check(_summary(from_file) == _summary(scatter), "the saved world file grows the same")
	_check(from_file.get_fingerprint() == scatter.get_fingerprint() and from_file.get_problems().is_empty(), "and has its models")
	from_file.free()
