@tool
@icon("underfoot_voxels.svg")
class_name UnderfootVoxels
extends Node3D
## A volume of shaped voxels that can be edited while the game runs.
##
## A voxel is a cubic metre, and its first word is an [int] from [method make_voxel]. An edit is seen and felt by the
## end of the next frame. Only the chunks that it touches are rebuilt, off the main thread.

## All edits are seen and felt.
signal settled

## The empty voxel. Set it to dig.
const AIR: int = 0

const _Chunk := preload("chunk.gd")
const _Files := preload("../common/files.gd")
const _Palette := preload("palette.gd")
const _Resources := preload("../common/resources.gd")
const _CHUNK_M: float = 32.0
## One voxel touches at most four, and a small box eight.
const _CHUNKS_IN_A_FRAME: int = 8

## A voxel file, a material database or saved chunks. Choosing another drops the edits, unless the first is gone.
@export_file("*.json", "*.voxels") var voxel_file: String = "":
	set(value):
		if voxel_file != "" and _Files.find(value) != _Files.find(voxel_file):
			_change_edits_for(value)
		voxel_file = value
		if is_node_ready():
			reload()
## Every voxel that differs from [member voxel_file]'s. It is saved with the scene, and outlasts a reload. Set it to an
## empty array to drop the edits.
@export_storage var edits: Array = []:
	get:
		return _waiting_edits.duplicate() if _waiting_edits != null else _native.edits()["edits"]
	set(value):
		_waiting_edits = value.duplicate()
		if _loaded_file != "":
			reload()
## The physics layers of its bodies.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_update_bodies()
## The physics layers that its bodies scan.
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_update_bodies()
## Draws the edges of every solid, in a running game too. So does the editor's Visible Collision Shapes.
@export var show_collision: bool = false:
	set(value):
		show_collision = value
		for chunk: _Chunk in _chunks.values():
			chunk.show_lines(_shows_lines(), _palette)
## Those edges show through what is in front of them.
@export var collision_on_top: bool = false:
	set(value):
		collision_on_top = value
		_palette.lines.set_shader_parameter(&"is_on_top", value)

## Set before it is ready, the first load is done on a worker, and its chunks are shown over some frames.
var loads_in_background: bool = false

var _native: UnderfootNativeVoxels = UnderfootNativeVoxels.new()
var _palette: _Palette = _Palette.new()
var _chunks: Dictionary[Vector3i, _Chunk] = {}
var _names: PackedStringArray = []
## The file that was last tried, and the last that could be read.
var _loaded_file: String = ""
var _held_file: String = ""
## Edits that have yet to be laid over the file, or null.
var _waiting_edits: Variant = null
## In the editor, by file: the edits to earlier ones, which come back when the choice is undone.
var _earlier_edits: Dictionary[String, Array] = {}
## By file of saved chunks: true if it could not be loaded, and false if this has saved it since the last reload.
var _unread_saves: Dictionary[String, bool] = {}
var _problems: PackedStringArray = []
var _load_error: String = ""
var _last_error: String = ""
## The first load, while a worker has it. Its chunks are then being filled in, until it has settled.
var _load_job: UnderfootNativeJob
var _is_filling: bool = false
var _is_busy: bool = false
var _will_start: bool = false
## The worker has until the frame after this one.
var _started_in_frame: int = 0


func _ready() -> void:
	if loads_in_background and _loaded_file != voxel_file:
		_loaded_file = voxel_file
		_load_job = UnderfootNativeJob.new()
		_load_job.start(_read.bind(UnderfootNativeVoxels.new(), _Files.find(voxel_file), edits), true, 0.0)
		return
	_load_if_new()
	flush()


func _process(_delta: float) -> void:
	if _load_job != null and _load_job.is_done():
		_load_if_new()
	if _is_busy and (_native.is_built() if _is_filling else Engine.get_process_frames() > _started_in_frame):
		_show(_native.finish())
		_started_in_frame = Engine.get_process_frames()
		_start()


func _get_configuration_warnings() -> PackedStringArray:
	return _problems if voxel_file != "" else PackedStringArray(["Set voxel_file to a voxel file or a material database."])


## Reads [member voxel_file] again, and lays the [member edits] over it. If that fails, the voxels stay as they are.
func reload() -> bool:
	_loaded_file = voxel_file
	_load_job = null
	return _take_now(_read(_native, _Files.find(voxel_file), edits))


## Replaces the [member edits] with those of a saved game. Returns "", or why nothing has changed.
func set_edits(saved: Array) -> String:
	_load_if_new()
	if saved == edits:
		return _load_error
	var loaded: Dictionary = _read(_native, _Files.find(voxel_file), saved)
	return "" if _succeeded(loaded) and _take_now(loaded) else _last_error


