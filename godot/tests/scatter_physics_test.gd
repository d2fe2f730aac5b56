extends "case.gd"


## Where a capsule that walks along -z for three seconds, from z = 6, ends up.
func _walk(x, step = 0.0, count = 180):
	var body = CharacterBody3D.new()
	var shape = add(CollisionShape3D.new(), body)
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.4
	shape.shape.height = 1.8
	shape.position.y = 0.9
	body.position = Vector3(x, 0.01, 6)
	add(body)
	for tick in count:
		await ticks(1)
		body.velocity = Vector3(0, -1, -4)
		StepRule.slide(body, step)
		body.position.x = x
	return body.position


func test_the_engine_is_the_one_asked_for():
	var is_godots = OS.get_environment("GODOT_EDITOR_CUSTOM_FEATURES") == "godot_physics"
	check_equal(get_world_3d().direct_space_state.get_class().begins_with("Godot"), is_godots)


func test_with_the_step_rule_the_slab_is_walked_onto_and_a_boulder_still_stops():
	var world = bare_world([{"piece": "boulder_large", "at": [0, 0]}, {"piece": "slab", "at": [10, 0]}, {"piece": "slab", "at": [20, 0]}])
	add_terrain(world)
	await settle(add_scatter(world))
	var top = ray(Vector3(10, 5, 0), Vector3(10, -1, 0)).position.y
	check_near(top, 0.23, 0.03, "the slab's height")
	check_near(await _walk(10, 0.5, 90), Vector3(10, top, 0), 0.02, "with the rule")
	check((await _walk(20, 0.0, 90)).z > 0.5, "without it")
	var stopped = await _walk(0, 0.5)
	check(stopped.z > 1 and stopped.y < 0.01, "boulder: %s" % stopped)


func test_a_capsule_is_stopped_by_a_boulder_and_passes_clutter_and_an_arch():
	var world = bare_world([
		{"piece": "boulder_large", "at": [0, 0]},
		{"piece": "clinker_a", "at": [10, 0], "scale": 6},
		{"piece": "arch", "at": [25, 0]},
		{"piece": "boulder_block", "at": [-10, 0]},
	])
	var solid = [{"shape": "box", "size": [2, 2, 2], "at": [0, 1, 0]}]
	write("kit/boulder_block.piece.json", {"walk_over": true, "collision": solid})
	add_terrain(world)
	await settle(add_scatter(world))
	check_near((await _walk(0)).z, 1.4, 0.4, "boulder")
	check_near(await _walk(10), Vector3(10, 0, -6), 0.05, "clutter")
	check_near(await _walk(25), Vector3(25, 0, -6), 0.05, "under the arch")
	check((await _walk(28.7)).z > 1.0, "the arch's leg")
	check_near(await _walk(-10), Vector3(-10, 0, -6), 0.05, "walk_over")
	check_near(ray(Vector3(25, 1, 0), Vector3(25, 20, 0)).position.y, 4.6, 0.05, "the arch's span")


func test_solids_are_turned_and_leaned_as_the_pieces_are_drawn():
	var scatter = add_scatter(EXAMPLE)
	scatter.viewer.position = Vector3(300, 0, 250)
	scatter.solids_within_m = 130
	scatter.position = Vector3(3, 1, -2)
	scatter.rotation.y = 0.5
	await settle(scatter)
	var boulders = 0
	var errors = []
	for instance in drawn(scatter):
		var mesh = instance.node.multimesh.mesh
		var offset = instance.transform.origin - scatter.viewer.position
		if "boulder" not in mesh.resource_name or Vector2(offset.x, offset.z).length() > 53:
			continue
		boulders += 1
		var faces = instance.transform * mesh.get_faces()
		for corner in range(0, faces.size(), 30):
			var centre = (faces[corner] + faces[corner + 1] + faces[corner + 2]) / 3
			var outward = Plane(faces[corner], faces[corner + 1], faces[corner + 2]).normal
			errors.append(ray(centre + outward * 0.5, centre - outward * 0.5).get("position", Vector3.INF).distance_to(centre))
	check(boulders > 10, "%d boulders" % boulders)
	# A boulder's one hull spans its hollows.
	errors.sort()
	check(errors[errors.size() / 2] < 0.02 and errors[errors.size() * 95 / 100] < 0.15, "errors: %s" % [errors.slice(0, errors.size(), errors.size() / 20)])


func test_solids_are_only_near_the_viewer():
	var scatter = add_scatter(bare_world([{"piece": "boulder_large", "at": [200, 0]}]))
	for step in [[0, false], [153, true], [10200, false]]:
		scatter.viewer.position.x = step[0]
		await settle(scatter)
		check_equal(not ray(Vector3(200, 9, 0), Vector3(200, -1, 0)).is_empty(), step[1], "from %d" % step[0])


func test_the_ground_is_solid_where_pieces_stand():
	var hills = ProjectSettings.globalize_path("res://demo/world/hills.r16")
	var ground = {"kind": "heightmap", "file": hills, "origin_m": [-300, 40], "size_m": [900, 700], "height_m": [-20, 120]}
	underfoot(["build", write("bare/world.json", {"ground": ground}), "-o", scratch("mesh"), "--region=0,100,200,300"])
	var random = RandomNumberGenerator.new()
	random.seed = 1
	for kind in [ground, {"kind": "mesh", "file": "mesh/world.glb"}]:
		var world = write_world({"ground": kind})
		var terrain = add_terrain(world)
		var scatter = add_scatter(world)
		scatter.enabled = false
		await ticks(2)
		for sample in 200:
			var at = Vector3(random.randf_range(1, 199), 0, random.randf_range(101, 299))
			var hit = ray(at + Vector3.UP * 200, at + Vector3.DOWN * 50)
			check_near(hit.get("position", Vector3.INF).y, scatter.height_at(at), 0.01, kind.kind)
		terrain.free()
