@tool
extends "driver.gd"
## The visits that audit a scene of a world and the user's own nodes.


func _add_box(level, name, at, size):
	var box = _add(CSGBox3D.new(), level, name)
	box.position = at
	box.size = size
	box.use_collision = true
	return box


func _make_audit(level):
	FileAccess.open("res://yard.json", FileAccess.WRITE).store_string(JSON.stringify({
		"ground": {"kind": "generated", "form": "land", "size_m": 64, "origin_m": [-32, -32], "pads": [{"at": [0, 0], "size_m": 24, "height_m": 0}]},
		"biomes": [{"name": "yard", "color": "#3c5230"}], "scatter": {"kit": "demo/world/kit"}, "marks": {"start": [-4, 4]}}))
	_change(_add(UnderfootWorld.new(), level, "World"), "world_file", "res://yard.json")
	_add_box(level, "Fence", Vector3(4, 0.2, -2), Vector3(8, 0.4, 0.3)).add_to_group("barrier", true)
	_add_box(level, "Plinth", Vector3(3, 1, -7), Vector3(3, 2, 3))
	_add(Marker3D.new(), level.get_node("Plinth"), "Chalice").add_to_group("item", true)
	level.get_node("Plinth/Chalice").position.y = 1.1
	var dock = await _audited()
	var kinds = dock._report.findings.map(func(finding): return finding.kind)
	_check(kinds.slice(0, 2) == ["weak_barrier", "unreachable"], kinds)
	_show_dock(dock)
	dock._list.select(0)
	dock._list.item_selected.emit(0)
	await _pause(3)
	var camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var way = dock._report.findings[0].at - camera.global_position
	_check(way.length() < 10 and way.angle_to(-camera.global_basis.z) < 0.05, "the camera has flown there, and stays")
	await _photograph("audit_editor")
	dock._accept_button.pressed.emit()
	await dock.audited
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string("res://level.tscn").count("[node ") == 5, "nothing that was built is in the scene")


func _reopen_audit(_level):
	var findings = (await _audited())._report.findings
	_check(findings[0].accepted and not findings[1].accepted, findings)
