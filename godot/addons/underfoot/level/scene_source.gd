@tool
extends RefCounted
## One node that a world's navigation heeds, with what tells cheaply whether it has changed.

## Rounding under a floating origin moves a node by less than this.
const _SLACK_M: float = 0.005
## After so many steps with no rest between, it counts as one that keeps moving.
const _RESTLESS_STEPS: int = 10

## The native world's name for it.
var key: int
var node: Node3D
## The id of the world's surface whose pieces it stands for, or "".
var surface: String = ""
## The island that moves and carries it, or null.
var island: Node3D
## It is a door, which counts where it stands when it is shut.
var is_gate: bool = false
## The native world has solids for it.
var has_solids: bool = false
## It has to be read again, whether or not it has moved.
var is_stale: bool = true
## Where its parent was when it was last read, in its space.
var parent_place: Transform3D
## How the pieces counted then, if it stands for any.
var pieces_as: Array = []

var _read_place: Transform3D
var _last_place: Transform3D
## Since it last rested, and the physics frame and the drawn frame of the latest.
var _steps: int = 0
var _stepped_in: Vector2i
var _makings: Array = []


func _init(source_key: int, source_node: Node3D) -> void:
	key = source_key
	node = source_node
	if node is UnderfootVoxels:
		(node as UnderfootVoxels).settled.connect(touch)
	elif node is UnderfootScatter and key > 0:
		(node as UnderfootScatter).placed.connect(touch.unbind(1))
		(node as UnderfootScatter).removed.connect(touch.unbind(1))


## Whether a node of its kind can be part of a level.
static func suits(candidate: Node) -> bool:
	if candidate is PhysicsBody3D:
		return candidate is StaticBody3D or candidate is RigidBody3D
	return candidate is Area3D or candidate is CSGShape3D or candidate is GridMap or candidate is UnderfootLink or candidate is UnderfootVoxels or candidate is UnderfootMap or candidate is UnderfootScatter


func touch() -> void:
	is_stale = true


## [param place] is where it is in its space.
func note_read(place: Transform3D) -> void:
	is_stale = false
	parent_place = place * node.transform.affine_inverse()
	_read_place = place
	_last_place = place
	_makings = _read_makings()


## Returns whether it is elsewhere than when it was read.
func follow(place: Transform3D) -> bool:
	if place == _last_place and _steps == 0:
		return false
	var frames: Vector2i = Vector2i(Engine.get_physics_frames(), Engine.get_process_frames())
	if place != _last_place:
		_last_place = place
		_steps += 1
		_stepped_in = frames
	elif frames.x > _stepped_in.x + 1 and frames.y > _stepped_in.y + 1:
		_steps = 0
	return not _is_near(place, _read_place)


func keeps_moving() -> bool:
	return _steps > _RESTLESS_STEPS


## Looks at all but where it is.
func check_makings() -> void:
	is_stale = is_stale or _read_makings() != _makings


func _is_near(place: Transform3D, other: Transform3D) -> bool:
	return place.origin.distance_to(other.origin) < _SLACK_M and place.basis.is_equal_approx(other.basis)


func _read_makings() -> Array:
	if key < 0:
		return []
	var makings: Array = [node.get(&"collision_layer"), node.get_groups(), node.get_meta(&"nav_role", ""), node.name, node.process_mode]
	if node is UnderfootLink:
		makings.append_array([node.kind, node.end, node.two_way, node.velocity])
	elif node is CSGShape3D:
		makings.append_array([node.use_collision, node.get_meshes() if node.is_root_shape() else null])
	elif node is GridMap:
		makings.append((node as GridMap).get(&"data").hash())
	elif node is UnderfootMap:
		makings.append(node.get_child(0, true).get_instance_id() if node.get_child_count(true) > 0 else 0)
	elif node is Area3D:
		for id: int in node.get_shape_owners() if has_solids else PackedInt32Array():
			_add_shapes(id, makings)
	elif node is PhysicsBody3D and node is not UnderfootTerrain:
		makings.append_array([PhysicsServer3D.body_get_space(node.get_rid()), node.get(&"freeze")])
		for id: int in node.get_shape_owners() if node is not RigidBody3D or node.freeze else PackedInt32Array():
			_add_shapes(id, makings)
	elif node is GeometryInstance3D:
		makings.append(node.is_visible_in_tree())
	return makings


func _add_shapes(id: int, makings: Array) -> void:
	var body: CollisionObject3D = node
	makings.append_array([body.is_shape_owner_disabled(id), body.shape_owner_get_transform(id)])
	for index: int in body.shape_owner_get_shape_count(id):
		var shape: Shape3D = body.shape_owner_get_shape(id, index)
		makings.append(shape.get_instance_id())
		if not shape.changed.is_connected(touch):
			shape.changed.connect(touch)
