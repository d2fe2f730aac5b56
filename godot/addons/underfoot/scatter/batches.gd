@tool
extends Node3D
## Draws a stream's batches, each as a MultiMeshInstance3D.

const PieceModels := preload("piece_models.gd")

const _FLOATS_PER_INSTANCE: int = 12

var _shown: Dictionary[int, MultiMeshInstance3D] = {}
## Hidden and empty. Using one again costs far less than making a node.
var _spare: Array[MultiMeshInstance3D] = []


func _init() -> void:
	name = "Batches"
	# Instances change places in their buffers, which interpolation would show as flight.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## Shows a group of batches, each of which has been given its [code]model[/code].
func apply(group: Array) -> void:
	for batch: Dictionary in group:
		var id: int = batch["id"]
		var buffer: PackedFloat32Array = batch["buffer"]
		if buffer.is_empty() or batch["model"] == null:
			_hide(id)
			continue
		if not _shown.has(id):
			_shown[id] = _take_spare(batch["model"], batch["origin"])
		var multimesh: MultiMesh = _shown[id].multimesh
		# With its own bounds set first, the renderer does not work them out from each instance.
		multimesh.custom_aabb = batch["bounds"]
		@warning_ignore("integer_division")
		multimesh.instance_count = buffer.size() / _FLOATS_PER_INSTANCE
		multimesh.buffer = buffer


func _take_spare(model: PieceModels.Level, origin: Vector3) -> MultiMeshInstance3D:
	var instance: MultiMeshInstance3D = _spare.pop_back()
	if instance == null:
		instance = MultiMeshInstance3D.new()
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		add_child(instance)
	instance.multimesh.mesh = model.mesh
	instance.position = origin
	instance.cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_ON
		if model.casts_shadow
		else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
	instance.visible = true
	return instance


func _hide(id: int) -> void:
	var instance: MultiMeshInstance3D = _shown.get(id)
	if instance == null:
		return
	_shown.erase(id)
	instance.visible = false
	instance.multimesh.instance_count = 0
	_spare.append(instance)
