extends "island_case.gd"

const SUBTRACT = CSGShape3D.OPERATION_SUBTRACTION
const INTERSECT = CSGShape3D.OPERATION_INTERSECTION


func _random_shape(dice, parent, depth):
	var recipes = [
		[CSGBox3D, {"size": Vector3(dice.randf_range(2, 5), dice.randf_range(2, 5), 3)}],
		[CSGSphere3D, {"radius": 2, "radial_segments": 48, "rings": 24}],
		[CSGCylinder3D, {"radius": 1.5, "height": 4, "sides": 48, "cone": dice.randf() < 0.5}],
		[CSGCylinder3D, {"radius": 2.5, "height": 2, "sides": 3 + dice.randi() % 4}],
		[CSGTorus3D, {"inner_radius": 1, "outer_radius": 3, "sides": 48, "ring_sides": 32}],
		[CSGPolygon3D, {"polygon": [Vector2(0, 0), Vector2(0, 3), Vector2(1, 1.5), Vector2(4, 0)], "depth": 3}],
		[CSGPolygon3D, {"polygon": [Vector2(1, 0), Vector2(1, 3), Vector2(2.5, 0)], "mode": CSGPolygon3D.MODE_SPIN, "spin_sides": 48}],
		[CSGCombiner3D, {}],
	]
	var recipe = recipes[dice.randi() % recipes.size()]
	var node = csg(recipe[0], parent, recipe[1])
	node.operation = [0, 0, 0, SUBTRACT, SUBTRACT, INTERSECT][dice.randi() % 6]
	node.position = Vector3(dice.randf(), dice.randf(), dice.randf()) * 2 - Vector3.ONE
	node.rotation = Vector3(dice.randf(), dice.randf(), dice.randf()) * TAU
	node.scale = Vector3(dice.randf_range(0.7, 1.3), 1, dice.randf_range(0.7, 1.3))
	node.visible = dice.randf() < 0.9
	for child in dice.randi() % 3 if depth < 2 else 0:
		_random_shape(dice, node, depth + 1)


func test_the_whitebox_is_the_shape_that_godots_csg_makes():
	var dice = RandomNumberGenerator.new()
	for case in 25:
		dice.seed = case
		var island = new_island(true)
		island.settings.voxel_m = 0.1
		var root = csg(CSGCombiner3D, island)
		for shape in 3:
			_random_shape(dice, root, 0)
		csg(CSGBox3D, root, {"size": Vector3(1, 1, 1)})
		var mesh = await preview(island)
		await ticks(1)
		var theirs = root.get_meshes()[1]
		check_near(volume_of(mesh), volume_of(theirs), 0.3 + 0.025 * volume_of(theirs), "case %d" % case)
		check_near(mesh.get_aabb().get_center(), theirs.get_aabb().get_center(), 0.35, "case %d" % case)
		island.free()


func test_the_newest_edit_wins_and_a_fault_keeps_the_last_mesh():
	var island = new_island(true)
	var box = csg(CSGBox3D, island, {"size": Vector3(30, 4, 30), "name": "Slab"})
	for step in 30:
		box.position.x = step
		island.update_preview()
		await get_tree().process_frame
	var good = await preview(island)
	check_near(good.get_aabb().get_center(), Vector3(29, 0, 0), 0.02)
	for fault in [["scale", Vector3(1, 0.00001, 1), "Slab: its scale is zero"], ["size", Vector3(2000, 4, 2000), "limit of 8,192"], ["visible", false, "is empty"]]:
		var before = box.get(fault[0])
		box.set(fault[0], fault[1])
		check_equal(await preview(island), good)
		check(fault[2] in "".join(island.get_problems()), island.get_problems())
		check(fault[2] in await island.finalize(), fault[2])
		box.set(fault[0], before)
	await preview(island)
	check_equal([island.get_problems(), island.body], [PackedStringArray(), null])


func test_what_is_unsupported_or_useless_is_reported_by_node():
	var island = new_island()
	var folder = add(Node3D.new(), island)
	folder.name = "Parts"
	csg(CSGBox3D, folder, {"size": Vector3(6, 6, 6)})
	csg(CSGMesh3D, folder, {"mesh": BoxMesh.new(), "name": "Statue"})
	csg(CSGPolygon3D, folder, {"mode": CSGPolygon3D.MODE_SPIN, "spin_degrees": 90, "name": "Bend"})
	csg(CSGSphere3D, island, {"name": "Buried"})
	await preview(island)
	check_equal(Array(island.get_problems()).map(func(each): return each.get_slice(":", 0)), ["Parts/Statue", "Parts/Bend", "Buried"])


