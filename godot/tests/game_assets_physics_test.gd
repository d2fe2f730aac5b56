extends "case.gd"
## Pieces made of a game's own meshes and scenes.


func _own(node, parent, name):
	node.name = name
	parent.add_child(node)
	node.owner = parent.owner if parent.owner != null else parent
	return node


func _save(root, file):
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, scratch(file))
	return scratch(file)


func _statue():
	var shader = Shader.new()
	shader.code = "shader_type spatial; void fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); }"
	var root = StaticBody3D.new()
	for level in 2:
		var part = _own(MeshInstance3D.new(), root, "Statue_LOD%d" % level)
		part.mesh = CylinderMesh.new() if level == 0 else BoxMesh.new()
		part.position.y = 1
		part.material_override = ShaderMaterial.new()
		part.material_override.shader = shader
		part.material_override.resource_name = "bronze"
	var solid = _own(CollisionShape3D.new(), root, "Shape")
	solid.shape = BoxShape3D.new()
	solid.shape.size = Vector3(1, 3, 2)
	solid.position.y = 1.5
	return _save(root, "statue.tscn")


func _scatter_of(piece):
	var scatter = add_scatter("")
	piece.weight = 0
	scatter.settings = UnderfootSettings.new()
	scatter.settings.pieces = [piece] as Array[UnderfootPiece]
	for x in [10, 100]:
		scatter.place(piece.get_id(), Vector2(x, 0))
	return scatter


func _drawn_at(scatter, x):
	return drawn(scatter).filter(func(instance): return is_equal_approx(instance.transform.origin.x, x))


func _mesh_at(scatter, x):
	var found = _drawn_at(scatter, x)
	return found[0].node.multimesh.mesh if found.size() == 1 else null


func test_a_scene_keeps_its_materials_levels_and_shapes():
	var piece = UnderfootPiece.new()
	piece.source = _statue()
	var scatter = _scatter_of(piece)
	await settle(scatter)
	check_equal(scatter.get_problems(), PackedStringArray())
	check_equal(_mesh_at(scatter, 10).get_faces().size(), CylinderMesh.new().get_faces().size())
	check_equal(_mesh_at(scatter, 100).get_faces().size(), 36)
	check_near(_mesh_at(scatter, 100).get_aabb().get_center(), Vector3.UP, 0.001)
	check(_mesh_at(scatter, 10).surface_get_material(0) is ShaderMaterial)
	check_near(ray(Vector3(10.4, 9, 0.9), Vector3(10.4, 0, 0.9)).position.y, 3, 0.01)

	piece.materials = {"bronze": StandardMaterial3D.new()} as Dictionary[String, Material]
	await settle(scatter)
	check_equal(_drawn_at(scatter, 100)[0].node.material_override, piece.materials["bronze"])

	# The inspector names a source by its UID, which a server without the file does not know.
	var path = piece.source
	var uid = ResourceUID.create_id()
	ResourceUID.add_id(uid, path)
	piece.source = ResourceUID.id_to_text(uid)
	await settle(scatter)
	ResourceSaver.save(scatter.settings, scratch("settings.tres"))
	ResourceUID.remove_id(uid)
	DirAccess.remove_absolute(path)
	var server = add_scatter("")
	server.collision_only = true
	server.settings = ResourceLoader.load(scratch("settings.tres"), "", ResourceLoader.CACHE_MODE_IGNORE)
	check_equal(server.get_fingerprint(), scatter.get_fingerprint(), "the measures are saved with the piece")


func test_a_bare_mesh_is_lifted_onto_the_ground_and_gets_solids():
	var piece = UnderfootPiece.new()
	piece.id = "ball"
	piece.source_resource = SphereMesh.new()
	piece.source_scale = 2
	piece.material = StandardMaterial3D.new()
	var scatter = _scatter_of(piece)
	await settle(scatter)
	check_near(_mesh_at(scatter, 10).get_aabb().end.y, 1.7, 0.01)
	check_near(ray(Vector3(10, 9, 0), Vector3(10, 0, 0)).position.y, 1.7, 0.06)
	check_equal(_drawn_at(scatter, 10)[0].node.material_override, piece.material)
	check(piece.source_resource.material == null, "the source is left alone")
	check("no file" in scatter.save_world_file(scratch("world.json")) and not FileAccess.file_exists(scratch("world.json")))


func test_a_mirrored_part_faces_outward_and_a_hidden_one_is_left_out():
	var root = Node3D.new()
	var hider = _own(Node3D.new(), root, "Hider")
	hider.visible = false
	for index in 4:
		var part = _own(MeshInstance3D.new(), hider if index == 3 else root, "Part%d" % index)
		part.mesh = BoxMesh.new()
		part.position = Vector3(1 - 2 * index, 0.5, 0) if index < 2 else Vector3.UP * 5
		part.scale.x = -1 if index == 1 else 1
		part.visible = index != 2
	var piece = UnderfootPiece.new()
	piece.source = _save(root, "pair.tscn")
	var scatter = _scatter_of(piece)
	await settle(scatter)
	check(_mesh_at(scatter, 10).get_aabb().is_equal_approx(AABB(Vector3(-1.5, 0, -0.5), Vector3(3, 1, 1))))
	var arrays = _mesh_at(scatter, 10).surface_get_arrays(0)
	check_equal(arrays[Mesh.ARRAY_INDEX].size(), 72)
	for first in range(0, 72, 3):
		var corners = Array(arrays[Mesh.ARRAY_INDEX].slice(first, first + 3)).map(func(index): return arrays[Mesh.ARRAY_VERTEX][index])
		var face = Plane(corners[0], corners[1], corners[2])
		check_near(face.distance_to(Vector3(signf(corners[0].x), 0.5, 0)), -0.5, 0.001, "its winding")
		check_near(arrays[Mesh.ARRAY_NORMAL][arrays[Mesh.ARRAY_INDEX][first]], face.normal, 0.001, "its normal")


