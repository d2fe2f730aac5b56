extends "voxel_case.gd"

var _database


## A capsule with a bare move_and_slide(), over a floor of voxels that is merged only in part.
func _course(title, start, wish, seconds, boxes, judge):
	var made = lane(title, false)
	_database = _database if _database != null else database()
	var voxels = add(voxels_of(_database), made.frame)
	voxels.fill(Vector3i(-12, -1, -12), Vector3i(40, -1, 40), voxels.make_voxel("stone"))
	for box in boxes:
		check(voxels.fill(box[0], box[1], voxels.make_voxel(box[2], box[3] if box.size() > 3 else {})))
	made.walker("capsule", start)
	made.step = null
	made.wish = wish
	made.seconds = seconds
	made.judge = judge
	return made


func _reaches(height):
	return func(walked): check_near(walked.body.position.y, height, 0.02, "%s, to %s" % [walked.title, walked.body.position])


func test_a_capsule_walks_up_slants_and_both_corners():
	for rotation in 4:
		var turn = Basis(Vector3.UP, rotation * PI / 2)
		var at = func(x, y, z): return Vector3i((turn * Vector3(x + 0.5, y + 0.5, z + 0.5)).floor())
		var shaped = func(shape, more = 0): return {"shape": shape, "rotation": (rotation + more) % 4}
		var ramp = []
		var ridge = []
		var valley = []
		for y in 3:
			ramp.append_array([[at.call(-3, y, y), at.call(3, y, y), "stone", shaped.call("slant")], [at.call(-3, y, y + 1), at.call(3, y, 11), "stone"]])
			ridge.append_array([
				[at.call(y + 1, y, y + 1), at.call(11, y, 11), "stone"], [at.call(y, y, y), at.call(y, y, y), "stone", shaped.call("outer")],
				[at.call(y + 1, y, y), at.call(11, y, y), "stone", shaped.call("slant")], [at.call(y, y, y + 1), at.call(y, y, 11), "stone", shaped.call("slant", 1)],
			])
			valley.append_array([
				[at.call(y + 1, y, -5), at.call(11, y, 11), "stone"], [at.call(-5, y, y + 1), at.call(11, y, 11), "stone"],
				[at.call(y, y, y), at.call(y, y, y), "stone", shaped.call("inner")],
				[at.call(-5, y, y), at.call(y - 1, y, y), "stone", shaped.call("slant")], [at.call(y, y, -5), at.call(y, y, y - 1), "stone", shaped.call("slant", 1)],
			])
		_course("slant %d" % rotation, turn * Vector3(0, 0, -2), turn * Vector3(0, 0, 4), 3, ramp, _reaches(3))
		for aside in [0.0, 0.02, -0.06, 0.2]:
			var start = turn * Vector3(aside - 2, 0, -2)
			_course("outer from %s" % start, start, turn * Vector3(3, 0, 3), 3.5, ridge, _reaches(3))
			_course("inner from %s" % start, start, turn * Vector3(3, 0, 3), 3.5, valley, _reaches(3))
	await walk_lanes()


func test_no_seam_of_a_slope_stops_a_body_with_the_default_limit():
	var ramp = []
	for y in 4:
		ramp.append_array([[Vector3i(-6, y, y), Vector3i(6, y, y), "stone", {"shape": "slant"}], [Vector3i(-6, y, y + 1), Vector3i(6, y, 39), "stone"]])
	seed(1)
	for count in 24:
		var start = Vector3(randf_range(-2, 2) * (count % 2), 0, randf_range(-1.5, -1))
		var wish = Vector3(randf_range(-0.5, 0.5) * (count % 2), 0, randf_range(3, 8))
		_course("from %s at %s" % [start, wish], start, wish, 4.5, ramp, _reaches(4))
	await walk_lanes()


func test_a_tree_stops_it_and_grass_and_water_do_not():
	for material in ["tree", "grass", "water"]:
		var x = -0.4 if material == "tree" else 4.0
		var judge = func(walked): check_near(walked.body.position, Vector3(x, 0, 0.5), 0.08, material)
		_course(material, Vector3(-2, 0, 0.5), Vector3(3, 0, 0), 2, [[Vector3i.ZERO, Vector3i.ZERO, material]], judge)
	await walk_lanes()