func test_finalizing_fills_a_rigid_body_and_replaces_only_its_own_parts():
	var body = add(RigidBody3D.new())
	body.freeze = true
	var lamp = add(MeshInstance3D.new(), body)
	var islands = [new_island(true, body), new_island(true, body)]
	for index in 2:
		islands[index].body = body
		islands[index].position.x = 10 * index
		csg(CSGBox3D, islands[index], {"size": Vector3(4.1, 2.1, 4.1), "position": Vector3.UP})
		check_equal(await islands[index].finalize(), "")
	var count = body.get_child_count()
	var meshes = islands.map(func(island): return island.get_mesh_instance())
	meshes[0].layers = 4
	islands[0].name = "Renamed"
	islands[1].name = "AlsoRenamed"
	await islands[0].finalize()
	check_equal([body.get_child_count(), lamp.get_parent(), meshes[0].layers], [count, body, 4])
	check_equal(islands.map(func(island): return island.get_mesh_instance()), meshes)
	check_near(islands[0].get_measures().volume_m3, 35.3, 1.5)
	check_near(body.mass, 2 * 2000 * islands[0].get_measures().volume_m3, 1)
	check_near(body.center_of_mass, Vector3(5, 1, 0), 0.02)


func test_finalizing_reports_progress_and_can_be_cancelled():
	var island = new_island()
	csg(CSGBox3D, island, {"size": Vector3(90, 6, 90)})
	var outcome = []
	(func(): outcome.append(await island.finalize())).call()
	while island.get_progress().stage != "painting":
		OS.delay_usec(200)
	island.cancel()
	await ticks(2)
	check_equal([outcome, island.body, island.get_progress()], [["cancelled"], null, {}])
	island.finalize()
	island.free()
	await ticks(2)


func test_a_new_island_stays_cancelled_and_names_a_missing_file():
	var island = UnderfootIsland.new()
	csg(CSGBox3D, island)
	add(island).finalize()
	island.cancel()
	await ticks(2)
	check(island.is_settled() and island.body == null)
	island.whitebox_file = scratch("none.json")
	check("none.json: the whitebox is missing" in await island.finalize())
	check("cannot be written" in await island.save(scratch("a.gltf")))


func test_many_islands_take_turns():
	var islands = range(6).map(func(_index): return UnderfootIsland.new())
	for island in islands:
		csg(CSGBox3D, island, {"size": Vector3(6, 2, 6)})
		add(island)
	await ticks(1)
	islands.pop_back().free()
	while not islands.all(func(island): return island.is_settled()):
		await ticks(1)
	check(islands.all(func(island): return island.body != null))


func test_a_saved_scene_runs_without_building():
	var level = add(Node3D.new())
	var island = new_island(false, level)
	island.owner = level
	island.build_when_ready = true
	csg(CSGBox3D, island, {"size": Vector3(8, 2, 8)}).owner = level
	await island.finalize()
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, scratch("level.tscn"))
	level.queue_free()
	await ticks(2)
	check("Image" not in FileAccess.get_file_as_string(scratch("level.tscn")), "the textures are not saved")
	island = add(load(scratch("level.tscn")).instantiate()).get_child(0)
	await ticks(1)
	check(island.is_settled() and island.get_mesh().surface_get_format(0) & Mesh.ARRAY_FORMAT_COLOR != 0)
	check_near(ray(Vector3(1, 9, 1), Vector3(1, 0, 1)).position.y, 1, 0.2)


func test_a_saved_scene_whose_whitebox_has_changed_builds_again():
	var level = add(Node3D.new())
	var island = new_island(false, level)
	island.owner = level
	island.build_when_ready = true
	var slab = csg(CSGBox3D, island, {"size": Vector3(8, 2, 8)})
	slab.owner = level
	await island.finalize()
	await ticks(1)
	slab.size.x = 24
	var scene = PackedScene.new()
	scene.pack(level)
	level.free()
	island = add(scene.instantiate()).get_child(0)
	check_equal(await island.finalized, "")
	await ticks(2)
	check_near(ray(Vector3(10, 9, 1), Vector3(10, 0, 1)).position.y, 1, 0.3)
	check(not island.needs_building() and island.get_mesh().get_aabb().size.x > 23)


