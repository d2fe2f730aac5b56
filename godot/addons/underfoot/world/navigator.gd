@tool
extends RefCounted
## Answers questions about a live world's navigation, and draws it.

const FarPaths := preload("far_paths.gd")
const Gates := preload("../navigation/gates.gd")
const LevelReader := preload("../level/level_reader.gd")
const Live := preload("live.gd")
const LiveWorld := preload("live_world.gd")
const Modifiers := preload("../navigation/modifiers.gd")
const Overlay := preload("../navigation/overlay.gd")
const PathRequest := preload("../navigation/path_request.gd")
const Queries := preload("../navigation/queries.gd")
const ServedTiles := preload("served_tiles.gd")

const _REST_TICKS: int = 2

## The world file's agents. There is always one.
var agents: Array[UnderfootAgentProfile] = [UnderfootAgentProfile.new()]
## The node of each island that moves, by its name. Each has navigation of its own.
var islands: Dictionary[String, Node3D] = {}
var gates: Gates = Gates.new()
var modifiers: Modifiers
var served: ServedTiles
## By the index of each agent that they have been asked for.
var far_paths: Dictionary[int, FarPaths] = {}

var _live: LiveWorld
var _requests: Array[PathRequest] = []
## Where each island that moves was last seen and in which physics frame it came there, by its instance id.
var _resting: Dictionary[int, Array] = {}
## Those of them that [member modifiers] has as platforms.
var _docked: Dictionary[int, UnderfootNativePlatform] = {}
var _has_offered_to_serve: bool = false
var _overlays: Array[Overlay] = []
var _drawing_job: UnderfootNativeJob
var _drawn_agent: int = -1
var _is_drawing_stale: bool = false


func _init(live: LiveWorld) -> void:
	_live = live
	modifiers = Modifiers.new(live.holder)
	served = ServedTiles.new(live.holder, gates)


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
func follow(drawn_agent: int, has_navigation: bool) -> void:
	if has_navigation and not Engine.is_editor_hint():
		modifiers.start(_live.holder.get_tree().root, 0xffffffff, agents)
	follow_briefly()
	var is_building: bool = _live.status & Live.NAVIGATION != 0
	var problem: Dictionary = _live.native.next_change(Live.Output.NAVIGATION) if is_building else {}
	while not problem.is_empty():
		_live.note(problem["message"])
		problem = _live.native.next_change(Live.Output.NAVIGATION)
	served.follow(is_building, _paths_of.bind(""))
	_is_drawing_stale = _is_drawing_stale or is_building and drawn_agent >= 0 or drawn_agent != _drawn_agent
	if _drawing_job != null and _drawing_job.is_done():
		_show(_drawing_job.finish())
	if _is_drawing_stale and _drawing_job == null and not (is_building and drawn_agent == _drawn_agent):
		_start_drawing(drawn_agent)


## All that a frame needs in which nothing is built.
func follow_briefly() -> void:
	if modifiers.is_behind:
		modifiers.catch_up()
	for agent: int in far_paths:
		far_paths[agent].follow(_paths_of(agent, ""))
	if not islands.is_empty() or not _resting.is_empty():
		_dock_islands()
	if modifiers.has_seen_agent and not _has_offered_to_serve:
		_has_offered_to_serve = true
		# Regions that overlap spoil a map, so it leaves one to those that are there, or are being built.
		var is_taken: bool = not NavigationServer3D.map_get_regions(_live.holder.get_world_3d().navigation_map).is_empty()
		if not is_taken and _live.holder.get_tree().root.find_children("*", "UnderfootNavigation", true, false).is_empty():
			served.map_of(0)


func is_settled(drawn_agent: int) -> bool:
	return modifiers.catch_up() and drawn_agent == _drawn_agent and not _is_drawing_stale and _drawing_job == null and served.is_settled()


## Their whole names.
func gate_names() -> Array:
	return _paths_of(0, "").gate_names()


func ground_point(point: Vector3, agent: Variant, fall_m: float) -> Vector3:
	var highest: Vector3 = Vector3.INF
	for space: String in _spaces():
		var found: Vector3 = (_paths_of(index_of(agent), space) if space != "" else _with_modifiers(index_of(agent))).stand(point, fall_m)
		if found.is_finite() and not (highest.is_finite() and highest.y > found.y):
			highest = found
	return highest


