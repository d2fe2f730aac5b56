@tool
extends Node3D
## Draws a stream's batches, each as a MultiMeshInstance3D.

const PieceModels := preload("piece_models.gd")

const _FLOATS_PER_INSTANCE: int = 12
## New bounds make the renderer index the batch again, so they are given room to last.
const _BOUNDS_SLACK_M: float = 8.0

var _shown: Dictionary[int, MultiMeshInstance3D] = {}
## Hidden and empty. Using one again costs far less than making a node.
var _spare: Array[MultiMeshInstance3D] = []


## One batch's new contents. A worker makes it, so that the main thread has nothing to work out.
class Update:
	extends RefCounted
	var id: int
	## Null if the batch is gone.
	var level: PieceModels.Level
	var origin: Vector3
	var bounds: AABB
	var count: int
	var buffer: PackedFloat32Array
	var has_same_instances: bool

	func _init(batch: Dictionary, model: PieceModels.Model) -> void:
		id = batch["id"]
		buffer = batch["buffer"]
		@warning_ignore("integer_division")
		count = buffer.size() / _FLOATS_PER_INSTANCE
		if count == 0 or model.levels.is_empty():
			return
		level = model.levels[mini(batch["level"], model.levels.size() - 1)]
		has_same_instances = batch.get("has_same_instances", false)
		origin = batch["origin"]
		bounds = (batch["bounds"] as AABB).grow(level.reach * batch["largest_scale"])


func _init() -> void:
	name = "Batches"
	# Instances change places in their buffers, which interpolation would show as flight.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func apply(update: Update) -> void:
	var instance: MultiMeshInstance3D = _shown.get(update.id)
	if update.level == null:
		if instance != null:
			_shown.erase(update.id)
			instance.visible = false
			instance.multimesh.instance_count = 0
			_spare.append(instance)
		return
	if instance == null:
		instance = _take_spare(update)
	elif update.has_same_instances:
		_dress(instance, update.level)
		if not instance.multimesh.custom_aabb.encloses(update.bounds):
			instance.multimesh.set_custom_aabb(update.bounds.grow(_BOUNDS_SLACK_M))
		return
	elif instance.multimesh.mesh != update.level.mesh:
		_dress(instance, update.level)
	var multimesh: MultiMesh = instance.multimesh
	# With its own bounds set first, the renderer does not work them out from each instance.
	if instance.position != update.origin:
		instance.position = update.origin
		multimesh.set_custom_aabb(update.bounds.grow(_BOUNDS_SLACK_M))
	elif not multimesh.custom_aabb.encloses(update.bounds):
		multimesh.set_custom_aabb(update.bounds.grow(_BOUNDS_SLACK_M))
	multimesh.set_instance_count(update.count)
	multimesh.set_buffer(update.buffer)


func _take_spare(update: Update) -> MultiMeshInstance3D:
	var instance: MultiMeshInstance3D = _spare.pop_back()
	if instance == null:
		instance = MultiMeshInstance3D.new()
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		add_child(instance)
	instance.multimesh.custom_aabb = AABB()
	_dress(instance, update.level)
	instance.visible = true
	_shown[update.id] = instance
	return instance


func _dress(instance: MultiMeshInstance3D, level: PieceModels.Level) -> void:
	instance.multimesh.mesh = level.mesh
	instance.material_override = level.material
	instance.cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_ON if level.casts_shadow else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
