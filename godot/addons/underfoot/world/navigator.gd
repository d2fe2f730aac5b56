@tool
extends RefCounted
## Answers questions about a live world's navigation, and draws it.

const Live := preload("live.gd")
const LiveWorld := preload("live_world.gd")
const Overlay := preload("../navigation/overlay.gd")
const PathRequest := preload("path_request.gd")

## The world file's agents. There is always one.
var agents: Array[UnderfootAgentProfile] = [UnderfootAgentProfile.new()]
## The node of each island that moves, by its name. Each has navigation of its own.
var islands: Dictionary[String, Node3D] = {}
## The names of the doors that are shut, in lower case.
var shut: PackedStringArray = []

var _live: LiveWorld
var _requests: Array[PathRequest] = []
var _overlays: Array[Overlay] = []
var _drawing_job: UnderfootNativeJob
var _drawn_agent: int = -1
var _is_drawing_stale: bool = false


func _init(live: LiveWorld) -> void:
	_live = live


## Those who hold a profile get its new values.
func read_agents() -> void:
	var next: Array[UnderfootAgentProfile] = []
	for entry: Dictionary in _live.native.agents():
		next.append(agents[index_of(entry["name"])] if index_of(entry["name"]) >= 0 else UnderfootAgentProfile.new())
		for key: String in entry:
			next[-1].set("resource_name" if key == "name" else key, entry[key])
	if not next.is_empty() or agents[0].resource_name != "":
		agents.assign(next if not next.is_empty() else [UnderfootAgentProfile.new()])


## -1 if there is no such agent.
func index_of(agent: Variant) -> int:
	if agent is int:
		return agent if agent >= 0 and agent < agents.size() else -1
	return agents.find_custom(func(profile: UnderfootAgentProfile) -> bool: return profile.resource_name.nocasecmp_to(str(agent)) == 0)


## One frame's work. It draws [param drawn_agent]'s ground, unless that is -1.
func follow(drawn_agent: int) -> void:
	answer_requests()
	var is_building: bool = _live.status & Live.NAVIGATION != 0
	var problem: Dictionary = _live.native.next_change(Live.Output.NAVIGATION) if is_building else {}
	while not problem.is_empty():
		_live.note(problem["message"])
		problem = _live.native.next_change(Live.Output.NAVIGATION)
	_is_drawing_stale = _is_drawing_stale or is_building and drawn_agent >= 0 or drawn_agent != _drawn_agent
	if _drawing_job != null and _drawing_job.is_done():
		_show(_drawing_job.finish())
	if _is_drawing_stale and _drawing_job == null and not (is_building and drawn_agent == _drawn_agent):
		_start_drawing(drawn_agent)


func answer_requests() -> void:
	while not _requests.is_empty() and _requests[0].job.is_done():
		(_requests.pop_front() as PathRequest).answer()


func is_drawn(drawn_agent: int) -> bool:
	return drawn_agent == _drawn_agent and not _is_drawing_stale and _drawing_job == null


func gate_names() -> PackedStringArray:
	return _paths_of("").gate_names()


func ground_point(point: Vector3, agent: Variant, fall_m: float) -> Vector3:
	var highest: Vector3 = Vector3.INF
	for space: String in _spaces():
		var found: Vector3 = _paths_of(space).stand(index_of(agent), point, fall_m)
		if found.is_finite() and not (highest.is_finite() and highest.y > found.y):
			highest = found
	return highest


## What finds the path on any thread. One that starts on a moving island stays on it.
func search(from: Vector3, to: Vector3, agent: Variant, detour_m: float, within_m: float) -> Callable:
	var index: int = index_of(agent)
	if index < 0 or within_m <= 0.0 or _live.error != "" and not _live.has_world:
		return _no_path.bind("there is no such agent" if index < 0 else "there is no navigation")
	var on: String = ""
	for space: String in _spaces().slice(1):
		if _paths_of(space).stand(index, from, agents[index].height_m).is_finite():
			on = space
	var is_far: bool = on == "" and not (_is_near_a_viewer(from, within_m) and _is_near_a_viewer(to, within_m))
	var space_keys: Dictionary = {"space": _node_of(on), "space_transform": _node_of(on).global_transform}
	return _find.bind(_paths_of(on), [index, from, to, detour_m], space_keys, is_far)


## Await it for what [param find] gives on a worker.
func request(find: Callable) -> Signal:
	_requests.append(PathRequest.new(find))
	return _requests[-1].answered


# The world's own has no name, and is the first.
func _spaces() -> Array:
	return [""] + islands.keys().filter(func(space: String) -> bool: return is_instance_valid(islands[space]) and islands[space].is_inside_tree())


func _node_of(space: String) -> Node3D:
	return _live.holder if space == "" else islands[space]


func _paths_of(space: String) -> UnderfootNativePaths:
	var paths: UnderfootNativePaths = UnderfootNativePaths.new()
	if _node_of(space).is_inside_tree():
		_live.native.take_paths(space, _node_of(space).global_transform, shut, paths)
	return paths


func _is_near_a_viewer(point: Vector3, within_m: float) -> bool:
	var place: Transform3D = _live.holder.global_transform
	for viewer: Vector3 in place * _live.viewers.points.slice(0, _live.viewers.seeing_count):
		if (point - viewer).slide(place.basis.y.normalized()).length() <= within_m:
			return true
	return false


static func _find(paths: UnderfootNativePaths, arguments: Array, space_keys: Dictionary, is_far: bool) -> Dictionary:
	var path: Dictionary = paths.find_path.callv(arguments)
	if path.has("error"):
		return _no_path(path["error"])
	if is_far and not path["found"]:
		path["reason"] = "an end is further than navigation_within_m from all viewers"
	return path.merged(space_keys)


static func _no_path(reason: String) -> Dictionary:
	return {"found": false, "points": PackedVector3Array(), "length_m": 0.0, "links": [], "reason": reason}


func _start_drawing(agent: int) -> void:
	_drawn_agent = agent
	_is_drawing_stale = false
	var paths: Dictionary[String, UnderfootNativePaths] = {}
	for space: String in _spaces() if agent >= 0 else []:
		paths[space] = _paths_of(space)
	_drawing_job = UnderfootNativeJob.new()
	_drawing_job.start(_draw.bind(paths, agent), false, 5.0)


static func _draw(paths: Dictionary[String, UnderfootNativePaths], agent: int) -> Dictionary:
	var drawings: Dictionary = {}
	for space: String in paths:
		drawings[space] = paths[space].draw(agent)
	return drawings


func _show(drawings: Dictionary) -> void:
	_drawing_job = null
	for overlay: Variant in _overlays:
		if is_instance_valid(overlay):
			overlay.queue_free()
	_overlays = []
	for space: String in _spaces():
		if drawings.get(space, {}).has("scale"):
			_overlays.append(Overlay.new(drawings[space]))
			_overlays[-1].scale = Vector3.ONE / (drawings[space]["scale"] as Vector3)
			_node_of(space).add_child(_overlays[-1], false, Node.INTERNAL_MODE_BACK)
