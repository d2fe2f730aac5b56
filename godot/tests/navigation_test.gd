extends "nav_case.gd"


func _ready():
	serve_in_step()


# A wall with an opening, of static bodies, of CSG boxes, or cut from one CSG box.
func _add_opening(style, width, sill, lintel, dice):
	var level = add(Node3D.new())
	level.transform = Transform3D(Basis(Vector3.UP, dice.randf() * TAU), Vector3(dice.randf(), dice.randf(), dice.randf()) * 40)
	var left = dice.randf_range(-90, 0)
	if style == "cut":
		var rock = add_block(level, Vector3(-256, -256, -256), Vector3(256, 256, 256), CSGBox3D)
		for air in [[Vector3(-200, 0, -128), Vector3(0, 160, 128)], [Vector3(16, sill, -128), Vector3(200, 160, 128)], [Vector3(-8, sill, left), Vector3(24, lintel, left + width)]]:
			add_block(rock, air[0], air[1], CSGBox3D).operation = CSGShape3D.OPERATION_SUBTRACTION
		return level
	var kind = CSGBox3D if style == "boxes" else StaticBody3D
	add_block(level, Vector3(-200, -16, -128), Vector3(0, 0, 128), kind)
	add_block(level, Vector3(0, -16, -128), Vector3(200, sill, 128), kind)
	add_block(level, Vector3(0, 0, -128), Vector3(16, 160, left), kind)
	add_block(level, Vector3(0, 0, left + width), Vector3(16, 160, 128), kind)
	add_block(level, Vector3(0, lintel, left), Vector3(16, 160, left + width), kind)
	return level


func test_doorways_risers_and_lintels_hold_on_godots_server():
	var dice = RandomNumberGenerator.new()
	dice.seed = 6
	var cases = {[33, 0, 128]: true, [31, 0, 128]: false, [96, 17, 128]: true, [96, 18, 128]: true, [96, 19, 128]: false, [96, 0, 57]: true, [96, 0, 55]: false}
	for style in ["bodies", "boxes", "cut", "bodies", "boxes", "cut"]:
		for one in cases:
			var level = _add_opening(style, one[0], one[1], one[2], dice)
			var navigation = await add_navigation(level)
			check_joined(navigation, level.to_global(Vector3(-4, 0, 2)), level.to_global(Vector3(4, one[1] / 32.0, -1)), cases[one], "%s %s" % [style, one])
			navigation.free()
			level.free()


func test_narrow_stairs_and_each_profile_on_its_own_map():
	var level = add(Node3D.new())
	add_block(level, Vector3(-200, -16, -100), Vector3(300, 0, 100))
	for step in 8:
		add_block(level, Vector3(step * 6, 0, -24), Vector3(300, step * 16 + 16, 24), CSGBox3D)
	var mouse = UnderfootAgentProfile.of_size(0.5)
	var navigation = await add_navigation(level, [quake_player(), mouse])
	check_joined(navigation, Vector3(5, 0, 2.5), Vector3(8, 4, 0), true, "the player")
	check_joined(navigation, Vector3(5, 0, 2.5), Vector3(8, 4, 0), false, "the mouse", 1)
	check_near(navigation.get_nearest_point(Vector3(5, 0, 0.8)), Vector3(5, 0, 1.25), 0.001)
	check_near(navigation.get_nearest_point(Vector3(5, 0, 0.8), 1), Vector3(5, 0, 0.75 + mouse.radius_m), 0.001)
	check("no such profile" in navigation.find_path(Vector3.ZERO, Vector3.ZERO, 2).reason)


func test_doors_props_and_links():
	var level = add(Node3D.new())
	add_block(level, Vector3(-200, -16, -32), Vector3(200, 0, 32))
	add_block(level, Vector3(200, -16, -32), Vector3(300, 96, 32))
	add_block(level, Vector3(0, 0, -32), Vector3(8, 96, 32), AnimatableBody3D).name = "Door"
	var statue = add(MeshInstance3D.new(), level)
	statue.mesh = BoxMesh.new()
	statue.mesh.size = Vector3(1, 2, 2)
	statue.position = Vector3(3, 1, 0)
	var ladder = add(UnderfootLink.new(), level)
	ladder.position = Vector3(6, 0, 0)
	ladder.end = Vector3(1, 3, 0)
	var navigation = await add_navigation(level)
	check("1 prop is unmarked" in navigation.get_problems()[0])
	var ends = [Vector3(-5, 0, 0), Vector3(8, 3, 0)]
	check_joined(navigation, ends[0], ends[1], true, "through the door and up the ladder")
	check_equal(navigation.find_path(ends[0], ends[1]).links[0].kind, "ladder")
	for is_shut in [true, false]:
		navigation.set_gate_shut("Door", is_shut)
		await served()
		check_joined(navigation, ends[0], ends[1], not is_shut, "the door")
	check_equal(navigation.get_obstruction_bounds().size(), 2)
	statue.set_meta("nav_role", "obstacle")
	check_equal(navigation.get_obstruction_bounds()[2], AABB(Vector3(2.5, 0, -1), Vector3(1, 2, 2)))
	navigation.build()
	await navigation.built
	await served()
	check_joined(navigation, ends[0], ends[1], false, "past the statue")
	check_equal(navigation.get_problems(), PackedStringArray())


func test_saved_navigation_loads_with_no_level_and_a_failure_keeps_it():
	underfoot(["nav", in_project("examples/keep/keep.map"), "-o", scratch("keep.ufnav")])
	var navigation = UnderfootNavigation.new()
	navigation.saved_file = scratch("keep.ufnav")
	check_equal(await add(navigation).built, "")
	check_equal(navigation.save(scratch("again.ufnav")), OK)
	navigation.load_saved(scratch("again.ufnav"))
	check_equal(await navigation.built, "")
	navigation.load_saved(write("bad.ufnav", "UFNAV"))
	check("damaged" in await navigation.built)
	var crates = add(Node3D.new())
	for crate in 3000:
		add_block(crates, Vector3(crate * 20, 0, 0), Vector3(crate * 20 + 32, 32, 32))
	navigation.build()
	navigation.cancel()
	check_equal(await navigation.built, "cancelled")
	await served()
	check_joined(navigation, of_map(-640, -64, -128), of_map(384, 320, 320), true, "from the cellar to the tower")
	navigation.build()
	navigation.free()


func test_the_server_joins_what_we_join_on_the_shared_maps():
	if lacks_shared():
		return
	for file in ["id_dm4", "lq_e0m1", "lqdm11", "lqdm13", "unv_plat23"]:
		var map = add_map(in_project("../shared/maps/%s.map" % file))
		var navigation = await add_navigation(map)
		var points = []
		for entity in map.get_entities():
			if entity.properties.has("origin") and not entity.properties.classname.begins_with("light"):
				points.append(navigation.get_nearest_point(entity.transform.origin))
		for index in points.size():
			var to = points[(index * 7 + 3) % points.size()]
			check_joined(navigation, points[index], to, navigation.is_reachable(points[index], to), "%s %s %s" % [file, points[index] * 32, to * 32])
		navigation.free()
		map.free()
