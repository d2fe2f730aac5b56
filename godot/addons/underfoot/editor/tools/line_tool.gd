@tool
extends "tool.gd"
## Makes a road, a river, a row or an area from the points that are clicked. The whole is one step of undo.

var _name: String
var _make: Callable
var _points: PackedVector3Array = []


## [param make] gives a new node of its kind.
func _init(node_name: String, make: Callable) -> void:
	_name = node_name
	_make = make
	uses_pieces = node_name == "Row"
	option_keys = ["spacing_m"] if uses_pieces else []
	hint = "Click each point. Enter or a double click ends it, Backspace takes a point back, and Esc drops it."
	if node_name == "Trail":
		hint = "Click its two ends."


func press(hit: Dictionary, event: InputEventMouseButton) -> void:
	if not event.double_click:
		_points.append(hit["at"])
	bench.show_line(_points, _points)
	if event.double_click or _name == "Trail" and _points.size() == 2:
		_finish()


func move(hit: Dictionary, _event: InputEventMouseMotion) -> void:
	var line: PackedVector3Array = _points + PackedVector3Array([hit["at"]] if not hit.is_empty() else [])
	bench.show_line(line, line)


func take_key(key: Key) -> bool:
	if _points.is_empty() or key not in [KEY_ENTER, KEY_KP_ENTER, KEY_BACKSPACE, KEY_ESCAPE]:
		return false
	if key == KEY_BACKSPACE or key == KEY_ESCAPE:
		_points.resize(_points.size() - 1 if key == KEY_BACKSPACE else 0)
	else:
		_finish()
	bench.show_line(_points, _points)
	return true


func stop() -> void:
	_points = []


func _finish() -> void:
	var path: Path3D = _make.call()
	var is_area: bool = path is UnderfootAreaLayer
	if _points.size() < (3 if is_area else 2):
		bench.complain("%s needs at least %d points." % [_name, 3 if is_area else 2])
		path.free()
		return
	var points: PackedVector3Array = bench.holder.global_transform.affine_inverse() * _points
	path.name = _name
	for point: Vector3 in points:
		path.position += point / points.size()
	path.curve = Curve3D.new()
	for index: int in points.size():
		var before: Vector3 = points[index - 1 if is_area else maxi(index - 1, 0)]
		var after: Vector3 = points[(index + 1) % points.size() if is_area else mini(index + 1, points.size() - 1)]
		var way: Vector3 = (after - before).normalized() / 3.0 if _name in ["Road", "River", "Lake", "Clearing"] else Vector3.ZERO
		path.curve.add_point(points[index] - path.position, -way * points[index].distance_to(before), way * points[index].distance_to(after))
	path.curve.closed = is_area
	if path is UnderfootRow:
		(path as UnderfootRow).pieces = pieces
		(path as UnderfootRow).spacing_m = bench.options.number("spacing_m")
	if _name in ["Road", "Trail"]:
		(path as UnderfootPathLayer).biome = "gravel" if _name == "Road" else "dirt"
	if _name == "Clearing":
		(path as UnderfootFlatten).clears = true
	_points = []
	bench.begin_adding("Add " + _name, path, bench.holder)
	bench.undo.commit_action()
	finished.emit(path)
