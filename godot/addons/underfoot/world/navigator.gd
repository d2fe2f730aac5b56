@tool
extends RefCounted
## Keeps the navigation of a world's ground, or of one island that moves, in that node's own space less its scale.

signal problem_found(message: String)

const Files := preload("../common/files.gd")
const Job := preload("../common/job.gd")
const LevelReader := preload("../level/level_reader.gd")
const Overlay := preload("../navigation/overlay.gd")

# A job is kept short, since the ground and the pieces wait for the same workers.
const _TILES_IN_A_JOB: int = 4
## Smaller moves than this are not followed.
const _STEP_M: float = 4.0

var native: UnderfootNativeWorld = UnderfootNativeWorld.new()
var space: Node3D
var gate_names: PackedStringArray = []
var tiles_built: int = 0

## Takes a [LevelReader], and has it read the level.
var _gather: Callable
var _profiles: Array[UnderfootAgentProfile]
var _job: Job
## The node's, when the level was last read.
var _scale: Vector3 = Vector3.ONE
var _are_solids_stale: bool = true
var _are_parcels_stale: bool = true
var _is_done: bool = false
var _viewers: PackedVector3Array = []
var _within_m: float = 0.0
var _drawn_agent: int = -1
var _overlay: Overlay


func _init(node: Node3D, profiles: Array[UnderfootAgentProfile], gather: Callable) -> void:
	space = node
	_profiles = profiles
	_gather = gather


## Its owner must call this before letting it go.
func halt() -> void:
	if _job != null:
		native.cancel()
		_job.finish()
		_job = null
	_show({})


## From its points to global space.
func get_frame() -> Transform3D:
	return space.global_transform.scaled_local(Vector3.ONE / _scale)


## Has the level read again. Only tiles that then differ are rebuilt.
func refresh(only_parcels: bool = false) -> void:
	_are_parcels_stale = true
	_are_solids_stale = _are_solids_stale or not only_parcels


func is_settled(viewers: PackedVector3Array, within_m: float) -> bool:
	if _job != null or not _is_done or _are_parcels_stale or within_m != _within_m or viewers.size() != _viewers.size():
		return false
	for index: int in viewers.size():
		if viewers[index].distance_squared_to(_viewers[index]) > _STEP_M * _STEP_M:
			return false
	return true


## One frame's work, for viewers in its own space. It draws [param drawn_agent]'s ground, unless that is -1.
func follow(viewers: PackedVector3Array, within_m: float, drawn_agent: int) -> void:
	if _job != null:
		if not _job.is_done():
			return
		_take(_job.finish())
	if not LevelReader.scale_of(space.global_transform).is_equal_approx(_scale):
		_scale = LevelReader.scale_of(space.global_transform)
		refresh()
		return
	if is_settled(viewers, within_m) and drawn_agent == _drawn_agent:
		return
	var level: Array = []
	if _are_parcels_stale:
		var reader: LevelReader = LevelReader.new(space, space.global_transform, 0xffffffff, _profiles)
		reader.wants_only_parcels = not _are_solids_stale
		reader.builds_islands = false
		_gather.call(reader)
		var agents: Array = _profiles.map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary())
		level = [reader.found, reader.wants_only_parcels, agents, Files.new()]
	_are_parcels_stale = false
	_are_solids_stale = false
	_viewers = viewers
	_within_m = within_m
	_drawn_agent = drawn_agent
	_job = Job.new(_work.bind(native, level, viewers, within_m + _STEP_M, drawn_agent), "Underfoot navigation")


static func _work(world: UnderfootNativeWorld, level: Array, viewers: PackedVector3Array, within_m: float, drawn_agent: int) -> Dictionary:
	var done: Dictionary = {} if level.is_empty() else world.callv(&"set_level", level)
	if not done.has("error"):
		done.merge(world.advance(viewers, within_m, _TILES_IN_A_JOB))
	if done.get("is_done", false):
		done["drawing"] = world.draw(drawn_agent) if drawn_agent >= 0 else {}
	return done


func _take(done: Dictionary) -> void:
	_job = null
	_is_done = done.get("is_done", true)
	tiles_built = done.get("built", tiles_built)
	gate_names = done.get("gates", gate_names)
	if done.has("drawing"):
		_show(done["drawing"])
	for message: String in [done["error"]] if done.has("error") else done["warnings"]:
		problem_found.emit(message)


func _show(drawing: Dictionary) -> void:
	if is_instance_valid(_overlay):
		_overlay.queue_free()
	_overlay = null
	if not drawing.is_empty():
		_overlay = Overlay.new(drawing)
		_overlay.scale = Vector3.ONE / _scale
		space.add_child(_overlay, false, Node.INTERNAL_MODE_BACK)
