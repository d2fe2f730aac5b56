extends "case.gd"


func _spot(at):
	return Vector2i(roundi(at.x * 1000.0), roundi(at.z * 1000.0))


func _check_against_command_line(world_file, region):
	var corners = "--region=%d,%d,%d,%d" % [region.position.x, region.position.y, region.end.x, region.end.y]
	var expected = JSON.parse_string(underfoot(["scatter", world_file, corners, "--json"])).placements
	var found = {}
	for placement in add_scatter(world_file).placements_in(region):
		found[placement.key] = placement
	check(expected.size() > 1000, "the region is not empty")
	check_equal(found.size(), expected.size())
	for entry in expected:
		check_equal(found[entry.key].piece, entry.piece)
		check_near(found[entry.key].at, Vector3(entry.at[0], entry.at[1], entry.at[2]), 0.001, entry.key)


func test_placements_are_the_command_lines():
	_check_against_command_line(ProjectSettings.globalize_path(EXAMPLE), Rect2(-200, -150, 300, 250))
	_check_against_command_line(write_world({"seed": 3}), Rect2(-10100, 9900, 200, 200))


func test_the_alps_are_the_command_lines():
	if lacks_shared() or lacks_a_shell():
		return
	OS.execute(in_project("tests/real_input/make_alps"), [in_project("build/underfoot"), scratch("alps")])
	_check_against_command_line(scratch("alps/world.json"), Rect2(600, 600, 600, 600))


func test_each_placement_is_drawn_where_it_stands_within_its_bounds():
	var scatter = add_scatter(EXAMPLE)
	await settle(scatter)
	var by_spot = {}
	for instance in drawn(scatter):
		by_spot[_spot(instance.transform.origin)] = instance
		var bounds = instance.node.global_transform * instance.node.multimesh.custom_aabb
		check(bounds.has_point(instance.transform * instance.node.multimesh.mesh.get_aabb().end), "culling bounds")
	for placement in scatter.placements_in(Rect2(-35, -35, 70, 70)):
		if placement.pose == 0:
			var is_its = func(mark): return by_spot[_spot(placement.at)].transform.is_equal_approx(placement.transform.scaled_local(mark))
			# One that fades between two levels has a mark.
			check([Vector3.ONE, Vector3(1.002, 1, 1), Vector3(1, 1, 1.002)].any(is_its), placement.key)


func test_crossing_a_level_shows_no_hole_and_no_double():
	var scatter = add_scatter(write_world({"scatter": {"classes": {"clutter": {"chance": 0}, "tree": {"chance": 0}, "rock": {"chance": 0.2}}}}))
	scatter.frame_budget_ms = 0.0
	await settle(scatter)
	var watched = scatter.placements_in(Rect2(0, -40, 120, 80))
	var meshes = {}
	for frame in 150:
		scatter.viewer.position.x += 0.8
		OS.delay_usec(500)
		await get_tree().process_frame
		var counts = {}
		for instance in drawn(scatter):
			var spot = _spot(instance.transform.origin)
			counts[spot] = counts.get(spot, 0) + 1
			meshes.get_or_add(spot, {})[instance.node.multimesh.mesh] = true
		for placement in watched:
			check_equal(counts.get(_spot(placement.transform.origin), 0), 1, placement.key)
	var changed = watched.filter(func(placement): return meshes[_spot(placement.transform.origin)].size() > 1)
	check(changed.size() > 20, "levels changed for %d" % changed.size())


func test_levels_cast_shadows_as_the_manifest_says():
	var world = bare_world([{"piece": "spire", "at": [50, 0]}, {"piece": "spire", "at": [200, 0]}, {"piece": "spire", "at": [900, 0]}])
	var lods = [{"node": "SM_rock_spire_LOD0"}, {"node": "SM_rock_spire_LOD1"}, {"node": "SM_rock_spire_LOD2", "shadow": true}]
	write("kit/spire.piece.json", {"class": "landform", "lods": lods})
	var scatter = add_scatter(world)
	await settle(scatter)
	var shadows = {}
	for instance in drawn(scatter):
		shadows[roundi(instance.transform.origin.x)] = instance.node.cast_shadow
	check_equal(shadows, {50: 1, 200: 0, 900: 1})


func test_place_clears_its_gap_and_is_drawn():
	var scatter = add_scatter(write_world({"scatter": {"classes": {"rock": {"chance": 1}}}}))
	await settle(scatter)
	var placed = scatter.place("arch", Vector3(10, 99, -5), PI / 2, 2.0)
	check_near(placed.at, Vector3(10, -0.64, -5), 0.001)
	check_near(placed.yaw_deg, 90.0, 0.001)
	await scatter.settled
	var inside = func(at): return Vector2(at.x - 10, at.z + 5).length() < placed.radius_m + 2.4
	var blocking = scatter.placements_in(Rect2(-20, -35, 60, 60)).filter(func(p): return p.blocks and inside.call(p.at))
	check_equal(blocking.map(func(p): return p.key), [placed.key])
	var shown = drawn(scatter).filter(func(instance): return instance.transform.is_equal_approx(placed.transform))
	check_equal(shown.size(), 1)
	check_equal(scatter.place("arhc", Vector2.ZERO), {})
	check_equal(scatter.place("arch", Vector2(NAN, 0)), {})
	check_equal(scatter.place("arch", "here"), {})


