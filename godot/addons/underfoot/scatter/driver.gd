@tool
extends RefCounted
## Keeps an [UnderfootScatter]'s world loaded and streaming as the node's properties change.

const Files := preload("../common/files.gd")
const MarkerList := preload("../markers/marker_list.gd")
const Stream := preload("stream.gd")
const Surfaces := preload("surfaces.gd")
const Viewpoint := preload("../common/viewpoint.gd")
const WorldText := preload("world_text.gd")

const _ANCHOR_MSEC: int = 5000
## While something is dragged in the editor, the world is read again no more often than this.
const _EDITOR_RELOAD_MSEC: int = 150

## Something has been asked to change since the node last cleared this.
var was_disturbed: bool = false
## Rises whenever the pieces may have changed.
var revision: int = 0

var _node: UnderfootScatter
## Null until it is loaded, and if that fails.
var _world: Surfaces
var _is_current: bool = false
## A stream goes with its surface, so any may have been freed.
var _streams: Array = []
var _loaded_at_msec: int = 0
## The state, while no world holds it.
var _kept_state: String = ""
## Halted streams. They stay until their successors settle, so that nothing blinks or falls.
var _retired: Array = []
## Null unless there is one stream, which follows one viewer, in a game.
var _only_stream: Stream
var _anchors: Array[Anchor] = []
var _problems: PackedStringArray = []
var _are_models_checked: bool = false


## A point that counts as a viewer for a while.
class Anchor:
	extends RefCounted
	var point: Vector3
	var added_usec: int = Time.get_ticks_usec()
	var is_solid: bool = false
	var solid_since_msec: int


func _init(node: UnderfootScatter) -> void:
	_node = node


## A short way to tell that a settled frame has no work, for the usual one viewer and one surface.
## A frame starts with cold caches, so every line that it runs counts.
func is_quiet() -> bool:
	if was_disturbed or not is_instance_valid(_only_stream):
		return false
	var viewer: Variant = _node.viewer
	if not is_instance_valid(viewer) or not viewer.is_inside_tree() or not _node.viewers.is_empty():
		return false
	return _only_stream.is_near(viewer.global_position)


## One frame's work. Returns whether all has settled.
func follow() -> bool:
	var is_editor: bool = Engine.is_editor_hint()
	if is_editor and not _is_current and Time.get_ticks_msec() < _loaded_at_msec + _EDITOR_RELOAD_MSEC:
		return false
	if (not _is_current or _streams.is_empty()) and _node.enabled and _load() and _streams.is_empty():
		_start()
	var is_done: bool = true
	var points: PackedVector3Array = _viewer_points()
	var deadline_usec: int = Time.get_ticks_usec() + int(1000.0 * (8.0 if is_editor else _node.frame_budget_ms))
	_only_stream = null
	for stream: Variant in _streams:
		if is_instance_valid(stream) and stream.is_inside_tree():
			is_done = stream.follow(points, deadline_usec, int(1000.0 * _node.source_budget_ms)) and is_done
	if is_done and _streams.size() == 1 and points.size() == 1 and not is_editor and is_instance_valid(_streams[0]):
		_only_stream = _streams[0]
	if not _anchors.is_empty():
		_check_anchors()
	if not _retired.is_empty() and _running().all(func(stream: Stream) -> bool: return stream.has_been_whole):
		_free_retired()
	return is_done


func is_settled() -> bool:
	if was_disturbed:
		return false
	var points: PackedVector3Array = _viewer_points()
	return _running().all(func(stream: Stream) -> bool: return stream.is_settled(points))


## Has the world read again when it is next needed.
func refresh() -> void:
	_is_current = false
	was_disturbed = true
	revision += 1


func forget_state() -> void:
	restart()
	_world = null
	_kept_state = ""
	refresh()


## Takes everything away now. The streams start again if the node is enabled.
func restart() -> void:
	_retire()
	_free_retired()
	was_disturbed = true
	revision += 1


## Null, with a warning unless the world itself is at fault, if there is none such.
func surface(which: Variant) -> Surfaces.Surface:
	var found: Surfaces.Surface = _world.find(which) if _load() else null
	if found == null and _world != null:
		push_warning("UnderfootScatter: ", which, " is not one of the surfaces")
	return found


## The result of one surface's native method or, with a warning, [param fallback].
func ask(method: StringName, which: Variant, arguments: Array, fallback: Variant) -> Variant:
	var found: Surfaces.Surface = surface(which)
	if method == &"place":
		_note_change()
	if found == null:
		return fallback
	return _result_of(_world.native.callv(method, [found.index] + arguments), fallback)


## The same, for a method of the whole world.
func ask_all(method: StringName, fallback: Variant) -> Variant:
	return _result_of(_world.native.call(method), fallback) if _load() else fallback


