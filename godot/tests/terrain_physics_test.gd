extends "case.gd"

const GROUND = {"kind": "generated", "origin_m": [-300, -200], "size_m": [640, 500], "water": true}


func _chunk_meshes(terrain):
	return terrain.get_node("Chunks").get_children().filter(func(each): return each.visible)


func test_collision_is_what_is_drawn_round_a_moving_viewer():
	var terrain = add_terrain(write("world.json", {"seed": 2, "ground": GROUND}))
	var viewer = add(Node3D.new())
	terrain.viewers = [viewer] as Array[Node3D]
	terrain.error_per_m = 0.03
	seed(1)
	for spot in [Vector2(-150, -60), Vector2(190, 160)]:
		viewer.position = Vector3(spot.x, terrain.get_ground_at(spot).height_m, spot.y)
		await ticks(2)
		while not terrain.is_settled():
			await ticks(1)
		var triangles = 0
		var compared = 0
		for instance in _chunk_meshes(terrain):
			var arrays = instance.mesh.surface_get_arrays(0)
			var corners = instance.global_transform * arrays[Mesh.ARRAY_VERTEX]
			var indices = arrays[Mesh.ARRAY_INDEX]
			triangles += indices.size() / 3.0
			for count in 30:
				var first = randi() % roundi(indices.size() / 3.0) * 3
				var point = (corners[indices[first]] + corners[indices[first + 1]] + corners[indices[first + 2]]) / 3
				if point.distance_to(viewer.position) < terrain.exact_within_m:
					compared += 1
					check_near(ray(point + Vector3.UP * 5, point + Vector3.DOWN * 5).position, point, 0.01)
		check(compared > 100, "points were compared")
		check(triangles < 0.65 * 2 * 640 * 500, "far ground is coarser: %d" % triangles)


func test_it_tells_of_water_and_holds_the_worlds_voxels():
	var ruin = {"file": in_project("examples/voxels/ruin.json"), "at": [0, 200, 0]}
	var terrain = add_terrain(write("world.json", {"seed": 2, "ground": GROUND, "voxels": [ruin]}))
	var sea = terrain.get_ground_at(Vector2(-298, -198))
	check_near(sea.water_depth_m, -sea.height_m, 0.001)
	check(sea.water_depth_m > 1 and sea.water_distance_m == 0, str(sea))
	check(is_nan(terrain.get_ground_at(Vector2(999, 0)).height_m))
	await ticks(2)
	var volume = terrain.get_node("ruin")
	var material = StandardMaterial3D.new()
	terrain.ground_material = material
	check(is_instance_valid(volume) and _chunk_meshes(terrain)[0].material_override == material, "a new material keeps the volumes")
	check_near(ray(Vector3(7.5, 210, 0), Vector3(7.5, 190, 0)).position.y, 201, 0.002)


func test_it_answers_outside_the_tree_and_has_no_ground_without_a_world():
	var terrain = UnderfootTerrain.new()
	terrain.world_file = write("world.json", {"ground": {"kind": "generated", "size_m": 64}})
	check(terrain.get_ground_at(Vector2(1, 1)).height_m < 0)
	add(terrain).world_file = scratch("none.json")
	check(is_nan(terrain.get_ground_at(Vector2(1, 1)).height_m) and "none.json" in terrain.get_problems()[0])