## The first word of a voxel, or -1 if there is no such material, shape or rotation. [param keys] are those of a
## voxel file's voxel, such as [code]{"shape": "slant", "rotation": 1}[/code].
func make_voxel(material: String, keys: Dictionary = {}) -> int:
	_load_if_new()
	var made: Dictionary = _native.make(JSON.stringify(keys.merged({"material": material})))
	return made["word"] if _succeeded(made) else -1


## The keys that would make the word. Empty if it is not a voxel.
func describe(voxel: int) -> Dictionary:
	_load_if_new()
	var found: Dictionary = _native.describe(voxel)
	if not _succeeded(found):
		return {}
	var keys: Dictionary = JSON.parse_string(found["json"])
	keys.erase("data")
	for key: String in ["collision_rotation", "visual_rotation"]:
		keys[key] = int(keys[key])
	return keys


## The names of its materials.
func get_material_names() -> PackedStringArray:
	_load_if_new()
	return _names.duplicate()


## The box round all its voxels, in its own space.
func get_bounds() -> AABB:
	_load_if_new()
	return _native.bounds()["box"]


## The voxel at that place, as [method make_voxel] gives it.
func get_voxel(at: Vector3i) -> int:
	_load_if_new()
	return _native.voxel_at(at)["word"]


## The voxel's second word, which is the game's own.
func get_data(at: Vector3i) -> int:
	_load_if_new()
	return _native.voxel_at(at)["data"]


## Sets one voxel. Returns false, and changes nothing, for a bad voxel or a place past the limits.
func set_voxel(at: Vector3i, voxel: int, data: int = 0) -> bool:
	return fill(at, at, voxel, data)


## Sets a box, with both corners included. False, and nothing changes, for a bad voxel or past a limit.
func fill(from: Vector3i, to: Vector3i, voxel: int, data: int = 0) -> bool:
	_load_if_new()
	# The last error says why make_voxel gave that.
	return voxel != -1 and _edited(_native.fill(from, to, voxel, data))


## Makes every voxel air.
func clear() -> void:
	_load_if_new()
	_edited(_native.clear())


## The first solid between two points of the scene, by its true shape and with every edit so far: its voxel
## [code]at[/code], the voxel [code]before[/code] it, and the [code]position[/code] and [code]normal[/code] in the scene.
## Empty if there is none. With [param hits_anything], shapes that are only drawn count too. Liquid never counts. From
## inside a solid, the normal is zero.
func raycast(from: Vector3, to: Vector3, hits_anything: bool = false) -> Dictionary:
	_load_if_new()
	var place: Transform3D = global_transform if is_inside_tree() else transform
	var hit: Dictionary = _native.ray(place.affine_inverse() * from, place.affine_inverse() * to, hits_anything)
	if not _succeeded(hit) or hit.is_empty():
		return {}
	var normal: Vector3 = place.basis.inverse().transposed() * (hit["normal"] as Vector3)
	return {"at": Vector3i(hit["at"]), "before": Vector3i(hit["before"]), "position": place * (hit["position"] as Vector3), "normal": normal.normalized()}


## Writes every chunk to a .voxels file. An earlier file is replaced only by a whole one. It is refused while
## [member voxel_file] has not been loaded. A file that may have failed to load is first copied to [code]PATH.bak[/code].
func save_chunks(path: String) -> Error:
	_load_if_new()
	if _held_file != voxel_file:
		_succeeded({"error": "%s: nothing is saved, as the volume was not loaded (%s)" % [path, _load_error]})
		return ERR_UNCONFIGURED
	var written: Dictionary = _native.write()
	if not _succeeded(written):
		return FAILED
	var status: Error = OK
	if _unread_saves.get(_Files.identity_of(path), _load_error != ""):
		status = _Files.keep_a_copy(path)
	if status == OK:
		status = _Files.write_all({path: written["bytes"]})
	if status == OK:
		_unread_saves[_Files.identity_of(path)] = false
	_succeeded({} if status == OK else {"error": path + ": the file cannot be written"})
	return status


## Replaces every voxel with a file's. If it is missing or damaged, they stay as they are.
func load_chunks(path: String) -> Error:
	_load_if_new()
	var bytes: Variant = _Files.new().read(path)
	var read: Dictionary = {"error": "the file is missing or cannot be read"} if bytes == null else _native.read(bytes)
	if _edited({"error": "%s: %s" % [path, read["error"]]} if read.has("error") else read):
		_unread_saves.erase(_Files.identity_of(path))
		return OK
	if FileAccess.file_exists(path):
		_unread_saves[_Files.identity_of(path)] = true
	return ERR_FILE_NOT_FOUND if bytes == null else ERR_FILE_CORRUPT


## Why the latest call that failed did so. It is logged as a warning too.
func get_last_error() -> String:
	return _last_error


## Internal. Why [member voxel_file] could not be loaded, or "".
func get_load_error() -> String:
	_load_if_new()
	return _load_error