func test_near_the_viewer_a_piece_is_a_scene():
	var piece = UnderfootPiece.new()
	piece.source = _statue()
	piece.scene = piece.source
	var scatter = _scatter_of(piece)
	var instances = func(): return scatter.find_children("Statue_LOD0", "", true, false).map(func(part): return part.get_parent())
	for x in [10, 100]:
		scatter.viewer.position.x = x + 5
		await settle(scatter)
		check_equal(instances.call().map(func(each): return each.global_position), [Vector3(x, 0, 0)])
		check(_mesh_at(scatter, x) == null and _mesh_at(scatter, 110 - x) != null, "it is not drawn twice")
	var placement = scatter.placement_from_shape(instances.call()[0], 0)
	check(scatter.remove(placement.key))
	await settle(scatter)
	check_equal(instances.call(), [])


func test_new_pieces_join_a_kit_that_is_named_in_another_letter_case():
	var piece = UnderfootPiece.new()
	piece.source = _statue()
	var scatter = _scatter_of(piece)
	scatter.world_file = write_world({"scatter": {"kit": "KIT"}})
	check_equal([scatter.get_state().added.size(), scatter.get_problems()], [2, PackedStringArray()])


func test_saving_new_pieces_leaves_the_first_world_alone():
	var world = write_world({})
	var before = add_scatter(world).get_fingerprint()
	var piece = UnderfootPiece.new()
	piece.source = _statue()
	var scatter = _scatter_of(piece)
	scatter.world_file = world
	check_equal(scatter.get_state().added.size(), 2, "a first world file keeps the state")
	check_equal(scatter.save_world_file(scratch("new/world.json")), "")
	check_equal(add_scatter(world).get_fingerprint(), before)
	var saved = add_scatter(scratch("new/world.json"))
	check_equal([saved.get_fingerprint(), saved.get_problems()], [scatter.get_fingerprint(), PackedStringArray()])


func test_a_kit_is_drawn_from_godots_imported_meshes():
	var scatter = add_scatter(EXAMPLE)
	await settle(scatter)
	var imported = add(load("res://demo/world/kit/arch.glb").instantiate())
	var mesh = imported.find_child("SM_rock_arch_LOD0").mesh
	var node = drawn(scatter).filter(func(instance): return instance.node.multimesh.mesh == mesh)[0].node
	check_equal(node.material_override.get_shader_parameter("normal_map"), load("res://demo/world/kit/arch.normal.png"), "stone")


func test_every_setting_reaches_the_world_file():
	var settings = UnderfootSettings.new()
	settings.biomes = [UnderfootBiome.new()] as Array[UnderfootBiome]
	settings.classes = [UnderfootClass.new()] as Array[UnderfootClass]
	settings.pieces = [UnderfootPiece.new()] as Array[UnderfootPiece]
	settings.pieces[0].id = "slab"
	for entry in [settings, settings.biomes[0], settings.classes[0], settings.pieces[0]]:
		for key in entry._keys():
			entry.set(key, entry._keys()[key][1])
	settings.kit = "res://demo/world/kit"
	settings.biomes[0].mask_file = "res://demo/world/hills.r16"
	settings.biomes[0].water_distance_m = null
	settings.biomes[0].water_depth_m = null
	settings.biomes[0].mask_range = Vector2(0, 1)
	settings.classes[0].chance_by_biome = {"meadow": 0.9}
	var scatter = add_scatter("")
	scatter.settings = settings
	check_equal(scatter.get_problems(), PackedStringArray())
	check_equal(scatter.save_world_file(scratch("world.json")), "")
	var from_file = add_scatter(scratch("world.json"))
	check_equal(from_file.get_fingerprint(), scatter.get_fingerprint())
	check(from_file.placements_in(Rect2(0, 0, 500, 500)).any(func(each): return each["class"] == "rock"))


func test_an_impostor_is_no_part_of_a_sources_trunk():
	var piece = UnderfootPiece.new()
	piece.source = "res://demo/world/kit/pine.glb"
	piece.piece_class = "tree"
	var manifest = piece.get_manifest()
	check(manifest.collision.all(func(shape): return shape.radius < 0.3) and manifest.footprint_m < 4.5, manifest)
	check_equal(manifest.lods.size(), 2)
	var scatter = add_scatter("")
	var trees = UnderfootClass.new()
	trees.name = "tree"
	scatter.settings = UnderfootSettings.new()
	scatter.settings.pieces = [piece] as Array[UnderfootPiece]
	scatter.settings.classes = [trees] as Array[UnderfootClass]
	var count = func():
		scatter.refresh()
		return scatter.placements_in(Rect2(0, 0, 200, 200)).size()
	# The steps of the tutorial.
	var counts = [count.call()]
	piece.manifest_keys = {"footprint_m": 0.5} as Dictionary[String, Variant]
	trees.chance = 0.6
	counts.append(count.call())
	trees.lattice_m = 4
	trees.gap_m = 1.2
	counts.append(count.call())
	print(counts)
	check(counts[1] > 2 * counts[0] and counts[2] > 1.5 * counts[1], counts)
