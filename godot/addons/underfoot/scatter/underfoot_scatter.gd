@tool
@icon("underfoot_scatter.svg")
class_name UnderfootScatter
extends Node3D
## Scatters rocks, trees and foliage over the ground round its viewers, with LODs and collision.
##
## The same rule always grows the same pieces, so a saved game holds only [method get_state].
## Positions are in their surface's space, which for the ground is this node's. Where a method takes
## a [code]surface[/code], that is one of [member surfaces] or its id, and null is the main one.

## Emitted when everything round the viewers is drawn and solid, and again after each move or change.
signal settled
## Emitted by [method place] and [method plant].
signal placed(placement: Dictionary)
## Emitted by [method remove].
signal removed(placement: Dictionary)

const _Bodies := preload("bodies.gd")
const _Live := preload("../world/live.gd")
const _LiveScenes := preload("live_scenes.gd")
const _LiveWorld := preload("../world/live_world.gd")
const _PieceView := preload("piece_view.gd")
const _Surface := preload("surface.gd")

## The world file. It is optional if there are [member settings]. It is read again whenever it is saved. Changing it
## for another forgets the state.
@export_file("*.json") var world_file: String = "":
	set(value):
		if world_file != "" and value != world_file:
			reload()
		world_file = value
		_live.world_file = value
		refresh()
## What to scatter and how densely. If there is a world file, these are changes to it.
@export var settings: UnderfootSettings:
	set(value):
		if settings != null:
			settings.changed.disconnect(refresh)
		settings = value
		if settings != null:
			settings.changed.connect(refresh)
		refresh()
## Meshes or colliders to scatter on, in place of flat ground. Each gets its own pieces, which move with it.
@export var surfaces: Array[Node3D] = []:
	set(value):
		surfaces = value
		refresh()
## The keys of pieces that are left out of the world, as by deleting them in the editor.
@export var removed_pieces: PackedStringArray:
	set(value):
		removed_pieces = value
		refresh()
## Pieces are kept round this node. With no viewer at all, they follow the current camera, or else this node. In the editor
## they follow the editor's camera.
@export var viewer: Node3D
## Further viewers, such as a server's players.
@export var viewers: Array[Node3D] = []
## While off, nothing is drawn and nothing collides. Queries still work.
@export var enabled: bool = true:
	set(value):
		if value != enabled:
			enabled = value
			_start_again()
## Draws nothing and reads no model, for a server.
@export var collision_only: bool = false:
	set(value):
		collision_only = value
		_start_again()
## Every solid within this distance of a viewer is there.
@export_range(0, 500, 1, "or_greater", "suffix:m") var solids_within_m: float = 48.0:
	set(value):
		solids_within_m = clampf(value, 0.0, 1000.0)
		_live.note_settings()
		_is_disturbed = true
## No further change is begun once a frame has spent this long. Raise it behind a loading screen, to settle sooner.
@export_range(0.05, 16, 0.05, "suffix:ms") var frame_budget_ms: float = 0.2
## How long a frame may spend on calls of [member height_source] and [member biome_source], for each surface.
@export_range(0.05, 16, 0.05, "suffix:ms") var source_budget_ms: float = 1.0

## The ground, in place of the world file's: [code]func(points: PackedVector2Array) ->
## PackedFloat32Array[/code] gives the height at each (x, z), or NAN for a hole. It is called on the
## main thread. When its answers change, call [method invalidate].
var height_source: Callable:
	set(value):
		height_source = value
		refresh()
## The main surface's biomes: [code]func(points: PackedVector2Array) -> PackedStringArray[/code] names
## one of the world's at each point, or gives "" to leave it to their conditions.
var biome_source: Callable:
	set(value):
		biome_source = value
		refresh()

var _live: _LiveWorld
var _view: _PieceView
var _was_settled: bool = false
## Something has been asked to change since the last frame.
var _is_disturbed: bool = false


