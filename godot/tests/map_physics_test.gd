extends "nav_case.gd"


func test_a_navigation_agent_walks_a_body_up_from_the_cellar():
	await _check_walk_to(of_map(0, -160, 0))


func test_and_on_to_the_top_of_the_tower():
	await _check_walk_to(of_map(384, 320, 320))


func _check_walk_to(target):
	var map = add_map(in_project("examples/keep/keep.map"))
	check_equal(map.get_problems(), PackedStringArray())
	map.get_bodies("cellar_door")[0].position.y = 3
	var profile = quake_player()
	profile.ledge_m = 0.3
	var navigation = await add_navigation(map, [profile])
	var body = add(CharacterBody3D.new())
	profile.set_up(body)
	body.position = of_map(-640, -64, -127)
	# The server works on its own threads, as it does in a game.
	while not server_joins(navigation, body.position, target):
		await ticks(1)
	var agent = add(NavigationAgent3D.new(), body)
	agent.path_desired_distance = 0.1
	agent.link_reached.connect(func(link): body.position = link.link_exit_position)
	agent.target_position = target
	for tick in 2400:
		await get_tree().physics_frame
		if agent.is_navigation_finished():
			break
		var ahead = agent.get_next_path_position() - body.position
		agent.path_desired_distance = Vector2(0.1, ahead.y).length()
		var heading = ahead * Vector3(1, 0, 1)
		body.velocity = heading.normalized() * 4 + Vector3.UP * (0.0 if body.is_on_floor() else body.velocity.y - 0.3)
		profile.slide(body)
	check_near(body.position, agent.target_position, 1.1)


func test_what_is_collided_with_is_the_ground_that_was_measured():
	var files = [in_project("examples/keep/keep.map")]
	if DirAccess.dir_exists_absolute(in_project("../shared/maps")):
		files.append_array([in_project("../shared/maps/lqdm13.map"), in_project("../shared/maps/id_dm4.map")])
	for file in files:
		var map = add_map(file)
		var navigation = await add_navigation(map)
		var starts = map.get_entities().filter(func(entity): return entity.properties.classname.begins_with("info_player"))
		for start in starts:
			var foot = navigation.get_nearest_point(start.transform.origin + Vector3(0.013, -0.7, 0.017))
			check_near(ray(foot + Vector3.UP, foot + Vector3.DOWN).get("position", Vector3.INF), foot, 0.01, file)
		check(not starts.is_empty())
		navigation.free()
		map.free()


func test_a_bad_map_leaves_the_last_good_one():
	var map = add_map(in_project("examples/keep/keep.map"))
	map.map_file = write("cut.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0")
	check("line 4: the file is cut off" in map.get_problems()[0])
	await ticks(2)
	check_near(ray(Vector3(-3, 1, 2), Vector3(-3, -1, 2)).position.y, 0, 0.001)


func test_textures_match_in_any_letter_case_and_what_is_missing_is_named():
	var text = FileAccess.get_file_as_string(in_project("tests/fuzz/corpus/map/floor"))
	text = RegEx.create_from_string(r"(?m)\) [^ (]+ ").sub(text, ") base/planks ", true)
	ResourceSaver.save(StandardMaterial3D.new(), scratch("Textures/Base/Planks.tres"))
	write("Hut.map", text + '{\n"classname" "misc_model"\n"model" "gone.glb"\n}\n')
	var map = add_map(scratch("hut.MAP"))
	map.texture_folder = scratch("textures")
	check(map.find_children("*", "MeshInstance3D", true, false)[0].get_active_material(0).resource_path.ends_with("Planks.tres"))
	check(map.get_problems().size() == 1 and '"gone.glb" is missing' in map.get_problems()[0], map.get_problems())
	map.texture_folder = scratch("pictures")
	check("none of the map's textures" in map.get_problems()[-1])


func test_a_prop_whose_import_failed_is_read_from_its_file_or_named():
	DirAccess.copy_absolute("res://demo/world/kit/pine.glb", scratch("prop.glb"))
	write("prop.glb.import", '[remap]\nimporter="scene"\ntype="PackedScene"\npath="%s"\n' % scratch("never_made.scn"))
	var text = FileAccess.get_file_as_string(in_project("tests/fuzz/corpus/map/floor"))
	write("hut.map", text + '{\n"classname" "misc_model"\n"model" "prop.glb"\n}\n')
	Engine.print_error_messages = false
	var map = add_map(scratch("hut.map"))
	check_equal(map.get_problems(), PackedStringArray())
	check(map.find_children("*", "MeshInstance3D", true, false).any(func(each): return each.get_aabb().size.y > 5), "the pine is drawn")
	write("prop.glb", "glTF")
	map.reload()
	Engine.print_error_messages = true
	check(map.get_problems().size() == 1 and "prop.glb: the model is cut off" in map.get_problems()[0], map.get_problems())
	await ticks(2)
	check_near(ray(Vector3(3, 1, 3), Vector3(3, -1, 3)).position.y, 0, 0.001)
