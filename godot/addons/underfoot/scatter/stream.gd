@tool
extends Node3D
## Keeps one surface's pieces round the viewers. A worker finds what must change, and the main
## thread applies that a little each frame. Nothing of it is saved with the scene.

signal problem_found(message: String)

const Batches := preload("batches.gd")
const Bodies := preload("bodies.gd")
const Job := preload("../common/job.gd")
const PieceModels := preload("piece_models.gd")

## Smaller moves than this are not followed.
const STEP_M: float = 1.0

var _native: UnderfootNativeScatter
var _models: PieceModels
var _batches: Batches = Batches.new()
var _bodies: Bodies
var _job: Job
## Changes still to apply, last first: Dictionaries for bodies and Arrays for batches.
var _pending: Array = []
var _viewers: PackedVector3Array = []
var _is_stale: bool = true


func _init(native: UnderfootNativeScatter, models: PieceModels) -> void:
	name = "Stream"
	_native = native
	_models = models
	_bodies = Bodies.new(native)
	add_child(_batches)
	add_child(_bodies)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _job != null:
		_models.is_cancelled = true
		_native.cancel()
		_job.finish()
		_models.is_cancelled = false


## Has the next [method follow] ask for changes, though no viewer has moved.
func refresh() -> void:
	_is_stale = true


## Whether everything stands as it should for viewers at these points.
func is_settled(viewers: PackedVector3Array) -> bool:
	return _job == null and _pending.is_empty() and not _is_stale and not _have_moved(viewers)


## Does one frame's work, and starts no more of it after [param deadline_usec].
func follow(viewers: PackedVector3Array, deadline_usec: int) -> void:
	if _job != null:
		if not _job.is_done():
			return
		_take(_job.finish())
		_job = null
	elif _pending.is_empty() and (_is_stale or _have_moved(viewers)):
		_is_stale = false
		_viewers = viewers
		_job = Job.new(_find_changes.bind(_native, _models, viewers), "Underfoot scatter")
	while not _pending.is_empty():
		var change: Variant = _pending.pop_back()
		if change is Array:
			_batches.apply(change)
		else:
			_bodies.apply(change)
		if Time.get_ticks_usec() >= deadline_usec:
			break


func _have_moved(viewers: PackedVector3Array) -> bool:
	if viewers.size() != _viewers.size():
		return true
	for index: int in viewers.size():
		var move: Vector3 = viewers[index] - _viewers[index]
		if move.x * move.x + move.z * move.z > STEP_M * STEP_M:
			return true
	return false


func _take(found: Dictionary) -> void:
	_pending = found["changes"]
	for message: String in found["problems"]:
		problem_found.emit(message)


# On the worker. It is static because a node cannot be freed while one of its methods runs.
static func _find_changes(
	native: UnderfootNativeScatter, models: PieceModels, viewers: PackedVector3Array
) -> Dictionary:
	var found: Dictionary = native.advance(viewers)
	if found.has("error"):
		return {"changes": [], "problems": [found["error"]]}
	var problems: PackedStringArray = []
	for group: Array in found["batch_groups"]:
		for batch: Dictionary in group:
			models.dress(batch, problems)
	var changes: Array = found["bodies"] + found["batch_groups"]
	changes.reverse()
	return {"changes": changes, "problems": problems}
