@tool
extends RefCounted
## Makes a live world's ground solid, with a shape for each tile on the terrain's own body.

const Live := preload("../world/live.gd")
const ServerBodies := preload("../level/server_bodies.gd")

## A body's shapes are placed in single precision, so the body is kept within this distance of the scene's origin.
const _REACH_M: float = 2048.0
const _WAKING_HEIGHT_M: float = 20000.0
const _MOST_WOKEN: int = 1024

var _body: StaticBody3D
var _tiles: Dictionary[int, Tile] = {}
## The tiles in each cell of the grid that begins at `_grid.position`.
var _cells: Dictionary[Vector2i, Array] = {}
var _grid: Rect2
var _whole_tiles: Array[Tile] = []
## Where the physics engine has the body, in the terrain's space.
var _offset: Vector3 = Vector3.ZERO


class Tile:
	extends RefCounted

	var shape_owner: int
	var bounds: Rect2
	var is_whole: bool
	var scale: Vector3 = Vector3.ONE
	## Of its middle.
	var x: float = 0.0
	var z: float = 0.0


func _init(body: StaticBody3D) -> void:
	_body = body


## About what the physics engine spends on the change at its next step, which a frame's budget must count too.
static func later_usec(change: Dictionary) -> int:
	return change["heights"].size() * 2 if change.get("has_extra_row", false) else 200


func apply(change: Dictionary) -> void:
	if _tiles.has(change["id"]) and change["kind"] != Live.Change.REMOVAL:
		_wake_bodies_on(change["bounds"])
	_remove(change["id"])
	if change["kind"] == Live.Change.REMOVAL:
		return
	var tile: Tile = Tile.new()
	tile.bounds = change["bounds"]
	tile.is_whole = not change.has("heights")
	if not tile.is_whole:
		var spacing: Vector2 = tile.bounds.size / float(change["squares"])
		tile.scale = Vector3(spacing.x, spacing.x, spacing.y)
		tile.x = change["x"]
		tile.z = change["z"]
		if not tile.bounds.size.is_equal_approx(_grid.size) or _cells.is_empty():
			_grid = tile.bounds
			_cells = {}
	tile.shape_owner = _body.create_shape_owner(_body)
	_place(tile)
	_body.shape_owner_add_shape(tile.shape_owner, _shape_of(change))
	_tiles[change["id"]] = tile
	if tile.is_whole:
		_whole_tiles.append(tile)
	else:
		_cells.get_or_add(_cell_of(tile.bounds.get_center()), []).append(tile)
	if _tiles.size() == 1:
		_body.update_configuration_warnings()


## Whether the ground at a point of the terrain's space is solid, if it has any there.
func is_solid_at(point: Vector2) -> bool:
	return not _whole_tiles.is_empty() or _cells.has(_cell_of(point))


## How far the ground is above its collision at a point, which is not 0 while that is still of an earlier ground.
## [param height_at] gives the ground's height at a point. NAN in a hole, and where there is no tile or plane.
func lag_at(point: Vector2, height_at: Callable) -> float:
	if not _whole_tiles.is_empty():
		return height_at.call(point) if _body.shape_owner_get_shape(_whole_tiles[0].shape_owner, 0) is WorldBoundaryShape3D else NAN
	if not is_solid_at(point):
		return NAN
	var tile: Tile = _cells[_cell_of(point)][0]
	var field: HeightMapShape3D = _body.shape_owner_get_shape(tile.shape_owner, 0)
	var spacing: Vector2 = Vector2(tile.scale.x, tile.scale.z)
	var at: Vector2 = (point - tile.bounds.position) / spacing
	var first: Vector2i = Vector2i(at).clampi(0, field.map_width - 2)
	var lags: PackedFloat64Array = []
	for step: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		var sample: Vector2i = first + step
		lags.append(height_at.call(tile.bounds.position + Vector2(sample) * spacing) - field.map_data[sample.y * field.map_width + sample.x] * tile.scale.y)
	at -= Vector2(first)
	return lerpf(lerpf(lags[0], lags[1], at.x), lerpf(lags[2], lags[3], at.x), at.y)


## Call it after Godot has told the physics engine where the terrain is.
func follow_transform() -> void:
	var origin: Vector3 = _body.to_local(Vector3.ZERO) * Vector3(1.0, 0.0, 1.0)
	var offset: Vector3 = origin.snappedf(_REACH_M) if origin.distance_to(_offset) > _REACH_M else _offset
	if offset != Vector3.ZERO:
		PhysicsServer3D.body_set_state(_body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, _body.global_transform.translated_local(offset))
	if offset != _offset:
		_offset = offset
		for tile: Tile in _tiles.values():
			_place(tile)


func _place(tile: Tile) -> void:
	_body.shape_owner_set_transform(tile.shape_owner, Transform3D(Basis.from_scale(tile.scale), Vector3(tile.x - _offset.x, 0.0, tile.z - _offset.z)))


# Neither physics engine wakes a body when the ground under it changes.
func _wake_bodies_on(bounds: Rect2) -> void:
	if not _body.is_inside_tree() or not ServerBodies.can_be_read():
		return
	var column: BoxShape3D = BoxShape3D.new()
	column.size = Vector3(bounds.size.x, _WAKING_HEIGHT_M, bounds.size.y) * _body.global_basis.get_scale().abs()
	var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	query.shape = column
	query.exclude = [_body.get_rid()]
	query.transform = _body.global_transform.translated_local(Vector3(bounds.get_center().x, 0.0, bounds.get_center().y)).orthonormalized()
	for hit: Dictionary in _body.get_world_3d().direct_space_state.intersect_shape(query, _MOST_WOKEN):
		if hit["collider"] is RigidBody3D:
			(hit["collider"] as RigidBody3D).sleeping = false


func _remove(id: int) -> void:
	var tile: Tile = _tiles.get(id)
	if tile == null:
		return
	_body.remove_shape_owner(tile.shape_owner)
	_tiles.erase(id)
	_whole_tiles.erase(tile)
	var cell: Vector2i = _cell_of(tile.bounds.get_center())
	if _cells.has(cell):
		_cells[cell].erase(tile)
		if _cells[cell].is_empty():
			_cells.erase(cell)


func _cell_of(point: Vector2) -> Vector2i:
	return Vector2i(((point - _grid.position) / _grid.size).floor()) if _grid.has_area() else Vector2i.MAX


func _shape_of(change: Dictionary) -> Shape3D:
	if change.has("faces"):
		var triangles: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		triangles.backface_collision = true
		triangles.set_faces(change["faces"])
		return triangles
	if not change.has("heights"):
		return WorldBoundaryShape3D.new()
	var field: HeightMapShape3D = HeightMapShape3D.new()
	field.map_width = change["squares"] + 1
	field.map_depth = change["squares"] + (2 if change["has_extra_row"] else 1)
	field.map_data = change["heights"]
	return field
