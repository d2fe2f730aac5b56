@tool
extends Node3D
## Holds a stream's solids: a body for each cell and class, with a shape owner for each placement.

const _PLACEMENTS: StringName = &"underfoot_placements"

## By name in lower case.
var classes: Dictionary[String, UnderfootClass] = {}
## The surface's own body, if it has one. Its pieces must not push it.
var carrier: PhysicsBody3D
## Whether the surface is one that moves whatever stands on it.
var moves: bool = false

var _native: UnderfootNativeScatter
var _bodies: Dictionary[int, StaticBody3D] = {}
## Each as its body, its owner and the time.
var _disabled: Array[Array] = []
## By piece. Every placement of a piece shares its shapes.
var _shapes: Dictionary[int, Array] = {}


func _init(native: UnderfootNativeScatter) -> void:
	name = "Bodies"
	_native = native


## The placement that a shape of [param collider] belongs to, or an empty Dictionary.
static func placement_of(collider: Object, shape: int) -> Dictionary:
	if collider is not StaticBody3D or not collider.has_meta(_PLACEMENTS):
		return {}
	var body: StaticBody3D = collider
	if shape < 0 or shape >= PhysicsServer3D.body_get_shape_count(body.get_rid()):
		return {}
	return body.get_meta(_PLACEMENTS)[body.shape_find_owner(shape)]


## Returns the placements that it no longer holds, for the caller to free when it suits.
func apply(change: Dictionary) -> Array:
	var id: int = change["id"]
	var replaced: Array = []
	if _bodies.has(id):
		replaced = _bodies[id].get_meta(_PLACEMENTS)
		_bodies[id].free()
		_bodies.erase(id)
	var pieces: Array = change["pieces"]
	if pieces.is_empty():
		return replaced
	var transforms: Array = change["transforms"]
	var body: StaticBody3D = _make_body(classes.get(change["class"]))
	body.position = change["origin"]
	body.set_meta(_PLACEMENTS, change["placements"])
	for index: int in pieces.size():
		var shape_owner: int = body.create_shape_owner(body)
		body.shape_owner_set_transform(shape_owner, transforms[index])
		for shape: Shape3D in _shapes_of(pieces[index]):
			body.shape_owner_add_shape(shape_owner, shape)
	# Only now, or the physics engine would rebuild the body for each shape.
	add_child(body)
	_bodies[id] = body
	return replaced


## Turns a removed placement's shapes off now, some frames before the stream takes them away.
func disable(placement: Dictionary) -> void:
	for body: StaticBody3D in _bodies.values():
		var index: int = (body.get_meta(_PLACEMENTS) as Array).find(placement)
		if index >= 0:
			# Shapes cannot change while the physics engine reports contacts.
			body.shape_owner_set_disabled.call_deferred(index, true)
			_disabled.append([body, index, Time.get_ticks_usec()])


## Turns on again the shapes that were turned off before [param usec] and that the stream has since
## kept: their pieces came back before it looked.
func enable_kept(usec: int) -> void:
	while not _disabled.is_empty() and _disabled[0][2] <= usec:
		var shape: Array = _disabled.pop_front()
		if is_instance_valid(shape[0]):
			(shape[0] as StaticBody3D).shape_owner_set_disabled.call_deferred(shape[1], false)


func _make_body(settings: UnderfootClass) -> StaticBody3D:
	var body: StaticBody3D = AnimatableBody3D.new() if moves else StaticBody3D.new()
	if moves:
		(body as AnimatableBody3D).sync_to_physics = false
	if is_instance_valid(carrier):
		body.add_collision_exception_with(carrier)
	if settings != null:
		body.collision_layer = settings.collision_layer
		body.collision_mask = settings.collision_mask
		body.physics_material_override = settings.physics_material
	return body


func _shapes_of(piece: int) -> Array:
	if not _shapes.has(piece):
		_shapes[piece] = []
		for points: PackedVector3Array in _native.piece_solids(piece)["result"]:
			var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
			shape.points = points
			_shapes[piece].append(shape)
	return _shapes[piece]
