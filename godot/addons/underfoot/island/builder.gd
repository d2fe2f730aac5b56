@tool
extends RefCounted
## Calls the native island on a worker, one job at a time, and turns its arrays into a mesh there.

const Job := preload("../common/job.gd")

# A job spreads over the cores by itself, so a world of many islands takes turns. Two, so that a preview need not
# wait for one long job.
const _MOST_AT_ONCE: int = 2

static var _running: Array[WeakRef] = []

## The whitebox of the job that is under way, or that ran last.
var text: String = ""
## That job's method: preview, lint, finalize or export_glb.
var method: StringName

var _native: UnderfootNativeIsland = UnderfootNativeIsland.new()
var _work: Callable
var _job: Job
var _started_msec: int


func is_busy() -> bool:
	return not _work.is_null()


## Call it each frame. It also starts the job, when its turn has come.
func has_result() -> bool:
	if is_busy() and _job == null:
		_running.assign(_running.filter(func(job: WeakRef) -> bool: return job.get_ref() != null and not job.get_ref().is_done()))
		if _running.size() < _MOST_AT_ONCE:
			_job = Job.new(_work, "Underfoot island")
			_running.append(weakref(_job))
	return _job != null and _job.is_done()


func msec_running() -> int:
	return Time.get_ticks_msec() - _started_msec


## It must not be busy.
func start(native_method: StringName, whitebox: String, more_arguments: Array = []) -> void:
	text = whitebox
	method = native_method
	_started_msec = Time.get_ticks_msec()
	_native.begin()
	_work = _build.bind(_native, method, [whitebox.to_utf8_buffer()] + more_arguments)
	has_result()


## The result has an `error`, or else what the method gives, with a `mesh` in place of its arrays.
func finish() -> Dictionary:
	var result: Dictionary = _job.finish() if _job != null else {}
	_running.assign(_running.filter(func(job: WeakRef) -> bool: return job.get_ref() != _job))
	_job = null
	_work = Callable()
	return result


## The job ends soon, with an error.
func cancel() -> void:
	_native.cancel()


## Cancels any job and waits for it.
func stop() -> void:
	if is_busy():
		cancel()
		finish()
		text = ""


## The job's `stage`, and how much of that is `done`.
func progress() -> Dictionary:
	return _native.progress()


static func _build(native: UnderfootNativeIsland, native_method: StringName, arguments: Array) -> Dictionary:
	var made: Dictionary = native.callv(native_method, arguments)
	if not made.has("positions"):
		return made
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	var slots: Dictionary[String, int] = {
		"positions": Mesh.ARRAY_VERTEX, "normals": Mesh.ARRAY_NORMAL, "tangents": Mesh.ARRAY_TANGENT,
		"colors": Mesh.ARRAY_COLOR, "uvs": Mesh.ARRAY_TEX_UV, "second_uvs": Mesh.ARRAY_TEX_UV2, "indices": Mesh.ARRAY_INDEX,
	}
	for key: String in slots:
		arrays[slots[key]] = made.get(key)
		made.erase(key)
	var levels: Dictionary = {}
	for level: Dictionary in made.get("levels", []):
		levels[level["error_m"]] = level["indices"]
	Job.making_meshes.lock()
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], levels)
	Job.making_meshes.unlock()
	made["mesh"] = mesh
	return made
