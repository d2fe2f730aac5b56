extends "case.gd"
## What must be the same on every platform, and what must not fail on any.

const Files = preload("res://addons/underfoot/common/files.gd")
const Library = preload("res://addons/underfoot/editor/library.gd")

const WORLD = {
	"seed": 11,
	"ground": {
		"kind": "generated", "form": "island", "origin_m": [-128, -128], "size_m": 256, "height_m": 24, "water": true,
		"layers": [{"kind": "stamp", "shape": "crater", "at": [20, 10], "size_m": 40, "height_m": 6, "yaw_deg": 31}]},
	"voxels": [{"name": "bank", "file": "bank.json", "at": [20, 40, 20]}],
	"scatter": {"classes": {"rock": {"chance": 0.8}, "tree": {"chance": 0.5}}},
}
const BANK = {"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, 0], "to": [3, 2, 3], "material": "stone"}]}


## Its pieces are its own, so that its hash does not follow the example's.
func _write_world(folder):
	var files = {"world.json": WORLD, "bank.json": BANK}
	var model = FileAccess.get_file_as_bytes("res://demo/world/kit/fence.glb")
	var bytes: Dictionary[String, PackedByteArray] = {}
	for kind in ["rock", "tree"]:
		files["kit/%s.piece.json" % kind] = {"class": kind, "collision": [{"shape": "cylinder", "radius": 0.7, "height": 2, "at": [0, 1, 0]}]}
		bytes[folder.path_join("kit/%s.glb" % kind)] = model
	for file in files:
		bytes[folder.path_join(file)] = JSON.stringify(files[file]).to_utf8_buffer()
	check_equal(Files.write_all(bytes), OK)


func _open(folder):
	var world = UnderfootWorld.new()
	world.world_file = folder.path_join("world.json")
	world.navigation_within_m = 0
	return add(world)


func _hash_of(world):
	check_equal(world.get_problems(), PackedStringArray())
	var all = [world.get_part("bank").get_voxel(Vector3i(1, 2, 1))]
	for index in 1600:
		var ground = world.get_terrain().get_ground_at(Vector2(index % 40, floori(index / 40.0)) * 6.25 - Vector2(125, 125))
		all.append([ground.height_m, ground.water_depth_m])
	var placements = world.get_scatter().placements_in(Rect2(-128, -128, 256, 256))
	check(placements.size() > 100, placements.size())
	for placement in placements:
		all.append([placement.key, placement.piece, placement.at])
	return Marshalls.raw_to_base64(var_to_bytes(all)).md5_text()


func test_a_world_has_its_stored_hash():
	_write_world(scratch("world"))
	check_equal(_hash_of(_open(scratch("world"))), "e7f9d58e075ddd177ea25e0957db8666")


func _sculpt_and_play(folder):
	_write_world(folder)
	var world = _open(folder)
	var hashes = [_hash_of(world)]
	var sculpt = add(UnderfootSculpt.new(), world)
	var strokes = UnderfootNativeStrokes.new()
	strokes.copy(sculpt.open_strokes(UnderfootNativeStrokes.new()).strokes)
	check_equal(world.get_problems(), PackedStringArray())
	var brush = {"tool": 0, "size_m": 45, "strength": 1, "falloff": 0.5, "picture": "", "yaw_deg": 0, "from": Vector3.ZERO, "to": Vector3.ZERO, "target": "", "density": 1}
	check_equal(world.get_shaping().dab(sculpt.name, strokes, brush, [Vector3(-20, 0, 3), Vector3(-11.3, 0, 9)]), "")
	sculpt.set_strokes(strokes)
	check_equal(sculpt.save_strokes(), "")
	hashes.append(_hash_of(world))
	check_equal(world.add_layer({"kind": "road", "points": [[-30.123456789, -20], [5, -31.7], [40, -12]]}), "")
	world.get_scatter().remove(world.get_scatter().placements_in(Rect2(-60, 20, 120, 60))[0].key)
	world.get_part("bank").set_voxel(Vector3i(1, 2, 1), 0)
	hashes.append(_hash_of(world))
	check(hashes[0] != hashes[1] and hashes[1] != hashes[2], "each changes it")
	var saved = {"strokes": sculpt.strokes_file.get_file(), "state": world.get_state(), "hash": hashes[2]}
	FileAccess.open(folder.path_join("saved.json"), FileAccess.WRITE).store_string(JSON.stringify(saved))
	world.free()


## With $SAVED_WORLDS it leaves its save in that folder, and opens those that other platforms have left there.
func test_a_sculpted_world_and_its_state_open_wherever_they_were_saved():
	var all = OS.get_environment("SAVED_WORLDS") if OS.has_environment("SAVED_WORLDS") else scratch("saves")
	var own = all.path_join("%s %s" % [OS.get_name(), Engine.get_architecture_name()])
	if not DirAccess.dir_exists_absolute(own):
		_sculpt_and_play(own)
	for platform in DirAccess.get_directories_at(all):
		var saved = JSON.parse_string(FileAccess.get_file_as_string(all.path_join(platform).path_join("saved.json")))
		var world = _open(all.path_join(platform))
		var sculpt = UnderfootSculpt.new()
		sculpt.strokes_file = all.path_join(platform).path_join(saved.strokes)
		add(sculpt, world)
		check_equal(world.set_state(saved.state), {"error": "", "stale_keys": PackedStringArray()})
		check_equal(_hash_of(world), saved.hash, platform)
		print("opened the save of ", platform)
		world.free()


func test_a_world_is_saved_and_opened_in_a_folder_of_400_characters():
	var folder = scratch("a").get_base_dir().path_join(("Zoë's 岩 " + "long ".repeat(10) + "name/").repeat(6) + "world")
	for time in 2:
		_write_world(folder)
	_write_world(scratch("world"))
	check_equal(_hash_of(_open(folder)), _hash_of(_open(scratch("world"))))


func test_a_save_is_whole_or_not_made_while_one_of_its_files_is_open():
	var paths = [write("a", "old"), write("b", "old")]
	var held = FileAccess.open(paths[1], FileAccess.READ)
	var save = func(): return Files.write_all({paths[0]: "new".to_utf8_buffer(), paths[1]: "new".to_utf8_buffer()})
	var is_saved = save.call() == OK
	check_equal(is_saved, not OS.has_feature("windows"))
	check_equal(paths.map(FileAccess.get_file_as_string), ["new", "new"] if is_saved else ["old", "old"])
	check_equal(Array(DirAccess.get_files_at(paths[0].get_base_dir())), ["a", "b"])
	held.close()
	check_equal([save.call(), paths.map(FileAccess.get_file_as_string)], [OK, ["new", "new"]])


func test_the_plugin_names_why_a_godot_has_no_library():
	var cause = func(tags): return Library.cause(func(tag): return tag in tags)
	check_equal(Library.problem(), "")
	check("double-precision" in cause.call(["linux", "double", "x86_64"]))
	check("no library for this system" in cause.call(["android", "single", "arm64"]))
