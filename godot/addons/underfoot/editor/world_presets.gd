@tool
extends RefCounted
## Makes a new world in a folder of its own, with the starter world's biomes and a copy of its kit.

const Files := preload("../common/files.gd")

## By name, each one's ground. The first is the starter's own.
const GROUNDS: Dictionary[String, Variant] = {
	"Island": null,
	"Hills": {"kind": "generated", "form": "land", "origin_m": [-512, -512], "size_m": 1024, "height_m": 40, "cliffs": 0.2, "water": true},
	"Mountains": {"kind": "generated", "form": "land", "origin_m": [-1024, -1024], "size_m": 2048, "height_m": 220, "high_ground": 0.6, "water": true},
	"Flat": {"kind": "flat"},
}


## The ground of a heightmap whose middle is at the origin.
static func heightmap_ground(path: String, size_m: float, height_m: float) -> Dictionary:
	var ground: Dictionary = {"kind": "heightmap", "file": path, "origin_m": [-size_m / 2.0, -size_m / 2.0], "size_m": size_m}
	return ground.merged({"height_m": [0, height_m]} if height_m > 0.0 else {})


## Returns the [code]path[/code] of its world file, or an [code]error[/code]. It replaces nothing.
static func create(ground: Variant) -> Dictionary:
	var starter: String = (Files as Script).resource_path.get_base_dir().get_base_dir().path_join("starter")
	var folder: String = "res://world"
	var number: int = 1
	while DirAccess.dir_exists_absolute(folder) or FileAccess.file_exists(folder):
		number += 1
		folder = "res://world_%d" % number
	var world: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(starter.path_join("world.json")))
	var files: Files = Files.new()
	for file: String in DirAccess.get_files_at(starter):
		if file.get_extension() == "spawners":
			files.overlay[folder.path_join(file)] = FileAccess.get_file_as_bytes(starter.path_join(file))
	var kit: DirAccess = DirAccess.open(starter.path_join("kit"))
	kit.include_hidden = true
	for file: String in kit.get_files():
		if file.get_extension() != "import":
			files.overlay[folder.path_join("kit").path_join(file)] = FileAccess.get_file_as_bytes(starter.path_join("kit").path_join(file))
	if ground != null:
		_give_ground(world, ground.duplicate(), folder, files)
	# A layer of the file has no node to edit it by, so it keeps only those that free the player from traps.
	if ground == null:
		world["ground"]["layers"] = world["ground"]["layers"].filter(func(layer: Dictionary) -> bool: return not layer.has("biome"))
	world.erase("_note")
	# Godot reads every number as a float, and would write 7.0.
	for key: String in ["format", "seed"]:
		world[key] = int(world[key])
	world["$schema"] = "..".path_join(starter.get_base_dir().trim_prefix("res://")).path_join("schemas/world.schema.json")
	world["scatter"]["avoid_solids"] = true
	var path: String = folder.path_join("world.json")
	files.overlay[path] = JSON.stringify(world, "\t", false).to_utf8_buffer()
	var merged: Dictionary = UnderfootNativeTools.new().merge(path, files.overlay[path], "{}", path)
	files.overlay[path] = (merged["text"] as String).to_utf8_buffer()
	return {"path": path} if Files.write_all(files.overlay) == OK else {"error": folder + ": the world cannot be written here"}


static func _give_ground(world: Dictionary, ground: Dictionary, folder: String, files: Files) -> void:
	if ground.has("file") and not (ground["file"] as String).begins_with("res://"):
		files.overlay[folder.path_join(ground["file"].get_file())] = FileAccess.get_file_as_bytes(ground["file"])
		ground["file"] = ground["file"].get_file()
	world["ground"] = ground
	world["seed"] = randi() % 10000
	world["scatter"].erase("_exclusions")
	world["scatter"]["exclusions"] = world["scatter"]["exclusions"].slice(0, 1)
	# Without a sea, low ground is no beach.
	if not ground.has("water"):
		world["biomes"][0]["height_m"] = [null, -0.5]
