@tool
extends RefCounted
## One of a world's surfaces, as the scene has it.

const Pieces := preload("pieces.gd")
const RuleSource := preload("rule_source.gd")
const Triangles := preload("../common/triangles.gd")

var id: String
## Its pieces are in this node's space, less the node's scale unless it is the ground. It may have been freed. A world
## file's island has none until one is needed.
var node: Node3D
## The node in the scatter's surfaces, if it is one of those.
var named_by: Node3D
## Of a world file's island.
var entry: Dictionary = {}
## Null until it has any.
var pieces: Pieces


func _init(surface_id: String) -> void:
	id = surface_id


## Whether the game may move it.
func moves() -> bool:
	return id != RuleSource.GROUND and entry.get("moves", true)


func is_in_scene() -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


## From its space to the scene's.
func space() -> Transform3D:
	return node.global_transform * (Transform3D.IDENTITY if id == RuleSource.GROUND else Triangles.unscaling(node))


## Null if its node is gone.
func get_pieces() -> Pieces:
	if is_instance_valid(pieces) or not is_instance_valid(node):
		return pieces if is_instance_valid(pieces) else null
	pieces = Pieces.new()
	if id == RuleSource.GROUND:
		node.add_child(pieces)
		return pieces
	var carrier: Node = node
	while carrier != null and carrier is not PhysicsBody3D:
		carrier = carrier.get_parent()
	pieces.bodies.carrier = carrier
	pieces.bodies.moves = true
	pieces.transform = Triangles.unscaling(node)
	node.add_child(pieces, false, Node.INTERNAL_MODE_BACK)
	return pieces


func free_pieces() -> void:
	if is_instance_valid(pieces):
		# This may be called from inside one of their own scene instances.
		pieces.visible = false
		pieces.queue_free()
	pieces = null
