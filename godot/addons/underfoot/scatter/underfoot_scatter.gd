@tool
class_name UnderfootScatter
extends Node3D
## Scatters a world file's pieces round a viewer, draws them and gives them solids.
##
## Cells are worked out on worker threads as the viewer moves. The same world file always grows the
## same pieces, so a saved game stores none of them. Positions are in this node's own space.

## Emitted when everything round the viewer is drawn and solid, and again after each move or change.
signal settled

const _Files := preload("../common/files.gd")
const _PieceModels := preload("piece_models.gd")
const _Stream := preload("stream.gd")

## The world file. Setting it forgets what [method place] has placed.
@export_file("*.json") var world_file: String = "":
	set(value):
		world_file = value
		reload()
## Pieces are kept round this node. Without one, they follow the current camera.
@export var viewer: Node3D
## While off, nothing is drawn and nothing collides. Queries still work.
@export var enabled: bool = true:
	set(value):
		if value != enabled:
			enabled = value
			_stop()
## Every solid within this distance of the viewer is there.
@export_range(0, 500, 1, "or_greater", "suffix:m") var solids_within_m: float = 48.0:
	set(value):
		solids_within_m = clampf(value, 0.0, 1000.0)
		_stop()
## No further change is begun once a frame has spent this long. More settles sooner after a teleport.
@export_range(0.05, 16, 0.05, "suffix:ms") var frame_budget_ms: float = 0.2

## Null until the world is loaded, and if that fails.
var _native: UnderfootNativeScatter
var _models: _PieceModels
var _stream: _Stream
var _bounds: Rect2
var _problems: PackedStringArray = []
var _is_loaded: bool = false
var _are_models_checked: bool = false
var _was_settled: bool = false


func _process(_delta: float) -> void:
	var deadline_usec: int = Time.get_ticks_usec() + int(frame_budget_ms * 1000.0)
	var viewers: PackedVector3Array = _find_viewers()
	if _stream == null and enabled and _load():
		_start()
	if _stream != null:
		_stream.follow(viewers, deadline_usec)
	var is_now_settled: bool = _stream == null or _stream.is_settled(viewers)
	var has_settled: bool = is_now_settled and not _was_settled
	_was_settled = is_now_settled
	if has_settled:
		settled.emit()


func _get_configuration_warnings() -> PackedStringArray:
	if _load() and not _are_models_checked:
		_are_models_checked = true
		_note_all(_native.check_models())
	return _problems.duplicate()


## Stands the piece [param id] on the ground at [param at], a Vector2 (x, z) or a Vector3 whose y is
## ignored. [param yaw] is in radians, and [param pose] is 0 to 4. The rule's pieces make way for it.
## Returns the placement or, with a warning, an empty Dictionary.
@warning_ignore("shadowed_variable_base_class")
func place(id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0) -> Dictionary:
	if not _load():
		return {}
	var placed: Dictionary = _ask(_native.place(id, _on_plane(at), yaw, scale, pose))
	if _stream != null:
		_stream.refresh()
	_was_settled = false
	return placed.get("placement", {})


## The placements whose x and z are in [param region], whether or not they are streamed in. Each has
## [code]key[/code], [code]piece[/code], [code]class[/code], [code]at[/code], [code]yaw_deg[/code],
## [code]scale[/code], [code]pose[/code], [code]radius_m[/code], [code]blocks[/code],
## [code]biome[/code] and [code]transform[/code].
func placements_in(region: Rect2) -> Array[Dictionary]:
	var placements: Array[Dictionary] = []
	if _load():
		placements.assign(_ask(_native.placements_in(region.abs())).get("placements", []))
	return placements


## The ground's height at [param at], a Vector2 (x, z) or a Vector3. NAN where there is no ground.
func height_at(at: Variant) -> float:
	return _ask(_native.height_at(_on_plane(at))).get("height", NAN) if _load() else NAN


## The ground's extent or, if it is endless, 512 m round the origin.
func get_bounds() -> Rect2:
	return _bounds if _load() else Rect2()


## Whether everything round the viewer is drawn and solid.
func is_settled() -> bool:
	return _was_settled and (_stream == null or _stream.is_settled(_find_viewers()))


## What is wrong with the world file, its manifests and its models. Empty if nothing is.
func get_problems() -> PackedStringArray:
	return _get_configuration_warnings()


## Reads the world file and its kit again.
func reload() -> void:
	_stop()
	_native = null
	_models = null
	_problems = []
	_is_loaded = false
	_are_models_checked = false
	update_configuration_warnings()


# Whether there is a world. It is read when first needed.
func _load() -> bool:
	if _is_loaded:
		return _native != null
	_is_loaded = true
	if world_file.is_empty():
		_problems.append("Set world_file to a world's JSON file.")
		return false
	var native: UnderfootNativeScatter = UnderfootNativeScatter.new()
	var loaded: Dictionary = native.load(ResourceUID.ensure_path(world_file), _Files.new())
	_note_all(loaded)
	if loaded.has("error"):
		return false
	_native = native
	_models = _PieceModels.new(native)
	_bounds = loaded["bounds"]
	return true


func _start() -> void:
	_native.start_stream(true, 0.0 if Engine.is_editor_hint() else solids_within_m + _Stream.STEP_M)
	_stream = _Stream.new(_native, _models)
	_stream.problem_found.connect(_note)
	add_child(_stream)


func _stop() -> void:
	_was_settled = false
	if _stream != null:
		_stream.free()
		_stream = null


func _find_viewers() -> PackedVector3Array:
	if not is_inside_tree():
		return []
	var eye: Node3D = viewer if is_instance_valid(viewer) and viewer.is_inside_tree() else null
	if Engine.is_editor_hint():
		eye = Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d()
	elif eye == null:
		eye = get_viewport().get_camera_3d()
	return [to_local(eye.global_position) if eye != null else Vector3.ZERO]


func _on_plane(at: Variant) -> Variant:
	if at is Vector3 or at is Vector3i:
		return Vector2(at.x, at.z)
	return Vector2(at) if at is Vector2i else at


# Reports what went wrong in one call, which says nothing about the world file.
func _ask(answer: Dictionary) -> Dictionary:
	for message: String in _messages_of(answer):
		push_warning("UnderfootScatter: ", message)
	return answer


func _note_all(answer: Dictionary) -> void:
	for message: String in _messages_of(answer):
		_note(message)


func _note(problem: String) -> void:
	if problem in _problems:
		return
	_problems.append(problem)
	if Engine.is_editor_hint():
		update_configuration_warnings.call_deferred()
	else:
		push_warning("UnderfootScatter: ", problem)


func _messages_of(answer: Dictionary) -> Array:
	return [answer["error"]] if answer.has("error") else answer.get("warnings", [])
