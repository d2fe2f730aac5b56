extends "voxel_case.gd"
## What a user has made outlasts reloads, failed loads and their own mistakes.

const DUG = Vector3i(1, 0, 1)
const BUILT = Vector3i(40, 3, -7)


func _slab(width = 3):
	return write("slab.json", {"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, 0], "to": [width, 0, 3], "material": "stone"}]})


func _edit(voxels):
	voxels.set_voxel(DUG, UnderfootVoxels.AIR)
	voxels.set_voxel(BUILT, voxels.make_voxel("stone", {"shape": "slant"}), 77)


func _has_edits(voxels):
	return voxels.get_voxel(DUG) == UnderfootVoxels.AIR and voxels.get_data(BUILT) == 77 and voxels.get_voxel(Vector3i.ZERO) != UnderfootVoxels.AIR


func _saved_and_opened(node):
	var scene = PackedScene.new()
	scene.pack(node)
	check_equal(ResourceSaver.save(scene, scratch("saved.tscn")), OK)
	return add(ResourceLoader.load(scratch("saved.tscn"), "", ResourceLoader.CACHE_MODE_IGNORE).instantiate())


func test_voxel_edits_lie_over_a_changed_file_and_are_saved_with_the_scene():
	var voxels = add(voxels_of(_slab()))
	_edit(voxels)
	_slab(9)
	check(voxels.reload() and _has_edits(voxels) and voxels.get_voxel(Vector3i(9, 0, 0)) != UnderfootVoxels.AIR)
	check(_has_edits(_saved_and_opened(voxels)))
	voxels.edits = []
	check(voxels.get_voxel(DUG) != UnderfootVoxels.AIR and voxels.get_voxel(BUILT) == UnderfootVoxels.AIR)


func test_a_saved_games_edits_are_taken_whole_or_not_at_all():
	var voxels = add(voxels_of(_slab()))
	_edit(voxels)
	var saved = bytes_to_var(var_to_bytes(voxels.edits))
	for damaged in [[7], [saved[0]], [saved[0], saved[1].slice(1)], saved + saved]:
		check(voxels.set_edits(damaged) != "" and voxels.edits == saved and voxels.get_load_error() == "", damaged.size())
	check(voxels.set_edits([]) == "" and not _has_edits(voxels))
	check(voxels.set_edits(saved) == "" and _has_edits(voxels))


func test_a_scene_that_is_saved_while_its_file_is_broken_keeps_its_edits():
	var voxels = add(voxels_of(_slab()))
	_edit(voxels)
	write("slab.json", "{")
	var broken = _saved_and_opened(_saved_and_opened(voxels))
	check(broken.get_load_error() != "")
	_slab()
	check(broken.reload() and _has_edits(broken))


func test_edits_follow_a_file_that_was_renamed_and_no_other():
	var voxels = add(voxels_of(_slab()))
	_edit(voxels)
	DirAccess.rename_absolute(scratch("slab.json"), scratch("floor.json"))
	for volume in [_saved_and_opened(voxels), voxels]:
		volume.voxel_file = scratch("floor.json")
		check(_has_edits(volume))
	voxels.voxel_file = _slab()
	check_equal(voxels.edits, [])


func test_a_worlds_voxel_edits_outlast_a_reload_and_a_saved_scene():
	_slab()
	var file = {"scatter": {"classes": NO_CHANCES}, "voxels": [{"file": "slab.json"}]}
	var world = UnderfootWorld.new()
	world.world_file = write_world(file)
	_edit(add(world).get_part("slab"))
	write("world.json", file.merged({"marks": {"start": [5, 5]}}))
	check_equal(world.reload(), "")
	check(world.get_marks().start.x == 5 and _has_edits(world.get_part("slab")))
	check(_has_edits(_saved_and_opened(world).get_part("slab")))


func test_a_save_never_replaces_what_failed_to_load():
	var voxels = add(voxels_of(_slab()))
	_edit(voxels)
	check_equal(voxels.save_chunks(scratch("game.voxels")), OK)
	var saved = FileAccess.get_file_as_bytes(scratch("game.voxels"))
	var lacking = add(voxels_of(scratch("missing.json")))
	lacking.load_chunks(scratch("game.voxels"))
	lacking.set_voxel(DUG, UnderfootVoxels.AIR)
	check(lacking.save_chunks(scratch("game.voxels")) != OK and "not loaded" in lacking.get_last_error())
	check_equal(FileAccess.get_file_as_bytes(scratch("game.voxels")), saved)

	write("game.voxels", "from a later version")
	check_equal([voxels.load_chunks(scratch("game.voxels")), voxels.save_chunks(scratch("game.voxels"))], [ERR_FILE_CORRUPT, OK])
	check_equal(voxels.save_chunks(scratch("game.voxels")), OK)
	check_equal(FileAccess.get_file_as_string(scratch("game.voxels.bak")), "from a later version")


func test_a_typo_in_one_marker_is_that_markers_problem():
	var scatter = add_scatter(bare_world([{"piece": "arch", "at": [0, 30]}]))
	var markers = []
	for piece in ["boulder_large", "bolder_large"]:
		var marker = UnderfootPlacement.new()
		marker.name = piece
		marker.piece = piece
		marker.position.x = 20 * markers.size()
		markers.append(add(marker, scatter))
	await ticks(2)
	await settle(scatter)
	check_equal(scatter.placements_in(Rect2(-50, -50, 100, 100)).size(), 2)
	check_equal(markers[0]._get_configuration_warnings(), PackedStringArray())
	check('"boulder_large"' in markers[1]._get_configuration_warnings()[0])
	check(scatter.get_problems().size() == 1 and scatter.get_problems()[0].begins_with("bolder_large: piece: "), scatter.get_problems())
	markers[1].piece = "boulder_small"
	await ticks(2)
	await settle(scatter)
	check_equal(scatter.placements_in(Rect2(-50, -50, 100, 100)).size(), 3)
	check_equal(scatter.get_problems() + markers[1]._get_configuration_warnings(), PackedStringArray())


func test_godot_reads_every_json_file_of_the_starter():
	for folder in ["res://addons/underfoot/starter", "res://addons/underfoot/starter/kit"]:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "json":
				check_equal(JSON.new().parse(FileAccess.get_file_as_string(folder.path_join(file))), OK, file)
