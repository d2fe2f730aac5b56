@tool
extends RefCounted
## Drives one native world: it loads the file, tells the workers where the viewers are, and hands what they have made
## to its views. An [UnderfootWorld] has one with every view, and a lone terrain or scatter has one with its own.

## A load has ended. If [param error] is not empty and [member has_world] is still true, the earlier world stays.
signal loaded(error: String, was_asked_for: bool)
signal problems_changed

const Files := preload("../common/files.gd")
const GroundView := preload("../terrain/ground_view.gd")
const Live := preload("live.gd")
const PieceView := preload("../scatter/piece_view.gd")
const Viewers := preload("viewers.gd")

## Every node that holds a live world is in it, for the editor's progress bar.
const GROUP: StringName = &"underfoot_live_worlds"

## While something is dragged in the editor, the world is read again no more often than this.
const _EDITOR_LOAD_MSEC: int = 100
## So many frames in a row may be brief. One that has changes to take counts for a quarter.
const _BRIEF_FRAMES: int = 4

var native: UnderfootNativeWorld = UnderfootNativeWorld.new()
## The node that calls [method follow], and whose space the world is in.
var holder: Node3D
var viewers: Viewers
## Either may be null.
var ground: GroundView
var pieces: PieceView
## Its own nodes and scripts set these.
var world_file: String = ""
var navigation_within_m: float = 0.0
## How often it looks for a saved file. 0 for never.
var watch_msec: int = 100:
	set(value):
		watch_msec = value
		native.watch_every(watch_msec if not Files.is_packed(_path) else 0)
## The last load has given a world, or has failed and left the one before.
var has_world: bool = false
## Why the last load failed, or "".
var error: String = ""
## What [method follow] last heard from the native world. See [code]live.gd[/code].
var status: int = 0
## The ground's pieces keep out of the scene's static bodies.
var avoids_solids: bool = false

var _path: String = ""
var _problems: PackedStringArray = []
## Something has changed since the last load began, and that load has yet to end.
var _is_stale: bool = true
var _is_asked: bool = false
## A load that fails leaves the world that is there.
var _keeps_world: bool = false
## A frame starts no load before this time.
var _next_start_msec: float = 0.0
var _settings: Dictionary = {}
var _needs_settings: bool = true
## From a load until all has settled, frames spend longer.
var _is_hurried: bool = false
var _tiles_made_before: int = 0
var _brief_frames_left: float = 0.0


func _init(node: Node3D) -> void:
	holder = node
	viewers = Viewers.new(node)
	node.add_to_group(GROUP)


## Has the world read again when it is next needed. With [param keeps_world], any fault leaves the world as it is.
func refresh(keeps_world: bool = false) -> void:
	_keeps_world = keeps_world and (_keeps_world or not _is_stale)
	_is_stale = true
	_brief_frames_left = 0.0


## No frame begins a load for that long, as while a layer is sketched. A question about the world still does.
func put_off_loading(msec: float) -> void:
	_next_start_msec = Time.get_ticks_msec() + msec


## Whether there is a world, no load is under way that would replace a sketch, and the last one is drawn. Otherwise a
## quick hand would outdate each mesh before it is shown.
func can_sketch() -> bool:
	return has_world and not _is_asked and status & 1 << Live.Output.GROUND_MESHES == 0


## Call it after an edit whose result is awaited. Workers begin at once, and frames spend longer until all has settled.
func hurry() -> void:
	_is_hurried = true
	_brief_frames_left = 0.0
	_tiles_made_before = _tiles_made()
	if holder.is_inside_tree():
		look()


## Call it when any distance or switch of a view has changed.
func note_settings() -> void:
	_needs_settings = true
	_brief_frames_left = 0.0


