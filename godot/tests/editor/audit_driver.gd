@tool
extends "hands.gd"
## The visits that audit a scene of a world and the user's own nodes, with the mouse.

var _reports = 0
var _reports_seen = 0


func _next_report():
	var since = Time.get_ticks_msec()
	while (_reports == _reports_seen or _dock()._is_busy or _dock()._is_stale) and Time.get_ticks_msec() < since + 30000:
		await _frames(1)
	_check(_reports > _reports_seen, "the dock has a new report")
	_reports_seen = _reports


func _add_box(level, name, at, size):
	var box = _add(CSGBox3D.new(), level, name)
	box.position = at
	box.size = size
	box.use_collision = true
	return box


func _kinds(dock):
	return dock._report.findings.map(func(finding): return finding.kind)


func _click_item(dock, index):
	dock._list.ensure_current_is_visible()
	await _click(dock._list.global_position + dock._list.get_item_rect(index).get_center())
	await _pause(1.5)


func _make_audit(level):
	get_window().size = Vector2i(1440, 900)
	FileAccess.open("res://yard.json", FileAccess.WRITE).store_string(JSON.stringify({
		"ground": {"kind": "generated", "form": "land", "size_m": 128, "origin_m": [-64, -64], "pads": [{"at": [0, 0], "size_m": 70, "height_m": 0}],
			"layers": [{"kind": "flatten", "points": [[-22, -16], [-14, -16], [-14, -8], [-22, -8]], "height_m": -4, "blend_m": 1}]},
		"biomes": [{"name": "yard", "color": "#3c5230"}], "scatter": {"kit": "demo/world/kit"}, "marks": {"start": [-4, 4], "kill_height_m": -50}}))
	_change(_add(UnderfootWorld.new(), level, "World"), "world_file", "res://yard.json")
	_add_box(level, "Fence", Vector3(4, 0.2, -2), Vector3(8, 0.4, 0.3)).add_to_group("barrier", true)
	_add_box(level, "Plinth", Vector3(3, 2, -7), Vector3(5, 4, 5))
	_add(Marker3D.new(), level.get_node("Plinth"), "Chalice").add_to_group("goal", true)
	level.get_node("Plinth/Chalice").position.y = 2.1
	var dock = _dock()
	dock.audited.connect(func(): _reports += 1)
	while not level.get_node("World").is_settled():
		await _pause(0.3)
	await _pause(3)
	await _click(_tab_of_dock())
	if not dock.is_visible_in_tree():
		return _check(false, "a click opens the dock")
	await _click(_control("AuditScene"))
	await _next_report()
	_check(_kinds(dock) == ["weak_barrier", "trap", "unreachable"], _kinds(dock))
	await _click_item(dock, 0)
	var camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var way = dock._report.findings[0].at - camera.global_position
	_check(way.length() < 15 and way.angle_to(-camera.global_basis.z) < 0.05, "the camera has flown there, and stays")
	await _click(dock._accept_button)
	await _next_report()

	await _click_item(dock, 1)
	await _photograph("audit_editor")
	await _click(dock._trail_button)
	await _next_report()
	_check(_kinds(dock) == ["weak_barrier", "unreachable"], "the trail has mended the trap: %s" % [_kinds(dock)])
	await _photograph("audit_trail")
	await _key(KEY_MASK_CTRL | KEY_Z)
	await _next_report()
	_check("trap" in _kinds(dock), "it follows an undo")
	await _key(KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_Z)
	await _next_report()

	_change(level.get_node("Plinth"), "position", Vector3(20, -1.2, -20))
	await _next_report()
	_check(_kinds(dock) == ["weak_barrier"], "it follows an edit")
	await _click(dock._prove_button)
	await _next_report()
	_check(dock._report.routes.map(func(route): return route.proved) == [true], dock._report.text)
	await _click_item(dock, 1)
	await _photograph("audit_proved")
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string("res://level.tscn").count("[node ") == 6, "nothing that was built is in the scene")


func _tab_of_dock():
	var tabs = _dock()
	while tabs is not TabContainer:
		tabs = tabs.get_parent()
	var bar = tabs.get_tab_bar()
	for tab in bar.tab_count:
		if bar.get_tab_title(tab) == "Audit":
			var rect = Rect2(bar.global_position + bar.get_tab_rect(tab).position, bar.get_tab_rect(tab).size)
			_check(bar.get_global_rect().grow(1).encloses(rect) and not bar.get_offset_buttons_visible(), "its tab can be seen")
			return rect.get_center()


func _reopen_audit(_level):
	var findings = (await _audited())._report.findings
	_check(findings.size() == 1 and findings[0].accepted, findings)
