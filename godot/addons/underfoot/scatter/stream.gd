@tool
extends Node3D
## Keeps one surface's pieces round the viewers. A worker finds what must change, and the main
## thread applies that a little each frame. Nothing of it is saved with the scene.

signal problem_found(message: String)

const Batches := preload("batches.gd")
const Bodies := preload("bodies.gd")
const Job := preload("../common/job.gd")
const LiveScenes := preload("live_scenes.gd")
const PieceModels := preload("piece_models.gd")

## Smaller moves than this are not followed.
const STEP_M: float = 6.0
const _POINTS_PER_CALL: int = 1024

var bodies: Bodies
## Whether all its cells have been there at some time.
var has_been_whole: bool = false

var _finder: Finder = Finder.new()
var _batches: Batches = Batches.new()
var _scenes: LiveScenes = LiveScenes.new()
var _job: Job
## Changes still to apply, last first: Dictionaries for bodies and Arrays for batches.
var _pending: Array = []
var _spent: Array = []
## In this node's space: the viewers last followed, and those that every solid is there for.
var _viewers: PackedVector3Array = []
var _solid_for: PackedVector3Array = []
var _is_stale: bool = true
var _has_questions: bool = false
## When the last job began, and the last that brought every solid.
var _launched_usec: int = 0
var _solid_as_of_usec: int = -1
var _are_solids_coming: bool = false


## The worker's part. It is no node, since a node cannot be freed while one of its methods runs.
class Finder:
	extends RefCounted
	var native: UnderfootNativeScatter
	var surface: int
	var models: PieceModels
	var is_cancelled: bool = false

	## [param spent] is the last job's result. Freeing it here spares the main thread.
	func find_changes(viewers: PackedVector3Array, spent: Array) -> Dictionary:
		spent.clear()
		var found: Dictionary = native.advance(surface, viewers)
		if found.has("error"):
			return {"changes": [], "problems": {found["error"]: true}}
		found["problems"] = {}
		for group: Array in found["batch_groups"]:
			for index: int in group.size():
				if is_cancelled:
					return {}
				var model: PieceModels.Model = models.model_of(group[index]["piece"])
				for problem: String in model.problems:
					found["problems"][problem] = true
				if group[index].has("live"):
					group[index]["model"] = model
				else:
					group[index] = Batches.Update.new(group[index], model)
		found["changes"] = found["bodies"] + found["batch_groups"]
		found["changes"].reverse()
		return found


func _init(native: UnderfootNativeScatter, surface: int, models: PieceModels) -> void:
	name = "UnderfootPieces"
	_finder.native = native
	_finder.surface = surface
	_finder.models = models
	bodies = Bodies.new(native)
	add_child(_batches)
	add_child(bodies)
	add_child(_scenes)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		halt()


## Stops the worker for good. What stands stays until the node is freed.
func halt() -> void:
	if _job != null:
		_finder.is_cancelled = true
		_finder.native.cancel(_finder.surface)
		_job.finish()
		_job = null
	_pending = []


## Has the next [method follow] ask for changes, though no viewer has moved.
func refresh() -> void:
	_is_stale = true


## Whether everything stands as it should for viewers at these points of the scene.
func is_settled(viewers: PackedVector3Array) -> bool:
	return _job == null and _pending.is_empty() and not _is_stale and not _have_moved(viewers)


## Whether [param point] is within a step of the viewer of that index, as it was last followed.
func is_near(point: Vector3, viewer: int = 0) -> bool:
	var move: Vector3 = to_local(point) - _viewers[viewer]
	return move.x * move.x + move.z * move.z <= STEP_M * STEP_M


## Whether every solid round [param point] is there, as things stood at [param usec] or later.
func is_solid_at(point: Vector3, usec: int) -> bool:
	if _solid_as_of_usec < usec:
		return false
	for viewer: Vector3 in _solid_for:
		if ((to_local(point) - viewer) * Vector3(1, 0, 1)).length() <= STEP_M:
			return true
	return false


## Does one frame's work, and returns whether all has settled. It begins no change after
## [param deadline_usec], and asks the ground's callables for about [param asking_usec].
func follow(viewers: PackedVector3Array, deadline_usec: int, asking_usec: int) -> bool:
	if _job != null:
		if not _job.is_done():
			return false
		_take(_job.finish())
	while not _pending.is_empty():
		var change: Variant = _pending.pop_back()
		if change is Dictionary:
			_spent.append(bodies.apply(change))
		else:
			for batch: Variant in change:
				if batch is Dictionary:
					_scenes.apply(batch)
				else:
					_batches.apply(batch)
		if Time.get_ticks_usec() >= deadline_usec:
			return false
	if _are_solids_coming:
		_are_solids_coming = false
		_solid_for = _viewers
		_solid_as_of_usec = _launched_usec
		bodies.enable_kept(_launched_usec)
	has_been_whole = has_been_whole or (_launched_usec > 0 and not _has_questions)
	var asking_ends: int = Time.get_ticks_usec() + asking_usec
	while _has_questions and Time.get_ticks_usec() < asking_ends:
		_has_questions = _finder.native.answer(_finder.surface, _POINTS_PER_CALL).get("result", 0) > 0
	if _has_questions:
		return false
	if not _is_stale and not _have_moved(viewers):
		return true
	_launch(viewers)
	return false


func _launch(viewers: PackedVector3Array) -> void:
	_is_stale = false
	_launched_usec = Time.get_ticks_usec()
	_viewers = global_transform.affine_inverse() * viewers
	_job = Job.new(_finder.find_changes.bind(_viewers, _spent), "Underfoot scatter")
	_spent = []


func _have_moved(viewers: PackedVector3Array) -> bool:
	if viewers.size() != _viewers.size():
		return true
	for index: int in viewers.size():
		if not is_near(viewers[index], index):
			return true
	return false


func _take(found: Dictionary) -> void:
	_job = null
	_spent.append(found)
	_pending = found["changes"]
	_has_questions = not found.get("is_complete", true)
	_is_stale = _is_stale or _has_questions
	_are_solids_coming = found.get("are_solids_complete", true)
	for message: String in found["problems"]:
		problem_found.emit(message)