## Begins to load, if anything has changed.
func start() -> void:
	if not _is_stale:
		return
	_is_stale = false
	_is_asked = true
	_next_start_msec = Time.get_ticks_msec() + _EDITOR_LOAD_MSEC if Engine.is_editor_hint() else 0
	_path = Files.find(world_file).simplify_path()
	var files: Files = Files.new()
	var request: Dictionary = {"path": _path, "is_strict": _keeps_world, "reads_parts": ground != null, "stamps_models": pieces != null and pieces.draws()}
	var fault: String = "Set world_file to a world's JSON file." if _path == "" else ""
	if pieces != null:
		fault = pieces.source.add_to_request(request, files)
	if fault == "":
		fault = native.load(request, files).get("error", "")
	watch_msec = watch_msec
	if fault != "":
		native.cancel_load()
		_take({"error": fault, "was_asked_for": true, "merged_text": ""})


## Waits for the load that was last asked for, and returns whether there is a world. Without [param for_slow_ground], it
## returns false as soon as the files are read, if their ground has then to be made.
func wait(for_slow_ground: bool = true) -> bool:
	while _is_stale or _is_asked:
		start()
		if not _is_asked:
			continue
		native.wait_for_load(for_slow_ground)
		if not _take_results():
			return false
	return has_world


## Whether a load that was asked for has yet to end.
func is_loading() -> bool:
	return _is_stale or _is_asked


## The same, if that load is making slow ground. It waits for the files to be read.
func is_making_ground() -> bool:
	return not wait(false) and is_loading()


## One frame's work.
func follow() -> void:
	if _is_stale and Time.get_ticks_msec() >= _next_start_msec:
		start()
	look()
	if status & Live.HAS_RESULT != 0:
		_take_results()
		look()
	var is_awaited: bool = viewers.is_any_awaited()
	if ground != null:
		var is_sketching: bool = Time.get_ticks_msec() < _next_start_msec
		ground.follow(status, viewers, _is_hurried or is_awaited or is_sketching, _is_asked and not has_world)
	if pieces != null:
		pieces.follow(status, _is_hurried and ground != null, is_awaited)
	var are_there: bool = status & (Live.AWAITED_SOLIDS_ARE_THERE | Live.IS_LOADING) == Live.AWAITED_SOLIDS_ARE_THERE
	if is_awaited and are_there and not is_loading() and (ground == null or ground.parts.are_awaited_solid()):
		viewers.release_awaited()
	if _is_hurried and status & (Live.GROUND | Live.PIECES | Live.IS_LOADING) == 0:
		_is_hurried = false
	var is_routine: bool = not (_is_hurried or is_awaited or _needs_settings or is_loading() or Engine.is_editor_hint())
	is_routine = is_routine and viewers.only_node != null and pieces != null and pieces.is_idle() and (ground == null or ground.is_settled())
	_brief_frames_left = (_BRIEF_FRAMES if ground != null else 2 * _BRIEF_FRAMES) if is_routine else 0


## Follows the viewer and takes changes, and leaves the housekeeping for a later frame. A frame starts with cold caches,
## so each line that it runs counts. If it returns false, call [method follow].
func follow_briefly() -> bool:
	var viewer: Variant = viewers.only_node
	if _brief_frames_left <= 0.0 or not is_instance_valid(viewer) or not viewer.is_inside_tree():
		return false
	var before: int = status
	status = native.follow_first(holder.to_local(viewer.global_position))
	if status >= Live.HAS_RESULT or status == 0 and before != 0:
		return false
	_brief_frames_left -= 1.0 if status == 0 else 0.25
	if ground != null and (status & Live.GROUND != 0 or ground.is_tiled):
		ground.follow(status, viewers, false, false)
	if status != 0:
		pieces.follow(status, false, false)
	return true


## Whether those [param outputs], as bits of [member status], had settled at the last [method follow].
func had_settled(outputs: int) -> bool:
	if is_loading() or status & (outputs | Live.HAS_RESULT | Live.IS_LOADING) != 0:
		return false
	return (outputs & Live.GROUND == 0 or ground.is_settled()) and (outputs & Live.PIECES == 0 or pieces.is_settled())


## The same, for the viewers and the world as they are now.
func is_settled(outputs: int) -> bool:
	if holder.is_inside_tree():
		look()
	return had_settled(outputs)


## Does all of one of the ground's outputs now.
func finish_ground(output: Live.Output) -> void:
	look()
	while has_world and status & 1 << output != 0:
		native.wait_for_change(output)
		ground.take_changes(output, INF)
		look()