func test_its_whitebox_file_gives_the_same_island_on_the_command_line():
	var island = new_island()
	island.scale = Vector3(2, 1, 1)
	csg(CSGBox3D, island, {"size": Vector3(4, 2, 8), "name": "A b"}).add_to_group("crisp")
	csg(CSGSphere3D, island, {"radius": 2, "position": Vector3.UP})
	await island.finalize()
	check_equal(await island.save(scratch("a.json")), "")
	var report = JSON.parse_string(underfoot(["island", scratch("a.json"), "-o", scratch("a.glb"), "--json"]))
	check_near(report.volume_m3, island.get_measures().volume_m3, 1e-6)
	check_near(island.get_mesh().get_aabb().size.x, 8, 0.5)
	check_equal(island.get_mesh_instance().global_basis, Basis.IDENTITY)


func test_a_body_that_moves_while_its_island_is_built_takes_that_along():
	for is_child in [true, false]:
		var island = new_island(true)
		csg(CSGBox3D, island)
		island.position.x = 4
		island.body = add(AnimatableBody3D.new(), island if is_child else self)
		island.body.sync_to_physics = false
		island.finalize()
		island.body.position.y = 20
		await island.finalized
		check_near(island.get_mesh_instance().global_position, Vector3(4, 20, 0), 0.001, is_child)


func test_an_island_is_finalized_where_its_body_rests_wherever_an_animation_has_that():
	for move in [["Body:position:y", 20.0], [".:position:y", 20.0], ["Body:rotation:x", 2.1]]:
		var holder = add(Node3D.new())
		var island = new_island(true)
		csg(CSGBox3D, island)
		island.position.x = 4
		island.body = add(AnimatableBody3D.new(), holder)
		island.body.name = "Body"
		island.body.sync_to_physics = false
		var player = add_animation(holder, move[0], 0.0, move[1])
		player.seek(1, true)
		check(island.body.global_transform != Transform3D.IDENTITY)
		await island.finalize()
		player.seek(0, true)
		check_near(island.get_mesh_instance().global_position, Vector3(4, 0, 0), 0.001, move)


func test_pieces_scatter_on_an_island_and_ride_with_its_body():
	var body = add(AnimatableBody3D.new())
	body.sync_to_physics = false
	var island = new_island()
	island.name = "Sky"
	island.body = body
	csg(CSGBox3D, island, {"size": Vector3(40, 4, 40)})
	var scatter = add_scatter(write_world({}))
	scatter.surfaces.append(island)
	check_equal(scatter.placements_in(Rect2(-20, -20, 40, 40)), [])
	await island.finalize()
	await settle(scatter)
	var placements = scatter.placements_in(Rect2(-20, -20, 40, 40), island)
	check(placements.size() > 10 and placements[0].key.begins_with("Sky:"), placements.size())
	check_equal(scatter.get_problems(), PackedStringArray())
	body.position.y = 30
	await ticks(2)
	await settle(scatter)
	var heights = drawn(body).map(func(each): return each.transform.origin.y)
	check(heights.size() > 10 and heights.min() > 28 and heights.max() < 34, [heights.min(), heights.max()])


func test_a_world_files_islands_are_built_and_scattered_on():
	write("sky.json", {"shapes": [{"shape": "box", "size": [30, 4, 30]}]})
	var world = write_world({"islands": [{"file": "sky.json", "at": [5, 40, 0]}]})
	var island = add_terrain(world).get_node("sky")
	var scatter = add_scatter(world)
	await island.surface_changed
	await settle(scatter)
	check_near(get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3(5, 20, 0), Vector3(5, 41, 0))).position.y, 38, 0.3)
	var listed = JSON.parse_string(underfoot(["scatter", world, "--surface", "sky", "--json"])).placements
	check_equal(scatter.placements_in(Rect2(-50, -50, 100, 100), "sky").size(), listed.size())
	check_equal(drawn(scatter).filter(func(each): return each.transform.origin.y > 35).size(), listed.size())


## A finalized island keeps a hash of this text, so a change to its layout would have every saved island built again.
func test_the_whitebox_is_laid_out_as_godot_writes_json():
	var island = new_island()
	var hall = csg(CSGBox3D, island, {"position": Vector3(1.5, 2, 3)})
	csg(CSGSphere3D, hall, {"operation": CSGShape3D.OPERATION_SUBTRACTION})
	csg(CSGCylinder3D, csg(CSGCombiner3D, island), {"sides": 5})
	csg(CSGCombiner3D, island)
	for step in 2:
		var text = island.get_whitebox()
		var whole_numbers = RegEx.create_from_string(r"\.0\b")
		check_equal(whole_numbers.sub(text, "", true), whole_numbers.sub(JSON.stringify(JSON.parse_string(text), "  ", false) + "\n", "", true))
		await preview(island)
		hall.position.x += 1
