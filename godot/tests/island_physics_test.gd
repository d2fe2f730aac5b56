extends "island_case.gd"


func _add_body(body, shape, at):
	add(CollisionShape3D.new(), body).shape = shape
	body.position = at
	return add(body)


func _add_capsule(at):
	var shape = CapsuleShape3D.new()
	shape.radius = 0.4
	shape.height = 1.8
	return _add_body(CharacterBody3D.new(), shape, at + Vector3.UP * 0.9)


func _island_of(file, body = null):
	var island = new_island()
	island.whitebox_file = file
	island.body = body
	check_equal(await island.finalize(), "")
	await ticks(2)
	return island


func _check_hole():
	var balls = [0, 7].map(func(x): return _add_body(RigidBody3D.new(), SphereShape3D.new(), Vector3(x, 4, 0)))
	await ticks(100)
	check(balls[0].position.y < -5, "through the hole: %s" % balls[0].position)
	check_near(balls[1].position.y, 2.5, 0.35, "on the slab")


func test_a_ball_drops_through_the_hole():
	if lacks_shared():
		return
	await _island_of(shared_whitebox("slab_with_hole"))
	await _check_hole()


func test_an_exported_model_brings_its_collision():
	var island = new_island()
	csg(CSGBox3D, island, {"size": Vector3(20, 4, 20)})
	csg(CSGCylinder3D, island, {"radius": 2, "height": 9, "operation": CSGShape3D.OPERATION_SUBTRACTION})
	check_equal(await island.save(scratch("slab.glb")), "")
	var state = GLTFState.new()
	var document = GLTFDocument.new()
	document.append_from_file(scratch("slab.glb"), state)
	var scene = add(document.generate_scene(state))
	check_equal(scene.find_children("*_LOD*", "MeshInstance3D").map(func(level): return level.visible), [true, false, false, false])
	await _check_hole()


# A bare move_and_slide(), so that no step rule hides a lip.
func test_a_capsule_crosses_the_seams_without_snagging():
	if lacks_shared():
		return
	var island = await _island_of(shared_whitebox("big_island"))
	var ways = [[Vector3(-5, 3.4, 14.5), Vector3(8, 0, 14.5)], [Vector3(-15, 3.4, 4), Vector3(-3, 3.4, 4)], [Vector3(9, 3.4, -15), Vector3(15, 0, -1)],
			[Vector3(9, 3.4, 6), Vector3(24, 0, 0)], [Vector3(-4, 3.4, 6), Vector3(-4, 0, 24)]]
	var shapes = {}
	for way in ways + ways.map(func(each): return [each[1], each[0]]):
		var capsule = _add_capsule(ray(way[0] * Vector3(1, 0, 1) + Vector3.UP * 5, way[0] + Vector3.DOWN * 9).position + Vector3.UP * 0.1)
		var heading = ((way[1] - way[0]) * Vector3(1, 0, 1)).normalized()
		var slowest = INF
		for tick in int((way[1] - way[0]).dot(heading) * 15):
			await ticks(1)
			capsule.velocity = heading * 4 + Vector3.UP * (capsule.velocity.y - 9.8 / 60)
			capsule.move_and_slide()
			slowest = minf(slowest, capsule.get_real_velocity().dot(heading))
			if capsule.get_last_slide_collision() != null:
				shapes[capsule.get_last_slide_collision().get_collider_shape_index()] = true
		check(slowest > 1.5, "%s: slowed to %s, and ended at %s" % [way, slowest, capsule.position])
		capsule.free()
	check(shapes.size() > 15 and island.get_problems().is_empty(), "it walked on %d hulls" % shapes.size())


func test_a_rigid_island_carries_a_capsule():
	var body = add(RigidBody3D.new())
	body.gravity_scale = 0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.collision_mask = 0
	await _island_of(write("raft.json", {"shapes": [{"shape": "box", "size": [14, 3, 14]}, {"shape": "sphere", "radius": 3, "at": [-4, 1, 0]}]}), body)
	var capsule = _add_capsule(Vector3(3, 1.8, 0))
	for tick in 150:
		await ticks(1)
		if tick == 30:
			body.linear_velocity = Vector3(3, 1, -2)
		capsule.velocity.y -= 9.8 / 60
		capsule.move_and_slide()
	check(body.position.x > 5.5 and capsule.is_on_floor(), body.position)
	check_near(body.to_local(capsule.position), Vector3(3, 2.4, 0), 0.3)


func test_a_crate_rests_anywhere_on_a_flat_island():
	var island = new_island(true)
	island.settings.voxel_m = 1
	csg(CSGBox3D, island, {"size": Vector3(14, 2, 14)}).add_to_group("crisp")
	check_equal(await island.finalize(), "")
	var crates = range(9).map(func(index):
		var crate = RigidBody3D.new()
		add(CollisionShape3D.new(), crate).shape = BoxShape3D.new()
		crate.position = Vector3(index % 3 * 4 - 4, 2, floorf(index / 3.0) * 4 - 4)
		return add(crate))
	await ticks(90)
	for crate in crates:
		check_near(crate.position.y, 1.5, 0.05)
