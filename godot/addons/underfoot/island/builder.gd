@tool
extends RefCounted
## Turns a whitebox's text into meshes and shapes on a worker, one job at a time.

const Job := preload("../common/job.gd")

## The text of the job that is running, or that ran last.
var text: String = ""

var _native: UnderfootNativeIsland = UnderfootNativeIsland.new()
var _job: Job
var _started_msec: int


func is_busy() -> bool:
	return _job != null


func has_result() -> bool:
	return _job != null and _job.is_done()


func msec_running() -> int:
	return Time.get_ticks_msec() - _started_msec


## [param method] is preview or finalize. It must not be busy.
func start(method: StringName, whitebox: String) -> void:
	text = whitebox
	_started_msec = Time.get_ticks_msec()
	_native.begin()
	_job = Job.new(_build.bind(_native, method, whitebox), "Underfoot island")


## Waits for the job. The result has an `error`, or else a `mesh` and `warnings`.
func finish() -> Dictionary:
	var result: Dictionary = _job.finish()
	_job = null
	return result


func cancel() -> void:
	_native.cancel()


## Cancels any job and waits for it.
func stop() -> void:
	if _job != null:
		cancel()
		finish()
		text = ""


## The job's `stage`, and how much of that is `done`.
func progress() -> Dictionary:
	return _native.progress()


static func _build(native: UnderfootNativeIsland, method: StringName, whitebox: String) -> Dictionary:
	var made: Dictionary = native.call(method, whitebox.to_utf8_buffer())
	if made.has("error"):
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
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], levels)
	made["mesh"] = mesh
	return made
