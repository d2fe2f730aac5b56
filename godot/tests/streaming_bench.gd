extends "case.gd"
## What streaming costs the main thread, for a viewer at 20 m/s and 60 frames a second.
##
## A whole frame also has the physics step and the (headless) renderer's bookkeeping. The main thread
## sleeps for the rest of the frame, so the worker keeps pace and the caches go cold, as they would in a game.

const STEP_M = 20.0 / 60.0

var _callable_usec = 0


func _resident_mb():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(status.get_line().split(" ")[1]) * 4096 / 1e6


## Each frame's milliseconds, less the game's own callable: in the node, and in the whole frame.
func _fly(scatter, metres, sleep_usec, is_running = true):
	var costs = {"node": [], "frame": []}
	scatter.set_process(false)
	for frame in int(metres / STEP_M):
		scatter.viewer.position += Vector3(0.8, 0, 0.6) * STEP_M
		OS.delay_usec(sleep_usec)
		_callable_usec = 0
		var start = Time.get_ticks_usec()
		await get_tree().process_frame
		var called = Time.get_ticks_usec()
		if is_running:
			scatter._process(1.0 / 60.0)
		var end = Time.get_ticks_usec() - _callable_usec
		costs.node.append((end - called) / 1000.0)
		costs.frame.append((end - start) / 1000.0)
	scatter.set_process(true)
	return costs


func _summary(costs):
	costs.sort()
	return "mean %.3f ms, 99th percentile %.3f ms" % [costs.reduce(func(sum, cost): return sum + cost) / costs.size(), costs[costs.size() * 99 / 100]]


func _heights(points):
	var start = Time.get_ticks_usec()
	var heights = PackedFloat32Array()
	for point in points:
		heights.append(5.0 * sin(point.x / 40.0) * cos(point.y / 50.0))
	_callable_usec += Time.get_ticks_usec() - start
	return heights


func _dense_world():
	var classes = {"rock": {"chance": 0.5}, "tree": {"chance": 0.5}, "clutter": {"chance": 1}, "landform": {"chance": 0.14}}
	return write_world({"scatter": {"classes": classes}})


func test_frame_cost():
	var scatter = add_scatter(_dense_world())
	print("an empty frame: ", _summary((await _fly(scatter, 100, 16000, false)).frame))
	for ground in ["the world's ground", "a height callable"]:
		if "callable" in ground:
			scatter.height_source = _heights
		await settle(scatter)
		var costs = await _fly(scatter, 400, 16000)
		print("%s: the node %s; the whole frame %s" % [ground, _summary(costs.node), _summary(costs.frame)])
		check(drawn(scatter).size() > 5000, "the stream keeps up")


func test_frame_cost_of_plants():
	write("a.spawners", "entitySpawner { entityPattern = ^(fern|grass) density = 2.8 clusterCount = 4,5 clusterRadius = 3,4 }")
	var scatter = add_scatter(write_world({"biomes": [{"name": "meadow", "spawners": "a.spawners"}], "scatter": {"classes": NO_CHANCES}}))
	add(UnderfootWind.new()).player = scatter.viewer
	await settle(scatter)
	var costs = await _fly(scatter, 400, 16000)
	var count = 0
	for node in scatter.find_children("*", "MultiMeshInstance3D", true, false):
		count += node.multimesh.instance_count
	print("%d pieces, %.0f MB: the node %s; the whole frame %s" % [count, _resident_mb(), _summary(costs.node), _summary(costs.frame)])
	var ahead = scatter.viewer.position + Vector3(0.8, 0, 0.6) * 57
	var wanted = scatter.placements_in(Rect2(ahead.x, ahead.z, 0, 0).grow(8)).filter(func(each): return each.has("spawner") and each.at.distance_to(scatter.viewer.position) < 57)
	var there = drawn(scatter).filter(func(each): return each.transform.origin.distance_to(ahead) < 12)
	check(wanted.size() > 100 and wanted.all(func(plant): return there.any(func(each): return each.transform.origin.distance_to(plant.at) < 0.01)), "the stream keeps up")


func test_memory():
	var scatter = add_scatter(_dense_world())
	await settle(scatter)
	for leg in 10:
		await _fly(scatter, 2000, 300)
		if leg in [0, 4, 9]:
			print("after %2d km: %.1f MB resident, %d nodes" % [leg * 2 + 2, _resident_mb(), get_tree().get_node_count()])
	check(scatter.viewer.position.length() > 19900)
