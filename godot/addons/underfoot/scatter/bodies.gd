@tool
extends Node3D
## Holds a stream's solids: a StaticBody3D for each cell and class, with a shape owner for each placement.

var _native: UnderfootNativeScatter
var _bodies: Dictionary[int, StaticBody3D] = {}
## By piece. Every placement of a piece shares its shapes.
var _shapes: Dictionary[int, Array] = {}


func _init(native: UnderfootNativeScatter) -> void:
	name = "Bodies"
	_native = native


func apply(change: Dictionary) -> void:
	var id: int = change["id"]
	if _bodies.has(id):
		_bodies[id].free()
		_bodies.erase(id)
	var pieces: Array = change["pieces"]
	if pieces.is_empty():
		return
	var transforms: Array = change["transforms"]
	var body: StaticBody3D = StaticBody3D.new()
	body.position = change["origin"]
	for index: int in pieces.size():
		var shape_owner: int = body.create_shape_owner(body)
		body.shape_owner_set_transform(shape_owner, transforms[index])
		for shape: Shape3D in _shapes_of(pieces[index]):
			body.shape_owner_add_shape(shape_owner, shape)
	# Only now, or the physics engine would rebuild the body for each shape.
	add_child(body)
	_bodies[id] = body


func _shapes_of(piece: int) -> Array:
	if not _shapes.has(piece):
		_shapes[piece] = []
		for points: PackedVector3Array in _native.piece_solids(piece)["hulls"]:
			var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
			shape.points = points
			_shapes[piece].append(shape)
	return _shapes[piece]
