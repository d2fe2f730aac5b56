extends "audit_case.gd"
## What the audit takes for solid or for water, and where that differs from what is drawn.


func test_only_what_the_scenes_player_collides_with_counts():
	var level = add_level()
	add_box(level, Vector3(14, 0, -4), Vector3(15, 5, 4)).collision_layer = 4
	check_equal(await finding_kinds(level), ["unreachable"])
	named(add_box(level, Vector3(1, 0, 0), Vector3(2, 2, 1), CharacterBody3D), "Player")
	check_equal(await finding_kinds(level), [])


func test_only_a_swimmer_gets_out_of_a_pool():
	var level = add_level(30)
	level.remove_meta("kill_height_m")
	add_box(level, Vector3(10, -20, -2), Vector3(30, -5, 2))
	add_box(level, Vector3(10, -5, -2), Vector3(30, -0.2, 2), Area3D).add_to_group("water")
	check_equal(await finding_kinds(level), ["trap", "unreachable"])
	check_equal(await finding_kinds(level, {"swims": true}), [])


func test_a_floor_that_is_drawn_and_does_not_collide_is_a_gap():
	var level = add_level(12)
	var plank = named(add(MeshInstance3D.new(), level), "Plank")
	plank.mesh = BoxMesh.new()
	plank.mesh.size = Vector3(2, 0.2, 2)
	plank.position = Vector3(11, -0.1, 0)
	var report = await audit(level)
	if check_equal(report.findings.map(func(finding): return [finding.kind, finding.subject]), [["collision_gap", "Plank"]]):
		check_near(report.findings[0].at, Vector3(11, 0, 0), 1.3)
	plank.position.y = -0.5
	check_equal(await finding_kinds(level), [], "it is under the brink, as water is")
	plank.position.y = -0.1
	plank.create_convex_collision()
	check_equal(await finding_kinds(level), [])


func test_a_finalized_island_is_no_mismatch_in_any_body():
	var level = add_level(40.0)
	var island = UnderfootIsland.new()
	island.build_when_ready = false
	island.body = add(AnimatableBody3D.new(), level)
	island.body.set_meta("stops", [Vector3(24, 0, 0)])
	island.position = Vector3(13, -1, 0)
	add(CSGBox3D.new(), island).size = Vector3(6, 2, 6)
	add(CSGBox3D.new(), island).size = Vector3(2, 6, 2)
	island.get_child(1).position.y = -3
	island.settings = UnderfootIslandSettings.new()
	island.settings.offset_amplitude_m = Vector3(1.4, 0.05, 1.4)
	island.settings.hull_tolerance_m = 0.3
	check_equal(await add(island, level).finalize(), "")
	check_equal(await finding_kinds(level), [])
	add(MeshInstance3D.new(), island.body).mesh = BoxMesh.new()
	add(CollisionShape3D.new(), island.body).shape = BoxShape3D.new()
	island.body.get_child(-2).position = Vector3(13, 5, 0)
	check_equal(await finding_kinds(level), ["collision_mismatch"], "what a user adds to the body is still compared")
	island.body.get_child(-2).free()
	add(CSGBox3D.new(), island).size = Vector3(1, 8, 1)
	island.settings.hull_max_count = 1
	await island.finalize()
	check("hulls" in str((await audit(level)).findings.filter(func(finding): return finding.kind == "collision_mismatch")), "so are too few hulls")
