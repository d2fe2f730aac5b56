extends "live_case.gd"
## Brushes, drags and craters on a world of 4 km with 200 layers, by the calls that the editor's tools make.

const MIDDLE = Vector3(2048, 0, 2048)
const BRUSH = {"tool": 0, "size_m": 16, "strength": 0.5, "falloff": 0.7, "picture": "", "yaw_deg": 0, "from": Vector3.ZERO, "to": Vector3.ZERO, "target": "", "density": 1}

var _world
var _sculpt
var _road


func _along(path, points):
	path.curve = Curve3D.new()
	for index in points.size():
		var way = (points[mini(index + 1, points.size() - 1)] - points[maxi(index - 1, 0)]) / 6
		path.curve.add_point(points[index], -way, way)
	return add(path, _world)


func _dry_point(random, near, within_m):
	while true:
		var point = near + Vector3(random.randf_range(-1, 1), 0, random.randf_range(-1, 1)) * within_m
		var ground = _world.get_terrain().get_ground_at(Vector2(point.x, point.z))
		if ground.height_m > 2 and ground.water_distance_m > 10:
			return point


func _add_layers():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var places = range(198).map(func(_index): return _dry_point(random, MIDDLE, 1500))
	var trail_ends = places.slice(190).map(func(place): return _dry_point(random, place, 200))
	_sculpt = add(UnderfootSculpt.new(), _world)
	for index in 198:
		var at = places[index]
		var ring = range(6).map(func(corner): return at + Vector3.RIGHT.rotated(Vector3.UP, corner) * 25)
		var line = range(5).map(func(point): return at + Vector3(70 * point - 140, 0, random.randf_range(-50, 50)).rotated(Vector3.UP, index))
		if index < 80:
			add(UnderfootStamp.new(), _world).position = at
		elif index < 140:
			_along(UnderfootLake.new() if index < 100 else UnderfootFlatten.new(), ring).fixes_level = false
		elif index < 190:
			_along(UnderfootRiver.new() if index < 150 else UnderfootRoad.new(), line).biome = "gravel"
		else:
			_along(UnderfootTrail.new(), [at, trail_ends[index - 190]])
	_road = _along(UnderfootRoad.new(), range(6).map(func(point): return MIDDLE + Vector3(97 * point - 200, 0, 30 + 25 * (point % 2))))
	_road.biome = "gravel"


## Runs [param change], and returns its milliseconds and the frames until the ground's meshes have been replaced.
func _until_seen(change):
	var shown = _world.get_terrain().get_built_nodes()[0].get_children().filter(func(chunk): return chunk.visible)
	var ms = [0]
	var timed = func():
		var start = Time.get_ticks_usec()
		change.call()
		ms[0] = (Time.get_ticks_usec() - start) / 1000.0
	await _frame(timed)
	var frames = 0
	while shown.all(func(chunk): return is_instance_valid(chunk) and chunk.visible):
		await _frame()
		frames += 1
	return [ms[0], frames]


## The milliseconds until the last tile of each kind was made.
func _until_followed():
	var start = Time.get_ticks_usec()
	var counts = _world.get_tile_counts()
	var times = {}
	for kind in counts:
		times[kind] = 0
	while not _world.is_settled():
		await _frame()
		for kind in counts:
			if _world.get_tile_counts()[kind] != counts[kind]:
				times[kind] = (Time.get_ticks_usec() - start) / 1000.0
		counts = _world.get_tile_counts()
	return times


func _spread(values):
	values.sort()
	return "median %.1f, worst %.1f" % [values[values.size() / 2], values[-1]]


func _brush():
	var shaping = _world.get_shaping()
	var strokes = UnderfootNativeStrokes.new()
	shaping.live.native.begin_strokes(strokes)
	_sculpt.open_strokes(strokes)
	await _until(_world.is_settled)
	_costs = []
	var dabs = []
	var waits = []
	for stroke in 8:
		var next = UnderfootNativeStrokes.new()
		next.copy(strokes)
		strokes = next
		for step in 20:
			var at = MIDDLE + Vector3(2.4 * step - 24, 0, 7 * stroke - 20)
			dabs.append(await _until_seen(func(): check_equal(shaping.dab(_sculpt.name, strokes, BRUSH, [at]), "")))
		_sculpt.set_strokes(strokes)
		shaping.live.put_off_loading(0)
		waits.append(await _until_followed())
	print("a dab: %s ms, and seen after %s frames" % [_spread(dabs.map(func(dab): return dab[0])), _spread(dabs.map(func(dab): return dab[1]))])
	for kind in waits[0]:
		print("  after a stroke, %s have followed in %s ms" % [kind, _spread(waits.map(func(wait): return wait[kind]))])
	_report("brushing")


func _drag():
	var shaping = _world.get_shaping()
	var start = Time.get_ticks_usec()
	var steps = []
	for step in 45:
		steps.append(await _until_seen(func():
			_road.curve.set_point_position(2, _road.curve.get_point_position(2) + Vector3(0, 0, -0.5))
			check(not shaping.live.native.sketch(JSON.stringify(_road.to_layer())).has("error"))
			shaping.live.put_off_loading(1000)
			shaping.live.look()))
	print("dragging a point of a road of %.0f m: %.0f previews a second, each of %s ms" % [
			_road.curve.get_baked_length(), 45e6 / (Time.get_ticks_usec() - start), _spread(steps.map(func(step): return step[0]))])
	shaping.live.put_off_loading(0)
	await _until(_world.is_settled)
	_report("dragging")


func _craters():
	var frames = []
	var calls = []
	for index in 12:
		var at = MIDDLE + Vector3(11 * index - 60, 0, -45)
		at.y = _world.get_terrain().get_ground_at(Vector2(at.x, at.z)).height_m - 2
		var start = Time.get_ticks_usec()
		_world.add_layer({"kind": "stamp", "shape": "crater", "at": at, "size_m": 8, "height_m": 2})
		calls.append((Time.get_ticks_usec() - start) / 1000.0)
		frames.append(0)
		while ray(at + Vector3.UP * 0.05, at + Vector3.DOWN * 0.05).is_empty():
			await _frame()
			frames[-1] += 1
		await _until(_world.is_settled)
	print("a crater: add_layer takes %s ms, and it is felt after %s frames" % [_spread(calls), _spread(frames)])


func _trails():
	var random = RandomNumberGenerator.new()
	random.seed = 2
	var times = []
	while times.size() < 12:
		var ends = [_dry_point(random, MIDDLE, 1500), _dry_point(random, MIDDLE, 1500)]
		if absf(ends[0].distance_to(ends[1]) - 2000) > 100:
			continue
		var start = Time.get_ticks_usec()
		if _world.add_layer({"kind": "trail", "name": "long", "from": Vector2(ends[0].x, ends[0].z), "to": Vector2(ends[1].x, ends[1].z)}) == "":
			times.append((Time.get_ticks_usec() - start) / 1000.0)
		_world.remove_layer("long")
		await _until(_world.is_settled)
	print("a trail whose ends are 2 km apart: %s ms" % _spread(times))


func test_shaping():
	_world = _new_world(_file(4096), MIDDLE)
	await _open(_world)
	_stand_viewer(_world, MIDDLE)
	_add_layers()
	print("200 layers are laid, and all is drawn, in %.1f s" % await _until(_world.is_settled))
	print("  left out: ", _world.get_problems())
	await _brush()
	await _drag()
	await _craters()
	await _trails()