func test_it_does_not_snag_at_the_borders_of_chunks():
	var keeps_pace = func(walked):
		var slowest = INF
		for tick in range(1, walked.path.size()):
			slowest = minf(slowest, (walked.path[tick] - walked.path[tick - 1]).x * 60)
		check(slowest > 0.9 * walked.wish.x, "%s slowed to %s" % [walked.title, slowest])
		check_equal(walked.ticks_in_air, 0, walked.title)
		check_near(walked.highest(), walked.path[0].y, 0.01, walked.title)
	for speed in [1.5, 4.0, 9.0]:
		for x in [-2, 30]:
			_course("floor %s" % [[speed, x]], Vector3(x, 0, 5), Vector3(speed, 0, 0), 4 / speed, [], keeps_pace)
			_course("corner %s" % [[speed, x]], Vector3(x, 0, x), Vector3(speed, 0, speed), 4 / speed, [], keeps_pace)
			var slabs = [[Vector3i(-9, 0, 0), Vector3i(39, 0, 9), "stone", {"shape": "half"}]]
			_course("slabs %s" % [[speed, x]], Vector3(x, 0.5, 5), Vector3(speed, 0, 0), 4 / speed, slabs, keeps_pace)
			var wall = [[Vector3i(-9, 0, 6), Vector3i(39, 2, 6), "stone"]]
			_course("wall %s" % [[speed, x]], Vector3(x, 0, 5.59), Vector3(speed, 0, 1), 4 / speed, wall, keeps_pace)
			var slope = [[Vector3i(-9, 0, 6), Vector3i(39, 0, 6), "stone", {"shape": "slant"}]]
			_course("slope %s" % [[speed, x]], Vector3(x, 0.67, 6.5), Vector3(speed, 0, 0), 4 / speed, slope, keeps_pace)
	await walk_lanes()


func test_an_edit_is_seen_and_felt_within_two_frames():
	var voxels = add(voxels_of(database()))
	voxels.fill(Vector3i(-64, -4, -64), Vector3i(63, -1, 63), voxels.make_voxel("stone"))
	await voxels.settled
	var untouched = voxels.find_children("*", "MeshInstance3D", true, false).map(func(each): return each.get_instance_id())
	var before = triangles_of(voxels)
	for moment in [get_tree().physics_frame, get_tree().process_frame]:
		for word in [UnderfootVoxels.AIR, voxels.make_voxel("stone")]:
			await moment
			var frame = Engine.get_process_frames()
			voxels.set_voxel(Vector3i(0, -1, 0), word)
			await voxels.settled
			check(Engine.get_process_frames() <= frame + 1, "it is shown by the end of the next frame")
			check_equal(triangles_of(voxels) > before, word == UnderfootVoxels.AIR, "seen")
			await ticks(1)
			check_near(ray(Vector3(0.5, 5, 0.5), Vector3(0.5, -5, 0.5)).position.y, -1 if word == 0 else 0, 0.002, "felt")
	check_equal(untouched.filter(is_instance_id_valid).size(), 13, "chunks that were not rebuilt")


func test_physics_hits_what_raycast_hits_in_a_turned_volume():
	var voxels = voxels_of(in_project("examples/voxels/ruin.json"))
	voxels.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(3, -2, 1))
	add(voxels)
	await ticks(2)
	seed(1)
	for count in 400:
		var from = Vector3(randf_range(-9, 15), 12, randf_range(-11, 13))
		var to = Vector3(randf_range(-9, 15), -4, randf_range(-11, 13))
		var own = voxels.raycast(from, to)
		var felt = ray(from, to)
		if check_equal(felt.is_empty(), own.is_empty(), str(from)) and not own.is_empty():
			check_equal((own.at - own.before).length_squared(), 1)
			check_near(own.normal.dot(felt.position - own.position), 0, 0.008)
