extends "case.gd"
## For benchmarks of a large world as a game runs it.
##
## Frames come 60 times a second of real time. A frame's cost is all that the main thread does in it, with the physics step
## and the (headless) renderer's bookkeeping.

const FRAME_USEC = 16_667
const SIDE_M = 8192
const START = Vector3(4096, 0, 4096)

var _costs = []
var _frame_began = 0


func _status_mb(key):
	var status = FileAccess.open("/proc/self/status", FileAccess.READ)
	var line = status.get_line()
	while not line.begins_with(key):
		line = status.get_line()
	return line.to_int() * 1024 / 1e6


# Of the main thread alone, which wall time overstates while workers have every core.
func _cpu_usec():
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_int() / 1000.0


func _process_cpu_s():
	var fields = FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().split(" ")
	return (int(fields[13]) + int(fields[14])) / 100.0


## [param work] counts as part of the frame.
func _frame(work = Callable()):
	OS.delay_usec(maxi(_frame_began + FRAME_USEC - Time.get_ticks_usec(), 1))
	var cpu = _cpu_usec()
	_frame_began = Time.get_ticks_usec()
	if work.is_valid():
		work.call()
	await get_tree().process_frame
	var wall = Time.get_ticks_usec() - _frame_began
	# The kernel brings a thread's time up to date when it sleeps.
	OS.delay_usec(1)
	_costs.append([wall / 1000.0, (_cpu_usec() - cpu) / 1000.0])


func _until(condition):
	var start = Time.get_ticks_usec()
	while not condition.call():
		await _frame()
	return (Time.get_ticks_usec() - start) / 1e6


func _report(title):
	var wall = _costs.map(func(cost): return cost[0])
	wall.sort()
	print("  %s: %d frames, median %.2f ms, 99th percentile %.2f ms, worst %.2f ms; worst CPU time %.2f ms" % [
			title, wall.size(), wall[wall.size() / 2], wall[wall.size() * 99 / 100], wall[-1], _costs.map(func(cost): return cost[1]).max()])
	_costs = []


## The example of terrain, with its water, woods and plants.
func _file(side_m = SIDE_M):
	var file = JSON.parse_string(RegEx.create_from_string(r"(?m)^\s*//.*$").sub(FileAccess.get_file_as_string(in_project("examples/terrain/world.json")), "", true))
	file.ground.size_m = side_m
	file.scatter.kit = in_project("examples/terrain").path_join(file.scatter.kit)
	for biome in file.biomes:
		var listed = biome.get("spawners", [])
		biome.spawners = (listed if listed is Array else [listed]).map(func(each): return in_project("examples/terrain").path_join(each) if each is String else each)
	return file


func _new_world(file, at = START):
	var world = UnderfootWorld.new()
	world.world_file = write("world.json", file)
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	world.viewers[0].position = at
	return world


func _open(world):
	await _frame(add.bind(world))
	var is_solid = [false]
	var wait = func():
		await world.wait_for_solids(world.viewers[0].position)
		is_solid[0] = true
	wait.call()
	return await _until(func(): return is_solid[0])


func _stand_viewer(world, at):
	world.viewers[0].position = Vector3(at.x, maxf(world.get_terrain().get_ground_at(Vector2(at.x, at.z)).height_m, 0) + 20, at.z)
