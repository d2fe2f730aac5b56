@tool
extends "tool.gd"
## Places one piece with a click, or many with a brush. Either is one step of undo.

const _TRIES_IN_A_DAB: int = 24

var _is_brush: bool
## The surface of the stroke that is under way, and what it has placed.
var _surface: Bench.Surface
var _markers: Array[UnderfootPlacement] = []
var _places: PackedVector3Array = []
var _last_dab: Vector3


func _init(is_brush: bool) -> void:
	_is_brush = is_brush
	uses_pieces = true
	option_keys = ["size_m", "apart_m"] if is_brush else []
	hint = "Drag to strew the chosen pieces wherever there is room." if is_brush else "Click to place the chosen piece."


func press(hit: Dictionary, _event: InputEventMouseButton) -> void:
	_surface = hit["surface"]
	if _is_brush:
		_dab(hit["at"])
	else:
		_add(pieces[randi() % pieces.size()], hit["at"], 0.0, 1.0)
		release()


func move(hit: Dictionary, _event: InputEventMouseMotion) -> void:
	if hit.is_empty():
		return
	if _surface != null and _last_dab.distance_to(hit["at"]) > bench.options.number("size_m") / 4.0:
		_dab(hit["at"])
	bench.show_line(bench.ring(hit["at"], bench.options.number("size_m") if _is_brush else 1.0), _places)


func release() -> void:
	if not _markers.is_empty():
		var node: Node3D = _markers[0] if not _is_brush else Node3D.new()
		if _is_brush:
			node.name = _markers[0].name + "Group"
			node.set_display_folded(true)
			for marker: UnderfootPlacement in _markers:
				node.add_child(marker, true)
		bench.begin_adding("Place " + _markers[0].piece, node, bench.parent_on(_surface))
		bench.undo.commit_action()
	_surface = null
	_markers = []
	_places = []


func _dab(middle: Vector3) -> void:
	_last_dab = middle
	var apart_m: float = bench.options.number("apart_m")
	for attempt: int in _TRIES_IN_A_DAB:
		var out: Vector2 = Vector2.from_angle(randf() * TAU) * sqrt(randf()) * bench.options.number("size_m") / 2.0
		var own: Vector3 = _surface.space().affine_inverse() * middle + Vector3(out.x, 0.0, out.y)
		own.y = bench.scatter.height_at(own, _surface.id)
		var at: Vector3 = _surface.space() * own
		var id: String = pieces[randi() % pieces.size()]
		var yaw: float = randf() * TAU
		var size: float = snappedf(randf_range(0.8, 1.2), 0.01)
		var least_m: float = maxf(apart_m, bench.scatter.get_view().models.pieces[id]["size_m"].x * 2.4)
		var is_dry: bool = bench.world == null or _surface.id != "ground" or bench.world.get_terrain().get_ground_at(Vector2(own.x, own.z))["water_depth_m"] == 0.0
		var has_room: bool = not Array(_places).any(func(other: Vector3) -> bool: return other.distance_to(at) < least_m)
		if at.is_finite() and is_dry and has_room and bench.scatter.can_place(id, own, yaw, size, 0, _surface.id):
			_add(id, at, yaw, size)


func _add(id: String, at: Vector3, yaw: float, size: float) -> void:
	_markers.append(bench.marker_for(id, _surface, _surface.space().affine_inverse() * at, yaw, size))
	_places.append(at)