func find(key: String, removes: bool) -> Dictionary:
	for each: Surfaces.Surface in _world.all if _load() else []:
		var placement: Dictionary = _result_of(_world.native.find(each.index, key, removes), {})
		if placement.is_empty():
			continue
		if removes:
			_note_change()
			if is_instance_valid(each.stream):
				each.stream.bodies.disable(placement)
		return placement
	return {}


## In the scene's space.
func sockets(key: String) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for each: Surfaces.Surface in _world.all if _load() else []:
		var found: Variant = _result_of(_world.native.sockets(each.index, key), null)
		for socket: Dictionary in found if found != null else []:
			socket["at"] = each.space() * socket["at"]
			socket["dir"] = (each.space().basis * socket["dir"]).normalized()
			all.append(socket)
	return all


func invalidate(region: Rect2) -> void:
	if not region.is_finite():
		region = Rect2().grow(1e9)
	if _world != null:
		_result_of(_world.native.invalidate(0, region), null)
	_note_change()


## The `parcel`, the `node` and the `space` of each surface whose node [param is_wanted]. None while nothing collides.
func pack(is_wanted: Callable) -> Array[Dictionary]:
	var packed: Array[Dictionary] = []
	for each: Surfaces.Surface in _world.all if _node.enabled and _load() else []:
		if is_instance_valid(each.node) and is_wanted.call(each.node):
			packed.append({"parcel": UnderfootNativeParcel.new(), "node": each.node, "space": each.space()})
			_result_of(_world.native.pack(each.index, packed[-1]["parcel"], each.bounds), null)
	return packed


func load_error() -> String:
	return "" if not _node.enabled or _load() else "; ".join(_problems)


func piece_ids() -> PackedStringArray:
	return _world.pieces.map(func(piece: Dictionary) -> String: return piece["id"]) if _load() else []


func get_state() -> Dictionary:
	var text: String = _world.native.get_state()["result"] if _load() else _kept_state
	return JSON.parse_string(text if text != "" else UnderfootNativeScatter.new().get_state()["result"])


## "", or why it is refused. It is kept even while the world cannot be loaded.
func set_state(state: Variant) -> String:
	var text: String = JSON.stringify(state, "", false, true)
	var holder: UnderfootNativeScatter = _world.native if _load() else UnderfootNativeScatter.new()
	var answer: Dictionary = holder.set_state(text)
	if answer.has("error"):
		push_warning("UnderfootScatter: the state is refused: ", answer["error"])
		return answer["error"]
	_kept_state = text
	_note_change()
	return ""


func add_anchor(point: Vector3) -> Anchor:
	var anchor: Anchor = Anchor.new()
	anchor.point = point
	anchor.is_solid = not point.is_finite()
	_anchors.append(anchor)
	_note_change()
	return anchor


func find_problems() -> PackedStringArray:
	if _load() and not _are_models_checked and not _node.collision_only:
		_are_models_checked = true
		for problem: String in _world.models.check():
			_note(problem)
	return _problems.duplicate()


func save(path: String) -> String:
	if path.get_file() == "":
		return "no file is named; give the path of a .json file"
	var is_own: bool = path.simplify_path() == Files.find(_node.world_file).simplify_path()
	var markers: MarkerList = _read_markers()
	if is_own and not markers.to_json().is_empty():
		return path + ": the markers would stand twice, in this file and in the scene; choose another file"
	var text: WorldText = _world_text(markers, [], path)
	# What would not load is not saved.
	var error: String = text.error if text.error != "" else UnderfootNativeScatter.new().load(text.path, text.files).get("error", "")
	for message: String in markers.blame(error, text.scatter, false):
		error = message
	if error == "" and text.save() != OK:
		error = path + ": cannot write here; choose another folder"
	return error


# Whether there is a world. It is read when first needed.
func _load() -> bool:
	if _is_current:
		return _world != null
	_is_current = true
	if _world != null:
		_kept_state = _world.native.get_state()["result"]
	_retire()
	_problems = []
	_are_models_checked = false
	_world = _open()
	if _world != null and _kept_state != "":
		_world.native.set_state(_kept_state)
	_loaded_at_msec = Time.get_ticks_msec()
	if Engine.is_editor_hint():
		_node.update_configuration_warnings.call_deferred()
	return _world != null