## Internal. The children that draw the voxels and make them solid.
func get_built_nodes() -> Array[Node]:
	var built: Array[Node] = []
	built.assign(_chunks.values())
	return built


## Whether all edits so far are drawn and solid.
func is_settled() -> bool:
	return not _is_busy and not _will_start and _load_job == null


## Rebuilds all that has been edited before it returns.
func flush() -> void:
	if _load_job != null:
		_load_if_new()
	while _native.start(64):
		_is_busy = true
		_show(_native.finish())
	_start()


## Internal. The voxels as they are now, for navigation and the audit.
func take_snapshot() -> UnderfootNativeSnapshot:
	_load_if_new()
	var snapshot: UnderfootNativeSnapshot = UnderfootNativeSnapshot.new()
	_native.take_snapshot(snapshot)
	return snapshot


# For any thread. It gives the `native` that it has loaded into, with its `palette`.
static func _read(native: UnderfootNativeVoxels, path: String, laid_over: Array) -> Dictionary:
	var loaded: Dictionary = native.load(path, laid_over, _Files.new())
	if not loaded.has("error"):
		loaded.merge({"native": native, "palette": _Resources.make(_Palette.new.bind(loaded))})
	return loaded


func _take_now(loaded: Dictionary) -> bool:
	if not _take(loaded):
		return false
	if is_inside_tree():
		flush()
	return true


func _take(loaded: Dictionary) -> bool:
	_load_error = loaded.get("error", "")
	for path: String in _unread_saves.keys().filter(func(each: String) -> bool: return not _unread_saves[each]):
		_unread_saves.erase(path)
	_problems = PackedStringArray([_load_error] if _load_error != "" else loaded.get("warnings", []))
	update_configuration_warnings()
	if not _succeeded(loaded):
		return false
	_held_file = voxel_file
	_waiting_edits = null
	_native = loaded["native"]
	_palette = loaded["palette"]
	_palette.lines.set_shader_parameter(&"is_on_top", collision_on_top)
	_names = PackedStringArray(loaded["names"].values())
	return true


func _load_if_new() -> void:
	if _load_job != null:
		var loaded: Dictionary = _load_job.finish()
		_load_job = null
		_is_filling = _take(loaded)
		_will_start = true
		_start()
	if _loaded_file != voxel_file:
		reload()


func _change_edits_for(file: String) -> void:
	# A file that is no longer there has been moved or renamed.
	if not FileAccess.file_exists(_Files.find(voxel_file)) and not edits.is_empty() and _held_file in ["", voxel_file]:
		_waiting_edits = edits
		return
	if Engine.is_editor_hint():
		_earlier_edits[_Files.find(voxel_file)] = edits
	# If the other file could not be read, the voxels of this one are still here with their edits.
	var is_back: bool = _held_file != voxel_file and _Files.find(file) == _Files.find(_held_file)
	_waiting_edits = null if is_back else _earlier_edits.get(_Files.find(file), [])


func _succeeded(result: Dictionary) -> bool:
	if result.has("error"):
		_last_error = result["error"]
		push_warning("UnderfootVoxels: ", _last_error)
	return not result.has("error")


func _edited(result: Dictionary) -> bool:
	if not _succeeded(result):
		return false
	if not _will_start:
		if Engine.is_editor_hint() and is_inside_tree() and owner != null and owner == get_tree().edited_scene_root:
			Engine.get_singleton(&"EditorInterface").mark_scene_as_unsaved()
		_will_start = true
		_start.call_deferred()
	return true


func _start() -> void:
	var was_settled: bool = is_settled()
	_will_start = false
	if not _is_busy:
		_started_in_frame = Engine.get_process_frames()
	_is_busy = _native.start(1 if _is_filling else _CHUNKS_IN_A_FRAME)
	_is_filling = _is_filling and _is_busy
	if is_settled() and not was_settled:
		settled.emit()


func _show(chunks: Array) -> void:
	for built: Dictionary in chunks:
		var at: Vector3i = Vector3i(built["at"])
		if not _chunks.has(at):
			_chunks[at] = _Chunk.new()
			_chunks[at].position = built["at"] * _CHUNK_M
			add_child(_chunks[at])
		var chunk: _Chunk = _chunks[at]
		chunk.set_looks(built, _palette)
		chunk.set_solids(built, _palette, _dressed(StaticBody3D.new()))
		chunk.show_lines(_shows_lines(), _palette)
		if chunk.is_empty():
			_chunks.erase(at)
			chunk.free()


func _shows_lines() -> bool:
	return show_collision or (is_inside_tree() and get_tree().debug_collisions_hint)


func _dressed(body: StaticBody3D) -> StaticBody3D:
	body.collision_layer = collision_layer
	body.collision_mask = collision_mask
	return body


func _update_bodies() -> void:
	for chunk: _Chunk in _chunks.values():
		if chunk.body != null:
			_dressed(chunk.body)
