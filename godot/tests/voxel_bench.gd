extends "voxel_case.gd"
## UnderfootVoxels beside GridMap, on the same hills of cubes and slants.


func _blocks(side):
	var noise = FastNoiseLite.new()
	var blocks = []
	for x in side:
		for z in side:
			var top = roundi(10 + 12 * noise.get_noise_2d(x, z))
			var is_slant = roundi(10 + 12 * noise.get_noise_2d(x, z + 1)) > top
			for y in range(top - 4, top + int(is_slant)):
				blocks.append(Vector4i(x, y, z, int(y == top)))
	return blocks


func _grid_map():
	var wedge = PrismMesh.new()
	wedge.left_to_right = 1
	var map = GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	for item in 2:
		map.mesh_library.create_item(item)
		map.mesh_library.set_item_mesh(item, [BoxMesh.new(), wedge][item])
		var turn = Transform3D(Basis(Vector3.UP, -PI / 2 * item))
		var cube = BoxShape3D.new()
		map.mesh_library.set_item_mesh_transform(item, turn)
		map.mesh_library.set_item_shapes(item, [[cube, wedge.create_convex_shape()][item], turn])
	return map


## From the first block being set until a ray can hit the last.
func _milliseconds(set_all):
	await ticks(2)
	var start = Time.get_ticks_usec()
	await set_all.call()
	await ticks(2)
	var took = (Time.get_ticks_usec() - start) / 1000.0
	check(not ray(Vector3(9.5, 50, 9.5), Vector3(9.5, -50, 9.5)).is_empty())
	return took


func test_beside_grid_map():
	for side in [128, 405]:
		var blocks = _blocks(side)
		var map = add(_grid_map())
		var theirs = await _milliseconds(func():
			for b in blocks:
				map.set_cell_item(Vector3i(b.x, b.y, b.z), b.w))
		var triangles = 0
		for item in 2:
			triangles += map.get_used_cells_by_item(item).size() * map.mesh_library.get_item_mesh(item).get_faces().size() / 3.0
		map.free()
		var voxels = add(voxels_of(database()))
		var words = [voxels.make_voxel("stone"), voxels.make_voxel("stone", {"shape": "slant"})]
		var ours = await _milliseconds(func():
			for b in blocks:
				voxels.set_voxel(Vector3i(b.x, b.y, b.z), words[b.w])
			voxels.flush())
		var solids = voxels.get_children().reduce(func(sum, chunk): return sum + chunk.body.get_shape_owners().size(), 0)
		print("%d blocks: GridMap %d triangles, %d solids, %.0f ms; Underfoot %d triangles, %d solids, %.0f ms" % [
			blocks.size(), triangles, blocks.size(), theirs, triangles_of(voxels), solids, ours])
		voxels.free()


func test_an_edit_of_terrain():
	var voxels = add(voxels_of(in_project("examples/voxels/land.json")))
	var took = []
	var frames = 0
	seed(1)
	for edit in 200:
		var over = Vector3(randf_range(-120, 120), 200, randf_range(-120, 120))
		await get_tree().process_frame
		var start = [Time.get_ticks_usec(), Engine.get_process_frames()]
		check(voxels.set_voxel(voxels.raycast(over, over + Vector3.DOWN * 400).at, UnderfootVoxels.AIR))
		await voxels.settled
		took.append((Time.get_ticks_usec() - start[0]) / 1000.0)
		frames = maxi(frames, Engine.get_process_frames() - start[1] + 1)
	took.sort()
	print("an edit of terrain: median %.2f ms, worst %.2f ms, in at most %d frames" % [took[100], took[-1], frames])
