@tool
extends Node3D
## Draws a surface's batches, each as a MultiMeshInstance3D.

const PieceModels := preload("piece_models.gd")

## What a batch holds, in the native library's order.
enum { ID, BUFFER, LOD, ORIGIN, BOUNDS, LARGEST_SCALE, HAS_SAME_INSTANCES }

const _FLOATS_PER_INSTANCE: int = 12
## New bounds make the renderer index the batch again, so they are given room to last.
const _BOUNDS_SLACK_M: float = 8.0

var _shown: Dictionary[int, MultiMeshInstance3D] = {}
## Hidden and empty. Using one again costs far less than making a node.
var _spare: Array[MultiMeshInstance3D] = []


func _init() -> void:
	name = "Batches"
	# Instances change places in their buffers, which interpolation would show as flight.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Returns whether the batch is still there.
func apply(batch: Array, model: PieceModels.Model) -> bool:
	var buffer: PackedFloat32Array = batch[BUFFER]
	if buffer.is_empty() or model.lods.is_empty():
		remove(batch[ID])
		return false
	var lod: PieceModels.Lod = model.lods[mini(batch[LOD], model.lods.size() - 1)]
	var bounds: AABB = (batch[BOUNDS] as AABB).grow(lod.reach * batch[LARGEST_SCALE])
	var instance: MultiMeshInstance3D = _shown.get(batch[ID])
	var has_same_instances: bool = instance != null and batch[HAS_SAME_INSTANCES]
	if instance == null:
		instance = _take_spare(lod)
		_shown[batch[ID]] = instance
	elif has_same_instances or instance.multimesh.mesh != lod.mesh:
		_dress(instance, lod)
	var multimesh: MultiMesh = instance.multimesh
	# With its own bounds set first, the renderer does not work them out from each instance.
	if instance.position != batch[ORIGIN]:
		instance.position = batch[ORIGIN]
		multimesh.set_custom_aabb(bounds.grow(_BOUNDS_SLACK_M))
	elif not multimesh.custom_aabb.encloses(bounds):
		multimesh.set_custom_aabb(bounds.grow(_BOUNDS_SLACK_M))
	if not has_same_instances:
		@warning_ignore("integer_division")
		multimesh.set_instance_count(buffer.size() / _FLOATS_PER_INSTANCE)
		multimesh.set_buffer(buffer)
	return true


func remove(id: int) -> void:
	var instance: MultiMeshInstance3D = _shown.get(id)
	if instance != null:
		_shown.erase(id)
		instance.visible = false
		instance.multimesh.instance_count = 0
		_spare.append(instance)


func _take_spare(lod: PieceModels.Lod) -> MultiMeshInstance3D:
	var instance: MultiMeshInstance3D = _spare.pop_back()
	if instance == null:
		instance = MultiMeshInstance3D.new()
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		add_child(instance)
	instance.multimesh.custom_aabb = AABB()
	_dress(instance, lod)
	instance.visible = true
	return instance


func _dress(instance: MultiMeshInstance3D, lod: PieceModels.Lod) -> void:
	instance.multimesh.mesh = lod.mesh
	instance.material_override = lod.material
	instance.cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_ON if lod.casts_shadow else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
