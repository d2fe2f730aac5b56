extends "nav_case.gd"


func _mark(parent, group, at):
	var mark = add(Marker3D.new(), parent)
	mark.add_to_group(group, true)
	mark.position = at
	return mark


## A yard with a pit, a low fence, an item on a block, and a crate that is drawn wider than it is.
func _level(is_mended):
	var level = add(Node3D.new())
	level.position = Vector3(100, 7, -30)
	add_block(level, Vector3(-320, -128, -320), Vector3(0, 0, 320), CSGBox3D)
	add_block(level, Vector3(0, -128, -320), Vector3(320, -8 if is_mended else -64, 320))
	var fence = add_block(level, Vector3(-320, 0, 200), Vector3(-64, 40 if is_mended else 10, 208))
	fence.name = "Fence"
	fence.add_to_group("barrier", true)
	add_block(level, Vector3(-300, 0, -300), Vector3(-200, 10 if is_mended else 64, -200))
	_mark(level, "item", Vector3(-7.8, 2.1, -7.8))
	_mark(level, "player_start", Vector3(-5, 0.5, 0))
	var crate = add_block(level, Vector3(-128, 0, -128), Vector3(-96, 32, -96))
	crate.name = "Crate"
	var drawn = add(MeshInstance3D.new(), crate)
	drawn.mesh = BoxMesh.new()
	drawn.scale.x = 1 if is_mended else 3
	return level


func _audit(scene):
	var audit = UnderfootAudit.new()
	audit.profiles = [UnderfootAgentProfile.new()] as Array[UnderfootAgentProfile]
	audit.profiles[0].drop_m = 3
	var report = await audit.run(scene)
	check_equal(report.error, "")
	return report


func test_each_fault_of_a_scene_is_found_in_its_place_until_it_is_mended():
	var level = _level(false)
	var report = await _audit(level)
	check_equal(report.findings.map(func(finding): return finding.kind), ["weak_barrier", "trap", "unreachable", "collision_mismatch"])
	var places = [[Vector3(-6, 0.31, 6.4), 4.1], [Vector3(5, -2, 0), 0.5], [Vector3(-7.8, 2.1, -7.8), 0.01], [Vector3(-3.5, 0.5, -3.5), 1.7]]
	for index in report.findings.size():
		check_near(report.findings[index].at, level.position + places[index][0], places[index][1])
	check_equal(report.findings[0].subject, "Fence")
	check(not report.ok and report.map.get_width() > 1000)
	report = await _audit(_level(true))
	check_equal(report.findings, [])
	check(report.ok)


func test_a_world_is_audited_as_the_command_does_and_with_its_edits():
	var path = write_world({"marks": {"start": [0, 0], "points": {"chest": [20, 0]}}, "scatter": {"classes": NO_CHANCES, "placed": [{"piece": "arch", "at": [0, 30]}]}})
	var world = UnderfootWorld.new()
	world.world_file = path
	add(world)
	var report = await UnderfootAudit.new().run(world)
	check_equal(report.json, underfoot(["audit", path, "--json"]))
	world.rotation.y = 1
	world.position.x = 100
	world.get_scatter().place("columns", Vector2(20, 0))
	report = await UnderfootAudit.new().run(world)
	var stranded = report.findings.filter(func(finding): return finding.kind == "unreachable")
	if check_equal(stranded.size(), 1):
		check_near(stranded[0].at, world.get_marks().points.chest, 0.01)
		var audit = UnderfootAudit.new()
		audit.accepted_file = write("accepted.json", {"findings": [{"kind": "unreachable", "at": [stranded[0].at.x, 0, stranded[0].at.z]}]})
		check((await audit.run(world)).ok, "the accepted file is in global space too")
		audit.accepted_file = scratch("Accepted.JSON")
		check((await audit.run(world)).ok, "and is found in any letter case")


func test_namesakes_are_findings_of_their_own_and_voxels_can_be_barriers():
	var level = _level(true)
	for side in 2:
		var holder = add(Node3D.new(), level)
		holder.name = ["West", "East"][side]
		var fence = add_block(holder, Vector3(-200 + 300 * side, -8, 60), Vector3(-150 + 300 * side, 4, 100))
		fence.name = "StaticBody3D"
		fence.add_to_group("barrier")
	var voxels = UnderfootVoxels.new()
	voxels.name = "Hedge"
	voxels.voxel_file = write("materials.json", {"materials": [{"id": 1, "name": "stone"}]})
	voxels.position = Vector3(4, -1, -6)
	add(voxels, level).add_to_group("barrier")
	voxels.set_voxel(Vector3i.ZERO, voxels.make_voxel("stone"))
	var subjects = func(report): return report.findings.map(func(finding): return finding.subject)
	var found = subjects.call(await _audit(level))
	found.sort()
	check_equal(found, ["East/StaticBody3D", "Hedge", "West/StaticBody3D"])
	voxels.collision_layer = 0
	check("walk through the barrier Hedge" in (await _audit(level)).text)


func test_what_cannot_be_read_or_walked_is_an_error():
	var world = UnderfootWorld.new()
	world.world_file = write("world.json", {"grund": {}})
	var voxels = UnderfootVoxels.new()
	voxels.voxel_file = scratch("none.json")
	var scatter = UnderfootScatter.new()
	scatter.world_file = world.world_file
	for pair in [[world, "grund"], [voxels, "none.json"], [scatter, "grund"], [CSGBox3D.new(), "no ground"]]:
		var report = await UnderfootAudit.new().run(add(pair[0]))
		check(not report.ok and pair[1] in report.error, report.error)


func test_a_saved_scene_is_audited_with_no_window():
	var level = _level(false)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, scratch("level.tscn"))
	var status = func(arguments):
		var first = ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--script", "res://addons/underfoot/audit/audit_scene.gd", "--"]
		return OS.execute(OS.get_executable_path() if OS.has_feature("windows") else in_project("scripts/godot"), first + arguments, [], true)
	check_equal(status.call([scratch("level.tscn"), "--json=" + scratch("found.json"), "--png=" + scratch("found.png")]), 1)
	check(FileAccess.file_exists(scratch("found.png")))
	check_equal(status.call([scratch("level.tscn"), "--accept=" + scratch("found.json")]), 0)
	check_equal(status.call([scratch("level.tscn"), "--from=1,2"]), 2)


func test_an_item_stays_where_it_is_put_and_a_spawn_falls():
	for trial in [["item", 1.5, true], ["item", 3.0, false], ["item", 50.0, false], ["spawn", 50.0, true]]:
		var level = _level(true)
		_mark(level, trial[0], Vector3(-5, trial[1], 2))
		check_equal((await _audit(level)).ok, trial[2], trial)
		level.free()
