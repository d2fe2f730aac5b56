extends "case.gd"
## What streaming costs the main thread, for a viewer at 20 m/s and 60 frames a second.
##
## Each frame is timed whole: scripts, the physics step and the (headless) renderer's bookkeeping. The viewer
## then sleeps, so that the worker keeps pace as it would in a game. Nothing is subtracted for the empty frame.

const STEP_M = 20.0 / 60.0


func _resident_mb():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(status.get_line().split(" ")[1]) * 4096 / 1e6


func _fly(scatter, metres, sleep_usec):
	var costs = PackedFloat32Array()
	for frame in int(metres / STEP_M):
		scatter.viewer.position += Vector3(0.8, 0, 0.6) * STEP_M
		OS.delay_usec(sleep_usec)
		var start = Time.get_ticks_usec()
		await get_tree().process_frame
		costs.append((Time.get_ticks_usec() - start) / 1000.0)
	costs.sort()
	return costs


func _report(title, costs):
	var mean = Array(costs).reduce(func(sum, cost): return sum + cost) / costs.size()
	print("%-28s mean %.3f ms, 99th percentile %.3f ms, worst %.2f ms" % [title, mean, costs[costs.size() * 99 / 100], costs[-1]])
	check(costs.size() > 1000)


func _dense_world():
	var classes = {"rock": {"chance": 0.5}, "tree": {"chance": 0.5}, "clutter": {"chance": 1}, "landform": {"chance": 0.14}}
	return write_world({"scatter": {"classes": classes}})


func test_frame_cost():
	var scatter = add_scatter(_dense_world())
	scatter.enabled = false
	_report("nothing (the engine alone):", await _fly(scatter, 400, 16000))
	scatter.enabled = true
	await settle(scatter)
	print("in range: %d instances" % drawn(scatter).size())
	_report("every site filled:", await _fly(scatter, 1200, 16000))


func test_memory():
	var scatter = add_scatter(_dense_world())
	await settle(scatter)
	for leg in 10:
		await _fly(scatter, 2000, 300)
		if leg in [0, 4, 9]:
			print("after %2d km: %.1f MB resident, %d nodes" % [leg * 2 + 2, _resident_mb(), get_tree().get_node_count()])
	check(scatter.viewer.position.length() > 19900)