func test_enabled_takes_everything_away_and_brings_it_back():
	var scatter = add_scatter(EXAMPLE)
	await settle(scatter)
	var count = drawn(scatter).size()
	scatter.enabled = false
	await settle(scatter)
	check_equal(scatter.get_child_count(), 0)
	scatter.enabled = true
	await settle(scatter)
	check(count > 1000)
	check_equal(drawn(scatter).size(), count)


func test_models_load_only_when_needed():
	var world = bare_world([{"piece": "oak", "at": [5000, 0]}])
	var scatter = add_scatter(world)
	await settle(scatter)
	DirAccess.copy_absolute(scratch("kit/oak.glb"), scratch("oak.glb"))
	DirAccess.remove_absolute(scratch("kit/oak.glb"))
	scatter.viewer.position.x = 5000
	await settle(scatter)
	check_equal(drawn(scatter).size(), 0, "the model was not read ahead")
	check("oak.glb" in scatter.get_problems()[0])


func test_faults_are_configuration_warnings():
	var faults = {
		"did you mean \"weight\"": {"scatter": {"pieces": {"slab": {"wieght": 1}}}},
		"unknown piece": {"scatter": {"pieces": {"salb": {}}}},
		"unknown biome": {"scatter": {"classes": {"rock": {"chance": {"moor": 1}}}}},
		"lattice_m: 0 is out of range": {"scatter": {"classes": {"rock": {"lattice_m": 0}}}},
		"cut off": {"ground": {"kind": "heightmap", "file": write("cut.r16", "odd")}},
		"size_m": {"ground": {"kind": "heightmap", "file": "cut.r16", "size_m": 1e12}},
		"line 1": "{",
	}
	for expected in faults:
		var world = write_world(faults[expected])
		var scatter = add_scatter(world)
		await settle(scatter)
		check(expected in scatter._get_configuration_warnings()[0], expected)
		check(expected in add_terrain(world)._get_configuration_warnings()[0], expected)
		check_equal(scatter.placements_in(Rect2(0, 0, 50, 50)), [])
		check_equal(scatter.place("slab", Vector2.ZERO), {})

	var sound = add_scatter(write_world({}))
	check_equal(sound._get_configuration_warnings(), PackedStringArray())
	write("kit/pine.piece.json", {"class": "tree", "lods": [{"node": "absent"}, {"node": "pine_LOD2_impostor", "impostor": true}]})
	write("kit/oak.glb", "glTF")
	sound.reload()
	await settle(sound)
	check_equal(sound._get_configuration_warnings().size(), 2)
	check(drawn(sound).size() > 100, "the other pieces still stand")


func test_paths_match_in_any_letter_case():
	write("Maps/level.r16", "aaaaaaaa")
	var keys = func(ground, kit):
		var scatter = add_scatter(write_world({"ground": {"kind": "heightmap", "file": ground, "size_m": 90}, "scatter": {"kit": kit}}))
		return scatter.placements_in(Rect2(0, 0, 90, 90)).map(func(each): return each.key)
	var clean = keys.call("Maps/level.r16", "kit")
	check(clean.size() > 50)
	check_equal(keys.call("maps/Level.R16", "KIT"), clean)
	write("maps/other.txt", "")
	write("Äcker/level.r16", "aaaaaaaa")
	check_equal(keys.call("maps/level.r16", "kit"), clean, "past a twin of the folder")
	check_equal(keys.call("äcker/level.r16", "kit"), clean)
	check_equal(add_scatter(scratch("WORLD.json")).placements_in(Rect2(0, 0, 90, 90)).size(), clean.size())


func test_a_built_world_opens_in_godot():
	var arguments = ["build", ProjectSettings.globalize_path(EXAMPLE), "-o", scratch("out"), "--region=-40,-40,40,40", "--json"]
	var report = JSON.parse_string(underfoot(arguments))
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	check_equal(document.append_from_file(scratch("out/world.glb"), state), OK)
	var nodes = add(document.generate_scene(state)).find_children("*", "MeshInstance3D", true, false)
	check_equal(nodes.size(), int(report.placements) + 1)
	var arch = nodes.filter(func(node): return node.name.begins_with("arch_0x"))[0]
	var placed = add_scatter(EXAMPLE).placements_in(Rect2(0, -24, 0.001, 0.001))[0]
	check(arch.global_transform.is_equal_approx(placed.transform))


## The headless renderer gives two threads the same slot if they ask at once, and one of them then loses its resource.
func test_a_headless_game_makes_resources_while_models_load():
	var lost = 0
	for attempt in 3:
		var scatter = add_scatter(write_world({}))
		while not scatter.is_settled():
			for batch in 20:
				var meshes = range(100).map(func(_each): return RenderingServer.mesh_create())
				for mesh in meshes:
					RenderingServer.mesh_add_surface_from_arrays(mesh, RenderingServer.PRIMITIVE_POINTS, [PackedVector3Array([Vector3.ZERO])] + range(12).map(func(_slot): return null))
				lost += meshes.filter(func(mesh): return RenderingServer.mesh_get_surface_count(mesh) != 1).size()
				meshes.map(RenderingServer.free_rid)
				for each in 20:
					range(100).map(func(_each): return RenderingServer.material_create()).map(RenderingServer.free_rid)
			await get_tree().process_frame
		check(drawn(scatter).size() > 500)
		scatter.free()
	check_equal(lost, 0)
