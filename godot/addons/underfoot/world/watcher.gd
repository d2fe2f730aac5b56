@tool
extends RefCounted
## Reads a world on a worker, and again whenever one of its files is saved.

## The world has changed, and is sound unless there is an [param error].
signal checked(error: String)

const Files := preload("../common/files.gd")
const Job := preload("../common/job.gd")

const _POLL_MSEC: int = 400

var _job: Job
var _look: Look = Look.new()
var _next_poll_msec: int = 0


## The worker's part.
class Look:
	extends Files

	const _SMALL_BYTES: int = 1 << 16

	var native: UnderfootNativeWorld = UnderfootNativeWorld.new()
	var world_file: String

	## By path, as each was before it was last read.
	var _stamps: Dictionary[String, Array] = {}

	func read(path: String) -> Variant:
		_stamps[path] = _stamp_of(path)
		return super(path)

	func list(folder: String) -> Variant:
		_stamps[folder] = _stamp_of(folder)
		return super(folder)

	## Null if nothing has changed. The first look only learns which files there are.
	func poll() -> Variant:
		var is_first: bool = _stamps.is_empty()
		if not is_first and _stamps.keys().all(func(path: String) -> bool: return _stamps[path] == _stamp_of(path)):
			return null
		var error: String = check()
		if is_first and error == "":
			return null
		return error

	## Reads all the files, and returns what is wrong with them.
	func check() -> String:
		_stamps.clear()
		var checked: Dictionary = native.check(world_file, self)
		for model: String in checked.get("models", []):
			_stamps[model] = _stamp_of(model)
		return checked.get("error", "")

	# A file's time counts whole seconds, and a typed file may be saved twice in one.
	func _stamp_of(path: String) -> Array:
		if not FileAccess.file_exists(path):
			return Array(DirAccess.get_files_at(path)).filter(_is_of_a_piece) if DirAccess.dir_exists_absolute(path) else [find(path)]
		var size: int = FileAccess.get_size(path)
		var time: int = FileAccess.get_modified_time(path)
		return [size, FileAccess.get_md5(path)] if size < _SMALL_BYTES else [size, time]

	# Editors and file managers leave files of their own in a kit.
	func _is_of_a_piece(file: String) -> bool:
		return not file.begins_with(".") and (file.to_lower().ends_with(".piece.json") or file.to_lower().ends_with(".glb"))


func _init(world_file: String) -> void:
	_look.world_file = world_file


## Its owner must call this before letting it go.
func halt() -> void:
	if _job != null:
		_look.native.cancel()
		_job.finish()
		_job = null


## Reads the files at once, and returns what is wrong with them. Only later saves then count.
func check_now() -> String:
	halt()
	var world_file: String = _look.world_file
	_look = Look.new()
	_look.world_file = world_file
	return _look.check()


## Call it each frame.
func follow() -> void:
	if _job == null:
		if Time.get_ticks_msec() >= _next_poll_msec:
			_job = Job.new(_look.poll, "Underfoot: watching the world file")
	elif _job.is_done():
		var error: Variant = _job.finish()
		_job = null
		_next_poll_msec = Time.get_ticks_msec() + _POLL_MSEC
		if error != null:
			checked.emit(error)
