@tool
extends RefCounted
## Calls the native island on a worker, one job at a time, and turns its arrays into a mesh there.

const ServerBodies := preload("../level/server_bodies.gd")

## A designer is watching a preview, so it does not queue behind other islands, and only awaited solids come before it.
const _PREVIEW_PRIORITY: float = 1.0
const _HULLS_USEC: int = 1000

## The whitebox of the job that is under way, or that ran last.
var text: String = ""
## That job's method: preview, lint, finalize or export_glb.
var method: StringName

var _native: UnderfootNativeIsland = UnderfootNativeIsland.new()
var _job: UnderfootNativeJob
var _started_msec: int
## What the job has given, and the shapes that have been made of its hulls so far.
var _made: Dictionary = {}
var _shapes: Array[ConvexPolygonShape3D] = []


func is_busy() -> bool:
	return _job != null


## Call it once a frame. A finished island's hulls become shapes a few at a time, in the physics of [param world].
func has_result(world: World3D = null) -> bool:
	if _job == null or _made.is_empty() and not _job.is_done():
		return false
	if _made.is_empty():
		_made = _job.finish()
	var hulls: Array = _made.get("hulls", [])
	var deadline_usec: int = Time.get_ticks_usec() + _HULLS_USEC
	while _shapes.size() < hulls.size():
		if Time.get_ticks_usec() > deadline_usec:
			return false
		_shapes.append(_shape_of(hulls[_shapes.size()], world))
	return true


func msec_running() -> int:
	return Time.get_ticks_msec() - _started_msec


## It must not be busy.
func start(native_method: StringName, whitebox: String, more_arguments: Array = []) -> void:
	text = whitebox
	method = native_method
	_started_msec = Time.get_ticks_msec()
	_job = UnderfootNativeJob.new()
	var mesh: ArrayMesh = ArrayMesh.new()
	# The renderer first hears of it now, and not on a worker. See Resources.make.
	mesh.get_rid()
	_job.start(_build.bind(_native, method, whitebox, more_arguments, mesh), method != &"preview", _PREVIEW_PRIORITY if method == &"preview" else 0.0)


## The result has an `error`, or else what the method gives, with a `mesh` in place of its arrays and its hulls as `shapes`.
func finish() -> Dictionary:
	var result: Dictionary = _made.merged({"shapes": _shapes})
	_job = null
	_made = {}
	_shapes = []
	return result


## The job ends soon, with an error.
func cancel() -> void:
	_job.cancel()


## Gives up any job, without waiting for it.
func stop() -> void:
	if is_busy():
		finish()
		text = ""


## The job's `stage`, and how much of that is `done`.
func progress() -> Dictionary:
	return _job.progress()


static func _shape_of(points: PackedVector3Array, world: World3D) -> ConvexPolygonShape3D:
	var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	# Jolt rounds a hull's edges by its margin, which would open a groove along each seam.
	shape.margin = 0.005
	shape.points = points
	# A shape's first node gives it a debug colour, which would have the hull built all over again.
	var node: CollisionShape3D = CollisionShape3D.new()
	node.shape = shape
	node.free()
	# Jolt builds a hull when it is first used. A query that can hit nothing has it do that now.
	if world != null and ServerBodies.can_be_read():
		var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
		query.shape = shape
		query.collision_mask = 0
		world.direct_space_state.intersect_shape(query, 1)
	return shape


static func _build(native: UnderfootNativeIsland, native_method: StringName, whitebox: String, more_arguments: Array, mesh: ArrayMesh) -> Dictionary:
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
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], levels)
	made["mesh"] = mesh
	return made