## What answers a question about [param points]. If all are on one moving island, that is the island's own navigation.
func paths_for(points: PackedVector3Array, agent: Variant) -> UnderfootNativePaths:
	var on: String = _island_under(points, index_of(agent))
	return _paths_of(index_of(agent), on) if on != "" else _with_modifiers(index_of(agent))


## What finds the path on any thread. It takes whether to build the tiles that it lacks.
func search(from: Vector3, to: Vector3, agent: Variant, detour_m: float, has_navigation: bool) -> Callable:
	var index: int = index_of(agent)
	if index < 0 or not has_navigation or _live.error != "" and not _live.has_world:
		return Queries.no_path.bind("there is no such agent" if index < 0 else "there is no navigation").unbind(1)
	var on: String = _island_under([from, to], index)
	var paths: UnderfootNativePaths = _paths_of(index, on) if on != "" else _with_modifiers(index)
	return Queries.find.bind(paths, [from, to, detour_m, _live.holder.get_instance_id() if on == "" else 0, index], modifiers.carriers, Queries.carried_by(_node_of(on)))


## Await it for what [param find] gives on a worker.
func request(find: Callable) -> Signal:
	return PathRequest.start(find, _requests)


# The world's own has no name, and is the first.
func _spaces() -> Array:
	return [""] + islands.keys().filter(func(space: String) -> bool: return is_instance_valid(islands[space]) and islands[space].is_inside_tree())


func _node_of(space: String) -> Node3D:
	return _live.holder if space == "" else islands[space]


func _paths_of(agent: int, space: String) -> UnderfootNativePaths:
	var paths: UnderfootNativePaths = UnderfootNativePaths.new()
	if _node_of(space).is_inside_tree():
		_live.native.take_paths(space, agent, _node_of(space).global_transform, gates.shut, paths)
	return paths


# The one that the first point is on, if the others are too or if it is under way. Otherwise "".
func _island_under(points: PackedVector3Array, agent: int) -> String:
	for space: String in _spaces().slice(1) if agent >= 0 and not islands.is_empty() and not points.is_empty() else []:
		var paths: UnderfootNativePaths = _paths_of(agent, space)
		var is_on: Callable = func(point: Vector3) -> bool: return paths.stand(point, agents[agent].height_m).is_finite()
		if is_on.call(points[0]) and (Array(points).all(is_on) or not _docked.has(islands[space].get_instance_id())):
			return space
	return ""


# An island is too large to be joined to the world afresh in each frame, so it has ways on and off only while it rests.
func _dock_islands() -> void:
	var into_world: Transform3D = LevelReader.without_scale(_live.holder.global_transform).affine_inverse()
	var seen: Dictionary[int, Array] = {}
	for space: String in _spaces().slice(1):
		var key: int = islands[space].get_instance_id()
		var place: Transform3D = into_world * LevelReader.without_scale(islands[space].global_transform)
		var stays: bool = _resting.has(key) and place.is_equal_approx(_resting[key][0])
		seen[key] = _resting[key] if stays else [place, Engine.get_physics_frames()]
		if Engine.get_physics_frames() < seen[key][1] + _REST_TICKS:
			continue
		if not _docked.has(key):
			_docked[key] = UnderfootNativePlatform.new()
		if _docked[key].take_island(_paths_of(0, space)):
			modifiers.native.set_platform(key, _docked[key], place, space)
	for key: int in _docked.keys():
		if not seen.has(key) or Engine.get_physics_frames() < seen[key][1] + _REST_TICKS:
			_docked.erase(key)
			modifiers.native.remove(key)
	_resting = seen


func _with_modifiers(agent: int) -> UnderfootNativePaths:
	var paths: UnderfootNativePaths = _paths_of(agent, "")
	if _live.holder.is_inside_tree():
		modifiers.apply_to(paths, LevelReader.without_scale(_live.holder.global_transform))
	return paths


func _start_drawing(agent: int) -> void:
	_drawn_agent = agent
	_is_drawing_stale = false
	var paths: Dictionary[String, UnderfootNativePaths] = {}
	for space: String in _spaces() if agent >= 0 else []:
		paths[space] = _paths_of(agent, space)
	_drawing_job = UnderfootNativeJob.new()
	_drawing_job.start(_draw.bind(paths), false, 5.0)


static func _draw(paths: Dictionary[String, UnderfootNativePaths]) -> Dictionary:
	var drawings: Dictionary = {}
	for space: String in paths:
		drawings[space] = paths[space].draw()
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
