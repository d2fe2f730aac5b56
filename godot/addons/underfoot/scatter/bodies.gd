@tool
extends Node3D
## Holds a surface's solids: a body for each cell and class, with a shape owner for each placement.

const PieceModels := preload("piece_models.gd")

## On each body: a Callable that gives the placement of a shape owner.
const _PLACEMENT_OF: StringName = &"underfoot_placement_of"

## The surface's own body, if it has one. Its pieces must not push it.
var carrier: PhysicsBody3D
## Whether the surface is one that moves whatever stands on it.
var moves: bool = false

var _bodies: Dictionary[int, StaticBody3D] = {}
## Each as its body and its shape owner.
var _disabled: Array[Array] = []


func _init() -> void:
	name = "Bodies"


## The placement that a shape of [param collider] belongs to, or an empty Dictionary.
static func placement_of(collider: Object, shape: int) -> Dictionary:
	if collider is not StaticBody3D or not collider.has_meta(_PLACEMENT_OF):
		return {}
	var body: StaticBody3D = collider
	var look_up: Callable = body.get_meta(_PLACEMENT_OF)
	if shape < 0 or shape >= PhysicsServer3D.body_get_shape_count(body.get_rid()) or not look_up.is_valid():
		return {}
	return look_up.call(body.shape_find_owner(shape))


## [param physics] is empty, or has the class's collision layer, mask and material.
func apply(change: Dictionary, models: PieceModels, physics: Array, look_up: Callable) -> void:
	remove(change["id"])
	var pieces: Array = change["pieces"]
	var transforms: Array = change["transforms"]
	var body: StaticBody3D = _make_body(physics)
	body.position = change["origin"]
	body.set_meta(_PLACEMENT_OF, look_up)
	for index: int in pieces.size():
		var shape_owner: int = body.create_shape_owner(body)
		body.shape_owner_set_transform(shape_owner, transforms[index])
		for shape: Shape3D in models.shapes_of(pieces[index]):
			body.shape_owner_add_shape(shape_owner, shape)
	# Only now, or the physics engine would rebuild the body for each shape.
	add_child(body)
	_bodies[change["id"]] = body


func remove(id: int) -> void:
	if _bodies.has(id):
		_bodies[id].free()
		_bodies.erase(id)


func disable(id: int, shape_owner: int) -> void:
	# Shapes cannot change while the physics engine reports contacts.
	_bodies[id].shape_owner_set_disabled.call_deferred(shape_owner, true)
	_disabled.append([_bodies[id], shape_owner])


## Turns on again the shapes that were turned off, in bodies that have not been replaced since.
func enable_kept() -> void:
	for shape: Array in _disabled:
		if is_instance_valid(shape[0]):
			(shape[0] as StaticBody3D).shape_owner_set_disabled.call_deferred(shape[1], false)
	_disabled = []


func _make_body(physics: Array) -> StaticBody3D:
	var body: StaticBody3D = AnimatableBody3D.new() if moves else StaticBody3D.new()
	if moves:
		(body as AnimatableBody3D).sync_to_physics = false
	if is_instance_valid(carrier):
		body.add_collision_exception_with(carrier)
	if not physics.is_empty():
		body.collision_layer = physics[0]
		body.collision_mask = physics[1]
		body.physics_material_override = physics[2]
	return body