## An [UnderfootWorld] gives its own scatter the [param live] world to show.
func _init(live: _LiveWorld = null) -> void:
	_live = live if live != null else _LiveWorld.new(self)
	_view = _PieceView.new(self, _live.native)
	_live.pieces = _view
	_live.viewers.scatter = self
	_live.problems_changed.connect(update_configuration_warnings)
	_view.problem_found.connect(_live.note)


func _process(_delta: float) -> void:
	if not _is_disturbed and _live.holder == self and _live.follow_briefly():
		_was_settled = _was_settled and _live.status == 0
		return
	var was_unsettled: bool = not _was_settled or _is_disturbed
	_is_disturbed = false
	if _live.holder == self and (enabled or _live.has_world):
		_live.follow()
	# A scene instance's script may ask for something while it is added.
	_was_settled = (not enabled or _live.had_settled(_Live.PIECES)) and not _is_disturbed
	if _was_settled and was_unsettled:
		settled.emit()


func _notification(what: int) -> void:
	# Pieces on other nodes' surfaces would not leave with this one.
	if not surfaces.is_empty() and (what == NOTIFICATION_PREDELETE or what == NOTIFICATION_EXIT_TREE):
		_view.clear()


func _get_configuration_warnings() -> PackedStringArray:
	_view.check_models()
	return _live.get_problems() if Engine.is_editor_hint() else get_problems()


