@tool
extends Node3D
## Draws a surface's batches, each as a MultiMeshInstance3D.

const PieceModels := preload("piece_models.gd")

var _shown: Dictionary[int, MultiMeshInstance3D] = {}
## Hidden and empty. Using one again costs far less than making a node.
var _spare: Array[MultiMeshInstance3D] = []


func _init() -> void:
	name = "Batches"
	# Instances change places in their buffers, which interpolation would show as flight.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Returns whether the batch is still there. [param native] gives it its instances.
func apply(batch: Dictionary, model: PieceModels.Model, native: UnderfootNativeWorld) -> bool:
	var id: int = batch["id"]
	if batch["is_empty"] or model.lods.is_empty():
		remove(id)
		return false
	var lod: PieceModels.Lod = model.lods[mini(batch["lod"], model.lods.size() - 1)]
	var instance: MultiMeshInstance3D = _shown.get(id)
	if instance == null:
		instance = _take_spare()
		_shown[id] = instance
	_dress(instance, lod)
	instance.position = batch["origin"]
	native.show_batch(id, instance.multimesh, lod.reach)
	return true


func remove(id: int) -> void:
	var instance: MultiMeshInstance3D = _shown.get(id)
	if instance != null:
		_shown.erase(id)
		instance.visible = false
		instance.multimesh.instance_count = 0
		_spare.append(instance)


func _take_spare() -> MultiMeshInstance3D:
	var instance: MultiMeshInstance3D = _spare.pop_back()
	if instance == null:
		instance = MultiMeshInstance3D.new()
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		add_child(instance)
	instance.visible = true
	return instance


func _dress(instance: MultiMeshInstance3D, lod: PieceModels.Lod) -> void:
	instance.multimesh.mesh = lod.mesh
	instance.material_override = lod.material
	instance.cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_ON if lod.casts_shadow else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
