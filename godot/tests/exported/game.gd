extends "../case.gd"
## The main scene of an exported game. Its argument is the command line's count of placements.


func _ready():
	var scatter = add_scatter("res://level/world.json")
	var terrain = add_terrain("res://level/world.json")
	check_equal(await terrain.get_node("sky").finalized, "")
	var cellar = terrain.get_part("cellar").find_children("*", "MeshInstance3D", true, false)[0]
	check(cellar.get_active_material(0).resource_path.begins_with("res://level/textures/"), "the world's map has its materials")
	check(not FileAccess.file_exists("res://addons/underfoot/starter/kit/arch.glb"), "the starter kit is left out")
	scatter.viewer.position = Vector3(150, 0, 150)
	await settle(scatter)
	check(OS.has_feature("template"), "it is an exported game")
	check_equal(scatter.get_problems(), PackedStringArray())
	var placements = scatter.placements_in(Rect2(0, 0, 300, 300))
	check_equal(placements.size(), int(OS.get_cmdline_user_args()[0]))
	var far_seen = placements.filter(func(each): return each["class"] != "plant")
	check(far_seen.size() > 300 and drawn(scatter).size() > far_seen.size(), "the pieces are drawn")
	var tree = scatter.placements_in(Rect2(130, 130, 40, 40)).filter(func(each): return each.piece == "pine")[0]
	check_equal(scatter.placement_from_hit(ray(tree.at + Vector3.UP * 50, tree.at)).get("key"), tree.key)
	check_near(ray(Vector3(63, 210, 54), Vector3(63, 190, 54)).position.y, 201.7, 0.1, "the island's pad")
	var imported = load("res://level/kit/pine.glb").instantiate()
	var mesh = imported.find_child("pine_LOD0").mesh
	check(drawn(scatter).any(func(instance): return instance.node.multimesh.mesh == mesh), "the imported mesh is the one drawn")
	imported.free()
	for uniform in ["orm_map", "sway_map"]:
		var has_it = func(instance): return instance.node.material_override != null and instance.node.material_override.get_shader_parameter(uniform) != null
		check(drawn(scatter).any(has_it), "a piece is drawn with its " + uniform)
	var keep = add(load("res://tests/exported/keep.tscn").instantiate())
	check_equal(await keep.get_node("Navigation").built, "")
	check_equal(keep.get_problems() + keep.get_node("Navigation").get_problems(), PackedStringArray(), "the map and its props")
	check(keep.get_node("Navigation").is_reachable(Vector3(-2, -4, -20), Vector3(10, 10, 12)), "the keep is walked")
	var ruin = UnderfootVoxels.new()
	ruin.voxel_file = "res://demo/voxels/ruin.json"
	check_equal(add(ruin).find_children("*", "MultiMeshInstance3D", true, false).filter(func(each): return each.multimesh.mesh != null).size(), 3, "mesh voxels")
	check_equal([ruin.save_chunks("user://ruin.voxels"), ruin.load_chunks("user://ruin.voxels")], [OK, OK])
	check(not DirAccess.dir_exists_absolute("user://underfoot"), "the ground comes from the cache in the pack")
	print("exported game ", outcome())
	get_tree().quit(0 if outcome() == "passed" else 1)
