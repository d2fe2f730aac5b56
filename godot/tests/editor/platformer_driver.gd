@tool
extends "driver.gd"
## The visit that gives Godot's platformer demo, a GridMap level, navigation and an audit.


func _walk_platformer(level):
	var navigation = UnderfootNavigation.new()
	# Its player jumps at 12.5 m/s under a gravity of 22, and runs at 6 m/s.
	var profile = UnderfootAgentProfile.new()
	for pair in [["height_m", 2.1], ["step_m", 0.15], ["jump_height_m", 3.5], ["jump_distance_m", 6.8], ["drop_m", 30]]:
		profile.set(pair[0], pair[1])
	navigation.profiles.assign([profile])
	for backdrop in level.get_node("Stage").find_children("*", "MeshInstance3D"):
		backdrop.set_meta("nav_role", "ignore")
	_check(await _add(navigation, level, "Navigation").built == "", navigation.get_problems())
	_check(navigation.get_problems().is_empty(), navigation.get_problems())
	var space = level.get_world_3d().direct_space_state
	var body = PhysicsShapeQueryParameters3D.new()
	body.shape = CylinderShape3D.new()
	body.shape.height = 2.1
	body.shape.radius = 0.4
	body.exclude = level.find_children("*", "PhysicsBody3D").map(func(each): return each.get_rid())
	var floors = 0
	for index in 2500:
		var above = Vector3(index % 50 * 1.1 - 22.03, 20, floorf(index / 50.0) * 1.1 - 22.03)
		var hit = space.intersect_ray(PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 40, 0xffffffff, body.exclude))
		if hit.is_empty() or hit.normal.y < 0.99:
			continue
		body.transform.origin = hit.position + Vector3.UP * 1.06
		if space.intersect_shape(body, 1).is_empty():
			floors += 1
			_check(navigation.get_nearest_point(hit.position).distance_to(hit.position) < 0.02, "a body fits at %s" % hit.position)
	_check(floors > 1000, floors)
	var coins = level.get_node("Coins").get_children()
	for coin in coins:
		coin.add_to_group("item", true)
	var dock = await _audited()
	print(floors, " floors, ", coins.size(), " coins\n", dock._report.text)
	_check(dock._report.error == "" and dock._report.reached.values()[0] > 1000, dock._report.error)
	_check(dock._report.findings.is_empty(), "every coin can be had, and nothing else is found")
	_show_dock(dock)
	await _zoom_out(6)
	await _photograph("platformer")