func _open() -> Surfaces:
	if _node.world_file == "" and _node.settings == null:
		_problems.append("Set world_file to a world's JSON file, or make new settings.")
		return null
	var markers: MarkerList = _read_markers()
	markers.clear_problems()
	var pieces_left_out: PackedStringArray = []
	# A marker or a piece of the settings that is at fault is left out, and the rest is tried again.
	while true:
		var text: WorldText = _world_text(markers, pieces_left_out, "")
		var world: Surfaces = Surfaces.new()
		world.callables.problem_found.connect(_note)
		world.callables.heights = _node.height_source
		world.callables.biomes = _node.biome_source
		var error: String = world.open(text, _node, _surface_nodes())
		var piece: String = text.piece_at_fault(error)
		var blamed: PackedStringArray = markers.blame(error, text.scatter, true)
		if piece != "":
			pieces_left_out.append(piece)
			blamed.append(error)
		for message: String in blamed:
			_note(message)
		if not blamed.is_empty():
			continue
		for warning: String in world.warnings + PackedStringArray([error] if error != "" else []):
			blamed = markers.blame(warning, text.scatter, false)
			for message: String in blamed if not blamed.is_empty() else PackedStringArray([warning]):
				_note(message)
		world.problem_found.connect(_note)
		return world if error == "" else null
	return null


func _read_markers() -> MarkerList:
	var nodes: Array[Node3D] = _surface_nodes()
	# Whether the world file has ground of its own decides which surface the markers are on.
	var is_on_nodes: bool = not nodes.is_empty() and _node.height_source.is_null()
	if is_on_nodes:
		is_on_nodes = not WorldText.new(_node.world_file, null, {}).has_ground
	return MarkerList.new(_node, nodes, nodes[0] if is_on_nodes else _node, Surfaces.id_of)


func _world_text(markers: MarkerList, pieces_left_out: PackedStringArray, for_path: String) -> WorldText:
	var overlay: Dictionary = _node.settings.to_json() if _node.settings != null else {}
	for id: String in pieces_left_out:
		overlay["scatter"]["pieces"].erase(id)
	var lists: Dictionary = markers.to_json()
	if not lists.is_empty():
		overlay.get_or_add("scatter", {}).merge(lists)
	return WorldText.new(_node.world_file, _node.settings, overlay, for_path)


func _surface_nodes() -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for node: Variant in _node.surfaces:
		if is_instance_valid(node):
			nodes.append(node)
		if is_instance_valid(node) and node is UnderfootIsland and not node.surface_changed.is_connected(_node.refresh):
			node.surface_changed.connect(_node.refresh)
	return nodes


func _start() -> void:
	var classes: Dictionary[String, UnderfootClass] = {}
	for entry: UnderfootClass in _node.settings.classes if _node.settings != null else []:
		if entry != null:
			classes[entry.name.to_lower()] = entry
	var has_solids: bool = _node.solids_within_m > 0.0 and not Engine.is_editor_hint()
	_streams = _world.start(not _node.collision_only, _node.solids_within_m + Stream.STEP_M if has_solids else 0.0, classes)


func _running() -> Array:
	return _streams.filter(func(stream: Variant) -> bool: return is_instance_valid(stream) and stream.is_inside_tree())


func _retire() -> void:
	for stream: Variant in _streams:
		if is_instance_valid(stream):
			stream.halt()
			_retired.append(stream)
	_streams = []


func _free_retired() -> void:
	for stream: Variant in _retired:
		if is_instance_valid(stream):
			# This may be called from inside one of the stream's own scene instances.
			stream.visible = false
			stream.queue_free()
	_retired = []


func _note_change() -> void:
	was_disturbed = true
	revision += 1
	for stream: Variant in _streams:
		if is_instance_valid(stream):
			stream.refresh()


func _viewer_points() -> PackedVector3Array:
	var points: PackedVector3Array = []
	if not _node.is_inside_tree():
		return points
	if Engine.is_editor_hint():
		return [Viewpoint.of(_node)]
	if is_instance_valid(_node.viewer) and _node.viewer.is_inside_tree():
		points.append(_node.viewer.global_position)
	for viewer: Variant in _node.viewers:
		if is_instance_valid(viewer) and viewer.is_inside_tree():
			points.append(viewer.global_position)
	if points.is_empty():
		points.append(Viewpoint.of(_node))
	for anchor: Anchor in _anchors:
		points.append(anchor.point)
	return points


func _check_anchors() -> void:
	var now: int = Time.get_ticks_msec()
	for anchor: Anchor in _anchors:
		if anchor.is_solid:
			continue
		anchor.solid_since_msec = now
		anchor.is_solid = _running().all(func(stream: Stream) -> bool: return stream.is_solid_at(anchor.point, anchor.added_usec))
	_anchors = _anchors.filter(func(anchor: Anchor) -> bool: return now < anchor.solid_since_msec + _ANCHOR_MSEC)


# Warns of what went wrong in one call, which says nothing about the world itself.
func _result_of(answer: Dictionary, fallback: Variant) -> Variant:
	for message: String in [answer["error"]] if answer.has("error") else answer.get("warnings", []):
		push_warning("UnderfootScatter: ", message)
	return answer.get("result", fallback)


func _note(problem: String) -> void:
	if problem in _problems:
		return
	_problems.append(problem)
	if Engine.is_editor_hint():
		_node.update_configuration_warnings.call_deferred()
	else:
		push_warning("UnderfootScatter: ", problem)
