@tool
extends RefCounted
## Keeps a world's tiles on Godot's NavigationServer3D, for the agents that somebody has asked for.

const Gates := preload("../navigation/gates.gd")
const Maps := preload("../navigation/maps.gd")
const Served := preload("../navigation/served.gd")

## While tiles keep coming, the server gets them this often.
const _EVERY_MSEC: int = 500

var _holder: Node3D
var _gates: Gates
var _maps: Maps = Maps.new()
var _served: Dictionary[int, Served] = {}
var _job: UnderfootNativeJob
var _is_stale: bool = false
var _started_msec: int = 0


func _init(holder: Node3D, gates: Gates) -> void:
	_holder = holder
	_gates = gates


func is_wanted() -> bool:
	return not _served.is_empty()


## From now on it has that agent's tiles.
func map_of(agent: int) -> RID:
	if not _served.has(agent):
		_served[agent] = Served.new(_maps.of(agent, _holder.get_world_3d()))
		_holder.add_child(_served[agent], false, Node.INTERNAL_MODE_BACK)
		_is_stale = true
	return _served[agent].map


func is_settled() -> bool:
	return not _is_stale and _job == null


## One frame's work. [param paths_of] gives an agent's tiles as they now are.
func follow(is_building: bool, paths_of: Callable) -> void:
	_is_stale = _is_stale or is_building and is_wanted()
	if _job != null and _job.is_done():
		_show(_job.finish())
	if not _is_stale or _job != null or is_building and Time.get_ticks_msec() < _started_msec + _EVERY_MSEC:
		return
	_is_stale = is_building
	_started_msec = Time.get_ticks_msec()
	var paths: Dictionary[int, UnderfootNativePaths] = {}
	for agent: int in _served:
		paths[agent] = paths_of.call(agent)
	_job = UnderfootNativeJob.new()
	_job.start(_make.bind(paths), true, 5.0)


func follow_gates() -> void:
	for served: Served in _served.values():
		served.follow_gates(_gates)


static func _make(paths: Dictionary[int, UnderfootNativePaths]) -> Dictionary:
	var made: Dictionary = {}
	for agent: int in paths:
		made[agent] = paths[agent].serve()
		Served.add_polygons(made[agent])
	return made


func _show(made: Dictionary) -> void:
	_job = null
	for agent: int in _served:
		var own: Dictionary = made.get(agent, {})
		_served[agent].scale = Vector3.ONE / own.get("scale", Vector3.ONE)
		_served[agent].serve(own if own.has("regions") else {"regions": [], "links": []}, own.get("gates", []), 1)
	follow_gates()
