@tool
extends Node3D
## Holds the scene instances that stand in for pieces near a viewer.

const PieceModels := preload("piece_models.gd")

const PLACEMENT: StringName = &"underfoot_placement"

## By batch, then by key. A game may free an instance whenever it likes.
var _instances: Dictionary[int, Dictionary] = {}


func _init() -> void:
	name = "Scenes"


## The placement that [param node], or an ancestor of it, stands in for, or an empty Dictionary.
static func placement_of(node: Node) -> Dictionary:
	while node != null and not node.has_meta(PLACEMENT):
		node = node.get_parent()
	return node.get_meta(PLACEMENT) if node != null else {}


## Returns whether the batch is still there.
func apply(batch: Dictionary, model: PieceModels.Model) -> bool:
	var leaving: Dictionary = _instances.get(batch["id"], {})
	var staying: Dictionary = {}
	for placement: Dictionary in batch["live"]:
		var instance: Variant = leaving.get(placement["key"])
		if not leaving.erase(placement["key"]):
			instance = _add(model, placement)
		elif is_instance_valid(instance) and instance.get_parent() == self and instance.get_meta(PLACEMENT) != placement:
			var before: Transform3D = instance.get_meta(PLACEMENT)["transform"]
			instance.transform = placement["transform"] * before.affine_inverse() * instance.transform
			instance.set_meta(PLACEMENT, placement)
		staying[placement["key"]] = instance
	for instance: Variant in leaving.values():
		# One that the game has taken elsewhere, such as a falling tree, is the game's.
		if is_instance_valid(instance) and instance.get_parent() == self:
			instance.queue_free()
	_instances[batch["id"]] = staying
	if staying.is_empty():
		_instances.erase(batch["id"])
	return not staying.is_empty()


func remove(id: int) -> void:
	apply({"id": id, "live": []}, null)


func _add(model: PieceModels.Model, placement: Dictionary) -> Node3D:
	var root: Node = model.scene.instantiate() if model.scene != null else null
	var instance: Node3D = root as Node3D
	if instance == null:
		if root != null:
			root.free()
		return null
	instance.transform = placement["transform"] * model.scene_place * instance.transform
	instance.set_meta(PLACEMENT, placement)
	add_child(instance)
	return instance
