extends "case.gd"
## What streaming costs the main thread, for a viewer at 20 m/s and 60 frames a second.
##
## Each frame is timed whole: scripts, the physics step and the (headless) renderer's bookkeeping. The main thread
## sleeps for the rest of the frame, so the worker keeps pace and the caches go cold, as they would in a game.

const STEP_M = 20.0 / 60.0

var _callable_usec = 0


func _resident_mb():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(status.get_line().split(" ")[1]) * 4096 / 1e6


## The mean and the 99th percentile, in milliseconds, less the time in the game's own callable.
func _fly(scatter, metres, sleep_usec):
	var costs = []
	for frame in int(metres / STEP_M):
		scatter.viewer.position += Vector3(0.8, 0, 0.6) * STEP_M
		OS.delay_usec(sleep_usec)
		_callable_usec = 0
		var start = Time.get_ticks_usec()
		await get_tree().process_frame
		costs.append((Time.get_ticks_usec() - start - _callable_usec) / 1000.0)
	costs.sort()
	return Vector2(costs.reduce(func(sum, cost): return sum + cost) / costs.size(), costs[costs.size() * 99 / 100])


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
	scatter.set_process(false)
	var empty = await _fly(scatter, 200, 16000)
	print("an empty frame:      mean %.3f ms, 99th percentile %.3f ms" % [empty.x, empty.y])
	scatter.set_process(true)
	for ground in ["the world's ground", "a height callable"]:
		if "callable" in ground:
			scatter.height_source = _heights
		await settle(scatter)
		var added = await _fly(scatter, 500, 16000) - Vector2.ONE * empty.x
		print("%-20s mean %.3f ms, 99th percentile %.3f ms over an empty frame's mean" % [ground + ":", added.x, added.y])
		check(drawn(scatter).size() > 5000, "the stream keeps up")


func test_memory():
	var scatter = add_scatter(_dense_world())
	await settle(scatter)
	for leg in 10:
		await _fly(scatter, 2000, 300)
		if leg in [0, 4, 9]:
			print("after %2d km: %.1f MB resident, %d nodes" % [leg * 2 + 2, _resident_mb(), get_tree().get_node_count()])
	check(scatter.viewer.position.length() > 19900)
