@tool
@icon("underfoot_world.svg")
class_name UnderfootWorld
extends Node3D
## A whole world file: its ground, water, pieces, islands, voxels and maps, with navigation over all of it.
##
## Everything streams round the [member viewers]. Whatever collides under this node counts for navigation
## too, as do [UnderfootLink]s. Points are in global space, and an [code]agent[/code] is a name or an index into the file's agents.

## The file has been read again. If [param error] is not empty, the earlier world stays.
signal reloaded(error: String)
## Everything round the viewers is drawn and solid and has navigation, at first and after each move or change.
signal settled

const _Files := preload("../common/files.gd")
const _LevelReader := preload("../level/level_reader.gd")
const _Navigator := preload("navigator.gd")
const _PathRequest := preload("path_request.gd")
const _Viewpoint := preload("../common/viewpoint.gd")
const _Watcher := preload("watcher.gd")

@export_file("*.json") var world_file: String = "":
	set(value):
		world_file = value
		if is_node_ready():
			_open()
## With none, it follows the current camera.
@export var viewers: Array[Node3D] = []:
	set(value):
		viewers = value
		_terrain.viewers = value
		_scatter.viewers = value
## Paths are found within this distance of a viewer, and every solid is there. With 0 there is no navigation.
@export_range(0, 500, 1, "suffix:m") var navigation_within_m: float = 48.0:
	set(value):
		navigation_within_m = clampf(value, 0.0, 500.0)
		_scatter.solids_within_m = maxf(navigation_within_m, 48.0)
## Reads the world again when any of its files is saved. Files in an exported game's pack are not watched.
@export var reloads_on_save: bool = true
## Draws the ground and links of [member shown_agent], in the editor too.
@export var show_navigation: bool = false
@export_range(0, 16, 1, "or_greater") var shown_agent: int = 0

## What has been dug and built in the file's volumes, which is saved with the scene.
@export_storage var volume_edits: Dictionary = {}:
	get:
		return _terrain.volume_edits
	set(value):
		_terrain.volume_edits = value

var _terrain: UnderfootTerrain = UnderfootTerrain.new()
var _scatter: UnderfootScatter = UnderfootScatter.new()
var _agents: Array[UnderfootAgentProfile] = []
## The ground's is the first.
var _navigators: Array[_Navigator] = []
var _moving: Array[Node] = []
var _watcher: _Watcher
var _requests: Array[_PathRequest] = []
var _shut: PackedStringArray = []
var _problems: PackedStringArray = []
var _scatter_revision: int = -1
var _was_settled: bool = false


