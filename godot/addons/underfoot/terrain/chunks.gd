@tool
extends Node3D
## Draws a heightfield in chunks, as finely as the view needs. New chunks are made on a worker and shown all at once,
## so that those on show always fit together.

const Job := preload("../common/job.gd")

const _FRAME_BUDGET_USEC: int = 300
## The view moves this far before the chunks are chosen again.
const _SLACK_M: float = 8.0

var material: Material:
	set(value):
		material = value
		for instance: MeshInstance3D in _shown.values():
			instance.material_override = value

var _ground: UnderfootNativeGround
var _shown: Dictionary[int, MeshInstance3D] = {}
var _hidden: Array[MeshInstance3D] = []
var _job: Job
## What the worker gave, until it is all in place.
var _change: Dictionary = {}
## The viewpoints and settings that the latest chunks were chosen for.
var _asked: Array = []


func _init(ground: UnderfootNativeGround) -> void:
	name = "Chunks"
	_ground = ground


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _job != null:
		_job.finish()


func is_settled() -> bool:
	return _job == null and _change.is_empty()


## Call it each frame, with viewpoints in the world file's space. With [param at_once] it waits for the chunks.
func update(viewpoints: PackedVector3Array, exact_within_m: float, error_per_m: float, at_once: bool) -> void:
	if _job != null and (at_once or _job.is_done()):
		_change = _job.finish()
		_job = null
	if not _change.is_empty():
		_apply(at_once)
	if not is_settled() or _still_serves(viewpoints, exact_within_m, error_per_m):
		return
	_asked = [viewpoints, exact_within_m, error_per_m]
	var choose: Callable = _ground.choose.bind(viewpoints, exact_within_m + 2.0 * _SLACK_M, error_per_m)
	if at_once:
		_change = choose.call()
		_apply(true)
	else:
		_job = Job.new(choose, "Underfoot: ground")


func _still_serves(viewpoints: PackedVector3Array, exact_within_m: float, error_per_m: float) -> bool:
	if _asked.is_empty() or _asked[0].size() != viewpoints.size() or _asked[1] != exact_within_m or _asked[2] != error_per_m:
		return false
	for index: int in viewpoints.size():
		if viewpoints[index].distance_to(_asked[0][index]) > _SLACK_M:
			return false
	return true


func _apply(at_once: bool) -> void:
	var deadline: int = Time.get_ticks_usec() + _FRAME_BUDGET_USEC
	var added: Array = _change.get("added", [])
	while not added.is_empty():
		var chunk: Dictionary = added.pop_back()
		var instance: MeshInstance3D = MeshInstance3D.new()
		var mesh: ArrayMesh = ArrayMesh.new()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, chunk["arrays"])
		instance.material_override = material
		instance.mesh = mesh
		instance.visible = false
		add_child(instance)
		_shown[chunk["id"]] = instance
		_hidden.append(instance)
		if not at_once and Time.get_ticks_usec() > deadline:
			return
	for instance: MeshInstance3D in _hidden:
		instance.visible = true
	for id: int in _change.get("removed", []):
		_shown[id].free()
		_shown.erase(id)
	_hidden.clear()
	_change = {}