## Await it. [param point] is in the scene's space.
func wait_for_solids(point: Vector3) -> void:
	var anchor: Viewers.Anchor = viewers.add_anchor(point)
	_brief_frames_left = 0.0
	while holder.is_inside_tree() and not anchor.is_solid:
		await holder.get_tree().physics_frame
		if not is_instance_valid(holder):
			return
		# As behind a loading screen that pauses the game.
		if holder.is_inside_tree() and not holder.can_process():
			follow()
	# Queries see a new body only after a physics step.
	for step: int in 2:
		if is_instance_valid(holder) and holder.is_inside_tree():
			await holder.get_tree().physics_frame


## The [code]stage[/code] that it is in, and how much of that is [code]done[/code]. Empty if it is in none.
func get_progress() -> Dictionary:
	var loading: Dictionary = native.load_progress()
	if not loading.is_empty() or is_loading() and (_is_asked or not has_world):
		return loading if not loading.is_empty() else {"stage": "reading the world", "done": 0.0}
	var left: int = ground.parts.count_left() if ground != null else 0
	if not _is_hurried and left == 0:
		return {}
	var made: int = _tiles_made() - _tiles_made_before + (ground.parts.count_loaded() if ground != null else 0)
	for output: int in Live.Output.values():
		left += native.tiles_left(output)
	return {"stage": "building round the viewers", "done": float(made) / maxi(made + left, 1)}


## Those that are known so far.
func get_problems() -> PackedStringArray:
	return _problems.duplicate()


func note(problem: String) -> void:
	if problem in _problems:
		return
	_problems.append(problem)
	problems_changed.emit()
	if not Engine.is_editor_hint() and (world_file != "" or pieces != null and pieces.source.has_settings()):
		push_warning(holder.get_script().get_global_name(), ": ", problem)


## Tells the native world where the viewers are now, and reads its [member status].
func look() -> void:
	if _needs_settings:
		_send_settings()
	if pieces != null:
		pieces.send_transforms()
	viewers.gather(ground.footing if ground != null else PackedVector3Array())
	status = native.follow(viewers.points, viewers.wants)


func _send_settings() -> void:
	_needs_settings = false
	var settings: Dictionary = {"navigation_within_m": navigation_within_m} if has_world else {}
	if has_world and ground != null:
		ground.add_to_settings(settings)
	if has_world and pieces != null:
		pieces.add_to_settings(settings)
	if settings != _settings:
		_settings = settings
		native.set_settings(settings)


func _take_results() -> bool:
	var result: Dictionary = native.take_result()
	var had_any: bool = not result.is_empty()
	while not result.is_empty():
		_take(result)
		result = native.take_result()
	return had_any


func _take(result: Dictionary) -> void:
	var was_asked_for: bool = result["was_asked_for"]
	# A marker or a piece of the settings that is at fault is left out, and the rest is tried again.
	if pieces != null and pieces.source.leave_out_fault(result):
		_keeps_world = _keeps_world or not was_asked_for
		_is_stale = true
		return
	_is_asked = _is_asked and not was_asked_for
	error = result["error"]
	has_world = error == "" or has_world and (_keeps_world or not was_asked_for)
	avoids_solids = result.get("avoids_solids", avoids_solids)
	note_settings()
	_is_hurried = has_world
	_tiles_made_before = _tiles_made()
	# A terrain that stands alone needs no kit, so it tells only of errors.
	var messages: PackedStringArray = [error] if error != "" else result["warnings"] if pieces != null else []
	if ground != null and (error == "" or not has_world):
		ground.take_world(result)
	if pieces != null:
		messages = pieces.source.explain(messages, result)
		if error == "" or not has_world:
			messages += pieces.take_world(result)
	# What was wrong before is not logged again.
	_problems = Array(_problems).filter(messages.has)
	for message: String in messages:
		note(message)
	problems_changed.emit()
	loaded.emit(error, was_asked_for)


func _tiles_made() -> int:
	return Live.Output.values().reduce(func(sum: int, output: int) -> int: return sum + native.tiles_made(output), 0)