## Stands the piece [param id] on the ground at [param at], a Vector2 (x, z) or a Vector3 whose y is
## ignored. [param yaw] is in radians, and [param pose] is 0 to 4. The rule's pieces make way for it.
## Returns the placement or, with a warning, an empty Dictionary.
@warning_ignore_start("shadowed_variable_base_class")
## Stands the piece [param id] on the ground at [param at], which is a Vector2 (x, z) or a Vector3 whose y is ignored.
## [param yaw] is in radians, and [param pose] is 0 to 4. Scattered pieces make way for it. Returns the placement or, with
## a warning, an empty Dictionary.
func place(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> Dictionary:
	return _announce(placed, _ask(_live.native.place.bind(_hand(id, at, yaw, scale, pose), true), surface, {}))


## As [method place], but it displaces nothing. It returns an empty Dictionary unless [method can_place].
func plant(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> Dictionary:
	return _announce(placed, _ask(_live.native.place.bind(_hand(id, at, yaw, scale, pose), false), surface, {}))


## Whether there is ground there that is not too steep for the piece, and the piece keeps its gap from every solid piece.
## One with no solids need only be outside them. Exclusions and biomes do not count.
func can_place(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> bool:
	return _ask(_live.native.can_place.bind(_hand(id, at, yaw, scale, pose)), surface, false)
@warning_ignore_restore("shadowed_variable_base_class")


## Takes a piece away with what is attached to it, and moves nothing else. Returns whether a piece had that key.
func remove(key: String) -> bool:
	var answer: Dictionary = _live.native.remove(key) if _live.wait() else {}
	if answer.has("body"):
		_view.disable_shape(answer["body"], answer["index"])
	return not _announce(removed, _result_of(answer, {})).is_empty()


## The placement with that key, or an empty Dictionary.
func get_placement(key: String) -> Dictionary:
	return _result_of(_live.native.find(key), {}) if _live.wait() else {}


## The placements whose x and z are in [param region], whether or not they are streamed in. Each has
## [code]key[/code], [code]surface[/code], [code]piece[/code], [code]class[/code], [code]at[/code],
## [code]yaw_deg[/code], [code]scale[/code], [code]pose[/code], [code]radius_m[/code],
## [code]blocks[/code], [code]biome[/code] and [code]transform[/code].
func placements_in(region: Rect2, surface: Variant = null) -> Array[Dictionary]:
	var placements: Array[Dictionary] = []
	placements.assign(_ask(_live.native.placements_in.bind(region.abs()), surface, []))
	return placements


## The sockets of the placement with that key, of one [param kind] or of all. Each has [code]kind[/code],
## and [code]at[/code] and [code]dir[/code] in the scene's space.
func get_sockets(key: String, kind: String = "") -> Array[Dictionary]:
	var answer: Dictionary = _live.native.sockets(key) if _live.wait() else {}
	var sockets: Array[Dictionary] = []
	for socket: Dictionary in _result_of(answer, []):
		var space: Transform3D = get_surface_transform(answer["surface"])
		sockets.append(socket.merged({"at": space * socket["at"], "dir": (space.basis * socket["dir"]).normalized()}, true))
	return sockets.filter(func(socket: Dictionary) -> bool: return kind == "" or kind.nocasecmp_to(socket["kind"]) == 0)


## The placement that was hit, or an empty Dictionary. [param hit] is the Dictionary of a ray or shape
## query, a KinematicCollision3D or a RayCast3D.
func placement_from_hit(hit: Variant) -> Dictionary:
	if hit is Dictionary:
		var collider: Object = hit["collider"] if is_instance_valid(hit.get("collider")) else instance_from_id(hit.get("collider_id", 0))
		return placement_from_shape(collider, hit.get("shape", -1))
	if hit is KinematicCollision3D:
		return placement_from_shape(hit.get_collider(), hit.get_collider_shape_index())
	if hit is RayCast3D:
		return placement_from_shape(hit.get_collider(), hit.get_collider_shape())
	return {}


## The same, for a body and its shape's index, as [signal Area3D.body_shape_entered] gives them.
func placement_from_shape(body: Object, shape_index: int) -> Dictionary:
	var placement: Dictionary = _Bodies.placement_of(body, shape_index)
	return (placement if not placement.is_empty() else _LiveScenes.placement_of(body as Node)).duplicate()


## The ground's height at [param at], a Vector2 (x, z) or a Vector3. NAN where there is no ground.
func height_at(at: Variant, surface: Variant = null) -> float:
	return _ask(_live.native.height_at.bind(_on_plane(at)), surface, NAN)


## The surface's extent or, if it is endless, 512 m round the origin.
func get_bounds(surface: Variant = null) -> Rect2:
	return _ask(_live.native.bounds, surface, Rect2())


## From the surface's space to the scene's.
func get_surface_transform(surface: Variant = null) -> Transform3D:
	var found: _Surface = _surface(surface)
	return found.space() if found != null and found.is_in_scene() else global_transform


## The ids of the kit's pieces.
func get_piece_ids() -> PackedStringArray:
	return _view.models.pieces.keys() if _live.wait() else []


## The callables' answers have changed in [param region], as after sculpting or streaming.
func invalidate(region: Rect2) -> void:
	_live.native.invalidate(region.abs() if region.is_finite() else Rect2().grow(1e9))
	_is_disturbed = true


## Everything that has been placed, planted and removed, in a form that survives JSON,
## [method @GlobalScope.var_to_bytes] and RPCs.
func get_state() -> Dictionary:
	return JSON.parse_string(_live.native.state()["result"])


## Replaces the state. Returns [code]{"error", "stale_keys"}[/code]. A damaged state changes nothing, and
## [code]error[/code], otherwise "", says why. It emits neither [signal placed] nor [signal removed].
func set_state(state: Variant) -> Dictionary:
	_live.wait()
	var error: String = _live.native.set_state(JSON.stringify(state, "", false, true)).get("error", "")
	if error != "":
		push_warning("UnderfootScatter: the state is refused: ", error)
	_is_disturbed = true
	return {"error": error, "stale_keys": get_stale_keys() if error == "" else PackedStringArray()}


## The keys in the state that do not apply, because their site now grows something else or their
## piece or surface is gone. They stay in the state.
func get_stale_keys() -> PackedStringArray:
	return PackedStringArray(_result_of(_live.native.stale_keys(), []) if _live.wait() else [])


## Equal on two machines that grow the same pieces and solids. It cannot see what the callables answer.
func get_fingerprint() -> String:
	return String.num_uint64(_result_of(_live.native.fingerprint(), 0) if _live.wait() else 0, 16).lpad(16, "0")


## Await it before spawning at [param point], which is in the scene's space. The solids round the
## point then stay for five seconds, or as long as a viewer is near.
func wait_for_solids(point: Vector3) -> void:
	if enabled:
		await _live.wait_for_solids(point)


## Whether everything round the viewers is drawn and solid.
func is_settled() -> bool:
	# Whoever is told that it has not settled may await the signal.
	_was_settled = _was_settled and not _is_disturbed and (not enabled or _live.is_settled(_Live.PIECES))
	return _was_settled


## What is wrong with the world, its manifests and its models. Empty if nothing is.
func get_problems() -> PackedStringArray:
	if _live.wait(false) and not collision_only:
		_view.models.check(true)
		for problem: String in _view.models.problems():
			_live.note(problem)
	return _live.get_problems()


## While the world loads, the [code]stage[/code] and how much of that is [code]done[/code], from 0 to 1. Else empty.
func get_progress() -> Dictionary:
	return _live.get_progress()


## Whether its files are being read or its ground made, so that a question would have to wait. With
## [param waits_for_files] it waits for the first, which is brief, and so tells only of the second.
func is_loading(waits_for_files: bool = false) -> bool:
	return _live.is_making_ground() if waits_for_files else _live.is_loading()


## Writes the world file, the settings and the markers as one world file, with a manifest for each
## piece made from a source. Returns "", or what went wrong.
func save_world_file(path: String) -> String:
	return _view.source.save(path)


## Reads the files, settings, markers and surfaces again, and keeps the state. Only what differs is made again.
func refresh() -> void:
	_view.source.note_change()
	_live.refresh()
	_is_disturbed = true


## As [method refresh], and forgets the state.
func reload() -> void:
	_live.native.forget_state()
	refresh()


## Internal. Why the world could not be loaded, or "".
func get_load_error() -> String:
	return "" if not enabled or _live.wait() else _live.error


## Internal. For the editor's tools: what the scatter shows.
func get_view() -> _PieceView:
	return _view


## Internal. For navigation and the audit: the [code]snapshot[/code], the [code]node[/code] and the [code]space[/code] of
## each surface. There are none while nothing collides.
func take_snapshots() -> Array[Dictionary]:
	var taken: Array[Dictionary] = []
	for id: String in _view.surfaces.keys() if enabled and _live.wait() else []:
		var surface: _Surface = _view.find(id)
		if surface.is_in_scene():
			taken.append({"surface": id, "snapshot": UnderfootNativeSnapshot.new(), "node": surface.node, "space": surface.space()})
			_result_of(_live.native.take_pieces(id, taken[-1]["snapshot"]), null)
	return taken


func _start_again() -> void:
	_view.clear()
	_view.surfaces_changed.emit()
	_live.note_settings()
	_is_disturbed = true


# Null, with a warning unless the world itself is at fault, if there is none such.
func _surface(which: Variant) -> _Surface:
	var found: _Surface = _view.find(which) if _live.wait() else null
	if found == null and _live.has_world:
		push_warning("UnderfootScatter: ", which, " is not one of the surfaces")
	return found


# [param method] takes a surface's id.
func _ask(method: Callable, surface: Variant, fallback: Variant) -> Variant:
	var found: _Surface = _surface(surface)
	return _result_of(method.call(found.id), fallback) if found != null else fallback


# Warns of what went wrong in one call, which says nothing about the world itself.
func _result_of(answer: Dictionary, fallback: Variant) -> Variant:
	for message: String in [answer["error"]] if answer.has("error") else answer.get("warnings", []):
		push_warning("UnderfootScatter: ", message)
	return answer.get("result", fallback)


func _announce(about: Signal, placement: Dictionary) -> Dictionary:
	if not placement.is_empty():
		_is_disturbed = true
		about.emit(placement)
	return placement


func _hand(id: String, at: Variant, yaw: float, size: float, pose: int) -> Dictionary:
	return {"piece": id, "at": _on_plane(at), "yaw": yaw, "scale": size, "pose": pose}


func _on_plane(at: Variant) -> Vector2:
	if at is Vector3 or at is Vector3i:
		return Vector2(at.x, at.z)
	if at is Vector2 or at is Vector2i:
		return at
	push_warning("UnderfootScatter: ", at, " is not a point; give a Vector2 or a Vector3")
	return Vector2(NAN, NAN)
