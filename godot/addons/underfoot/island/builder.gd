@tool
extends RefCounted
## Calls the native island on a worker, one job at a time, and turns its arrays into a mesh there.

const Glb := preload("../common/glb.gd")

## A designer is watching a preview, so it does not queue behind other islands, and only awaited solids come before it.
const _PREVIEW_PRIORITY: float = 1.0

## The whitebox of the job that is under way, or that ran last.
var text: String = ""
## That job's method: preview, lint, finalize or export_glb.
var method: StringName

var _native: UnderfootNativeIsland = UnderfootNativeIsland.new()
var _job: UnderfootNativeJob
var _started_msec: int


func is_busy() -> bool:
	return _job != null


func has_result() -> bool:
	return _job != null and _job.is_done()


func msec_running() -> int:
	return Time.get_ticks_msec() - _started_msec


## It must not be busy.
func start(native_method: StringName, whitebox: String, more_arguments: Array = []) -> void:
	text = whitebox
	method = native_method
	_started_msec = Time.get_ticks_msec()
	_job = UnderfootNativeJob.new()
	_job.start(_build.bind(_native, method, whitebox, more_arguments), method != &"preview", _PREVIEW_PRIORITY if method == &"preview" else 0.0)


## The result has an `error`, or else what the method gives, with a `mesh` in place of its arrays.
func finish() -> Dictionary:
	var result: Dictionary = _job.finish()
	_job = null
	return result


## The job ends soon, with an error.
func cancel() -> void:
	_job.cancel()


## Gives up any job, without waiting for it.
func stop() -> void:
	if is_busy():
		_job = null
		text = ""


## The job's `stage`, and how much of that is `done`.
func progress() -> Dictionary:
	return _job.progress()


static func _build(native: UnderfootNativeIsland, native_method: StringName, whitebox: String, more_arguments: Array) -> Dictionary:
	var made: Dictionary = native.callv(native_method, [whitebox.to_utf8_buffer()] + more_arguments)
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
	Glb.making_meshes.lock()
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], levels)
	Glb.making_meshes.unlock()
	made["mesh"] = mesh
	return made