func _init() -> void:
	_terrain.name = "Terrain"
	_scatter.name = "Scatter"
	add_child(_terrain, false, INTERNAL_MODE_FRONT)
	add_child(_scatter, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	_open()
	set_physics_process(ProjectSettings.get_setting_with_override(&"physics/3d/run_on_separate_thread"))


func _physics_process(_delta: float) -> void:
	_follow_viewers()


func _process(_delta: float) -> void:
	if _watcher != null and reloads_on_save:
		_watcher.follow()
	if _scatter._revision() != _scatter_revision:
		_scatter_revision = _scatter._revision()
		_refresh(true)
	if _LevelReader.ServerBodies.can_be_read():
		_follow_viewers()
	while not _requests.is_empty() and _requests[0].job.is_done():
		(_requests.pop_front() as _PathRequest).finish()
	var was_settled: bool = _was_settled
	_was_settled = is_settled()
	if _was_settled and not was_settled:
		settled.emit()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_halt()
		for request: _PathRequest in _requests:
			request.job.finish()
		if _watcher != null:
			_watcher.halt()


func _get_configuration_warnings() -> PackedStringArray:
	return get_problems()


## Reads the files again. Placed and removed pieces are kept, and so are edits to voxels. Returns "", or why the
## earlier world stays.
func reload() -> String:
	var error: String = (_watcher if _watcher != null else _Watcher.new(_Files.find(world_file))).check_now()
	_on_checked(error)
	return error


## What is wrong with the world, its volumes and its maps. Empty if nothing is.
func get_problems() -> PackedStringArray:
	if not _terrain.get_problems().is_empty():
		return _terrain.get_problems()
	var problems: PackedStringArray = _problems + _scatter.get_problems()
	if is_inside_tree() and global_basis.y.normalized().y < 0.9999:
		problems.append("The node is tilted, and its navigation and water with it. Turn it only about Y.")
	for part: Variant in _terrain._placed.values():
		if is_instance_valid(part) and part is UnderfootVoxels and part.get_load_error() != "":
			problems.append(part.get_load_error())
		if not (is_instance_valid(part) and part is UnderfootMap):
			continue
		for problem: String in (part as UnderfootMap).get_problems():
			if problem not in problems:
				problems.append(problem)
	return problems


func get_terrain() -> UnderfootTerrain:
	return _terrain


## For placing and removing pieces, and for saved games.
func get_scatter() -> UnderfootScatter:
	return _scatter


## The [UnderfootIsland], [UnderfootVoxels] or [UnderfootMap] of that name, or null. Each reload makes new ones.
func get_part(part_name: String) -> Node3D:
	return _terrain.get_part(part_name)


## The file's [code]start[/code], or null, and its [code]points[/code] and [code]goals[/code] by name.
func get_marks() -> Dictionary:
	var marks: Dictionary = _terrain._read.get("marks", {"start": null, "points": {}, "goals": {}}).duplicate(true)
	if marks["start"] != null:
		marks["start"] = global_transform * (marks["start"] as Vector3)
	for list: Dictionary in [marks["points"], marks["goals"]]:
		for key: String in list:
			list[key] = global_transform * (list[key] as Vector3)
	return marks


## The file's agents, each with its name as [member Resource.resource_name]. With none there is one: the default player.
func get_agents() -> Array[UnderfootAgentProfile]:
	return _agents


## Null if there is none such.
func get_agent(agent: Variant = 0) -> UnderfootAgentProfile:
	return _agents[_index_of(agent)] if _index_of(agent) >= 0 else null


## Await it before spawning at [param point].
func wait_for_solids(point: Vector3) -> void:
	await _scatter.wait_for_solids(point)
	while is_inside_tree() and not _terrain._are_parts_solid():
		await get_tree().physics_frame


func is_settled() -> bool:
	if not (_scatter.is_settled() and _terrain.is_settled() and _terrain._are_parts_solid()):
		return false
	var points: PackedVector3Array = _viewer_points()
	for navigator: _Navigator in _running():
		if not navigator.is_settled(_seen_by(navigator, points), navigation_within_m):
			return false
	return _scatter._revision() == _scatter_revision


## As [method UnderfootNavigation.find_path], on the navigation that is there now. With a [param detour_m], it gives up
## on a way that is so much longer than the straight line, and if it finds none its points lead as near as they can.
func find_path(from: Vector3, to: Vector3, agent: Variant = 0, detour_m: float = INF) -> Dictionary:
	return _search(from, to, agent, detour_m).call()


## The same on a worker. Await it for the path.
func request_path(from: Vector3, to: Vector3, agent: Variant = 0, detour_m: float = INF) -> Signal:
	_requests.append(_PathRequest.new(_search(from, to, agent, detour_m)))
	return _requests[-1].answered


## Where the agent stands if it is put at [param point] and falls at most [param fall_m], or [constant Vector3.INF].
func get_ground_point(point: Vector3, agent: Variant = 0, fall_m: float = INF) -> Vector3:
	var highest: Vector3 = Vector3.INF
	for navigator: _Navigator in _running():
		var found: Vector3 = _stand(navigator, point, _index_of(agent), fall_m)
		if found.is_finite() and not (highest.is_finite() and highest.y > found.y):
			highest = found
	return highest


## The doors of its maps and of the nodes under it, once the navigation has begun.
func get_gate_names() -> PackedStringArray:
	return PackedStringArray() if _navigators.is_empty() else _navigators[0].gate_names


## Shuts or opens every door of that name, for paths. Nothing is rebuilt.
func set_gate_shut(gate_name: String, is_shut: bool) -> void:
	var names: Array = Array(get_gate_names())
	if _was_settled and not _running().is_empty() and not names.any(func(known: String) -> bool: return known.nocasecmp_to(gate_name) == 0):
		push_warning("UnderfootWorld: there is no door \"%s\"; the doors are %s" % [gate_name, names])
	_shut.erase(gate_name.to_lower())
	if is_shut:
		_shut.append(gate_name.to_lower())


## Call it when the bodies or links under this node have changed. Only the tiles that they touch are rebuilt.
func refresh_navigation() -> void:
	_refresh(false)


## How many tiles of navigation have been built since the world was last read.
func get_tiles_built() -> int:
	return _navigators.reduce(func(sum: int, navigator: _Navigator) -> int: return sum + navigator.tiles_built, 0)


func _open() -> void:
	if _watcher != null:
		_watcher.halt()
		_watcher = null
	var path: String = _Files.find(world_file)
	if path != "" and (OS.has_feature("editor") or not path.begins_with("res://")):
		_watcher = _Watcher.new(path)
		_watcher.checked.connect(_on_checked)
	_load()


func _on_checked(error: String) -> void:
	if error == "":
		_load()
	else:
		_problems = []
		_note(error)
	reloaded.emit(error)


func _load() -> void:
	_halt()
	_problems = []
	_terrain.world_file = world_file
	_scatter.world_file = world_file
	var agents: Array[UnderfootAgentProfile] = []
	for entry: Dictionary in _terrain._read.get("agents", []):
		# Those who hold a profile get its new values.
		var known: UnderfootAgentProfile = get_agent(entry["name"])
		agents.append(known if known != null else UnderfootAgentProfile.new())
		for key: String in entry:
			agents[-1].set("resource_name" if key == "name" else key, entry[key])
	_agents = agents
	if _agents.is_empty():
		_agents.append(UnderfootAgentProfile.new())
	if _terrain.get_problems().is_empty():
		_add_navigators()
	update_configuration_warnings()


func _add_navigators() -> void:
	_add_navigator(self, _gather_ground)
	for entry: Dictionary in _terrain._read["voxels"]:
		(get_part(entry["name"]) as UnderfootVoxels).settled.connect(_refresh.bind(true))
	for entry: Dictionary in _terrain._read["islands"]:
		var island: UnderfootIsland = get_part(entry["name"])
		island.surface_changed.connect(refresh_navigation)
		var holder: Node3D = _scatter._node_of(entry["name"])
		if not entry["moves"] or holder == null:
			continue
		var carrier: RemoteTransform3D = RemoteTransform3D.new()
		island.add_child(carrier, false, INTERNAL_MODE_BACK)
		carrier.remote_path = carrier.get_path_to(holder)
		_moving.append_array([island, holder])
		_add_navigator(island, _gather_island.bind(island, holder))


func _add_navigator(space: Node3D, gather: Callable) -> void:
	_navigators.append(_Navigator.new(space, _agents, gather))
	_navigators[-1].problem_found.connect(_note)


func _follow_viewers() -> void:
	var points: PackedVector3Array = _viewer_points()
	for navigator: _Navigator in _running():
		navigator.follow(_seen_by(navigator, points), navigation_within_m, shown_agent if show_navigation else -1)


func _gather_ground(reader: _LevelReader) -> void:
	reader.skipped = _moving
	reader.read(self, false)


func _gather_island(reader: _LevelReader, island: UnderfootIsland, holder: Node3D) -> void:
	reader.read(island, false)
	reader.add_pieces(_scatter, func(surface: Node3D) -> bool: return surface == holder)


func _halt() -> void:
	for navigator: _Navigator in _navigators:
		navigator.halt()
	_navigators = []
	_moving = []


func _refresh(only_parcels: bool) -> void:
	for navigator: _Navigator in _navigators:
		navigator.refresh(only_parcels)


func _running() -> Array[_Navigator]:
	if navigation_within_m > 0.0 and (show_navigation or not Engine.is_editor_hint()):
		return _navigators.filter(func(navigator: _Navigator) -> bool: return is_instance_valid(navigator.space))
	return []


func _viewer_points() -> PackedVector3Array:
	var points: PackedVector3Array = []
	for viewer: Variant in viewers if not Engine.is_editor_hint() else []:
		if is_instance_valid(viewer) and viewer.is_inside_tree():
			points.append(viewer.global_position)
	if points.is_empty():
		points.append(_Viewpoint.of(self))
	return points


# An island's navigation is one tile, which is there wherever the viewers are.
func _seen_by(navigator: _Navigator, points: PackedVector3Array) -> PackedVector3Array:
	return navigator.get_frame().affine_inverse() * points if navigator.space == self else PackedVector3Array([Vector3.ZERO])


func _index_of(agent: Variant) -> int:
	if agent is int:
		return agent if agent >= 0 and agent < _agents.size() else -1
	return _agents.find_custom(func(profile: UnderfootAgentProfile) -> bool: return profile.resource_name.nocasecmp_to(str(agent)) == 0)


func _stand(navigator: _Navigator, point: Vector3, agent: int, fall_m: float) -> Vector3:
	var found: Dictionary = navigator.native.stand(agent, PackedVector3Array([navigator.get_frame().affine_inverse() * point]), _shut, fall_m)
	return navigator.get_frame() * (found["point"] as Vector3) if found.has("point") else Vector3.INF


# What finds the path on any thread. One that starts on a moving island stays on it.
func _search(from: Vector3, to: Vector3, agent: Variant, detour_m: float) -> Callable:
	var index: int = _index_of(agent)
	var running: Array[_Navigator] = _running()
	if index < 0 or running.is_empty():
		return _no_path.bind("there is no such agent" if index < 0 else "there is no navigation")
	var on: _Navigator = running[0]
	for navigator: _Navigator in running.slice(1):
		if _stand(navigator, from, index, _agents[index].height_m).is_finite():
			on = navigator
	var arguments: Array = [index, on.get_frame().affine_inverse() * PackedVector3Array([from, to]), _shut.duplicate(), null]
	if is_finite(detour_m):
		arguments[3] = detour_m
	var is_far: bool = on.space == self and not (_is_near_a_viewer(from) and _is_near_a_viewer(to))
	return _find.bind(on.native, arguments, on.get_frame(), {"space": on.space, "space_transform": on.space.global_transform}, is_far)


func _is_near_a_viewer(point: Vector3) -> bool:
	for viewer: Vector3 in _viewer_points():
		if (point - viewer).slide(global_basis.y.normalized()).length() <= navigation_within_m:
			return true
	return false


static func _find(native: UnderfootNativeWorld, arguments: Array, place: Transform3D, space: Dictionary, is_far: bool) -> Dictionary:
	var path: Dictionary = native.callv(&"find_path", arguments)
	if path.has("error"):
		return _no_path(path["error"])
	if is_far and not path["found"]:
		path["reason"] = "an end is further than navigation_within_m from all viewers"
	path["points"] = place * (path["points"] as PackedVector3Array)
	return path.merged(space)


static func _no_path(reason: String) -> Dictionary:
	return {"found": false, "points": PackedVector3Array(), "length_m": 0.0, "links": [], "reason": reason}


func _note(problem: String) -> void:
	if problem in _problems:
		return
	_problems.append(problem)
	update_configuration_warnings()
	push_warning("UnderfootWorld: ", problem)
