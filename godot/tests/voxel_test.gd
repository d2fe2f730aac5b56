extends "voxel_case.gd"


func test_voxels_are_set_read_and_described():
	var voxels = add(voxels_of(database()))
	var slant = voxels.make_voxel("Stone", {"shape": "slant", "collision_rotation": 5, "visual_rotation": 23})
	check(voxels.set_voxel(Vector3i(-1, 900_000, 3), slant, 0xffffffff))
	check_equal([voxels.get_voxel(Vector3i(-1, 900_000, 3)), voxels.get_data(Vector3i(-1, 900_000, 3))], [slant, 0xffffffff])
	check_equal(voxels.make_voxel("stone", voxels.describe(slant)), slant)
	check_equal(voxels.describe(UnderfootVoxels.AIR).shape, "none")
	voxels.clear()
	voxels.fill(Vector3i(7, 7, 7), Vector3i.ZERO, voxels.make_voxel("stone"))
	check(not voxels.is_settled())
	voxels.flush()
	check(voxels.is_settled())
	check_equal([triangles_of(voxels), voxels.get_child_count(), voxels.get_child(0).body.get_shape_owners().size()], [12, 1, 1])
	voxels.clear()
	await voxels.settled
	check_equal(voxels.get_child_count(), 0)


func test_bad_voxels_are_refused_and_named():
	var voxels = add(voxels_of(database()))
	for bad in [["gold", {}, "gold"], ["stone", {"shape": "ball"}, "ball"], ["stone", {"rotation": 24}, "rotation"]]:
		check_equal(voxels.make_voxel(bad[0], bad[1]), -1)
		check(bad[2] in voxels.get_last_error(), voxels.get_last_error())
	check(not voxels.set_voxel(Vector3i.ZERO, voxels.make_voxel("gold")) and "gold" in voxels.get_last_error())
	for word in [1, -2, 1 << 40, 1 << 21 | 56, 9 << 21 | 24, 1 << 21 | 31 << 6 | 24]:
		check(not voxels.set_voxel(Vector3i.ZERO, word), str(word))
	check(not voxels.fill(Vector3i.MIN, Vector3i.MAX, voxels.make_voxel("stone")))
	check_equal(voxels.get_voxel(Vector3i.ZERO), UnderfootVoxels.AIR)


func test_chunks_are_saved_and_a_damaged_file_loses_nothing():
	var voxels = add(voxels_of(in_project("examples/voxels/ruin.json")))
	voxels.set_voxel(Vector3i(50, 0, 0), voxels.make_voxel("roof"), 12)
	voxels.flush()
	var triangles = triangles_of(voxels)
	check_equal(voxels.save_chunks(scratch("saves/é.voxels")), OK)
	var bytes = FileAccess.get_file_as_bytes(scratch("saves/é.voxels"))
	FileAccess.open(scratch("cut.voxels"), FileAccess.WRITE).store_buffer(bytes.slice(0, -9))
	var other = add(voxels_of(in_project("examples/voxels/materials.json")))
	check_equal(other.load_chunks(scratch("saves/é.voxels")), OK)
	check_equal(other.load_chunks(scratch("none.voxels")), ERR_FILE_NOT_FOUND)
	check_equal(other.load_chunks(scratch("cut.voxels")), ERR_FILE_CORRUPT)
	check("cut off" in other.get_last_error(), other.get_last_error())
	await other.settled
	check_equal([triangles_of(other), other.get_data(Vector3i(50, 0, 0))], [triangles, 12])


func test_a_volume_can_go_or_reload_while_it_is_building():
	for ending in ["free", "reload", "flush"]:
		var voxels = add(voxels_of(database()))
		voxels.fill(Vector3i.ZERO, Vector3i(200, 3, 200), voxels.make_voxel("stone"))
		await get_tree().process_frame
		check(not voxels.is_settled())
		if ending == "free":
			voxels.free()
		else:
			voxels.call(ending)
			check_equal([voxels.is_settled(), voxels.get_child_count()], [true, 49])


func test_the_tester_writes_its_keys_to_the_database():
	var tester = UnderfootVoxelTester.new()
	tester.materials_file = database()
	add(tester)
	tester.material = "grass"
	check(not tester.collides, "it takes the database's keys")
	tester.material = "tree"
	tester.shape = "quarter"
	tester.collision_rotation = 9
	check_equal(tester.write_to_database(), OK)
	var voxels = add(voxels_of(tester.materials_file))
	var keys = voxels.describe(voxels.make_voxel("tree"))
	check_equal([keys.shape, keys.collision_rotation, keys.visual_rotation, keys.collides], ["quarter", 9, 0, true])
	check_equal(JSON.parse_string(tester.json).shape, "quarter")
