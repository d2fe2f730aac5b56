@tool
@icon("underfoot_scatter.svg")
class_name UnderfootScatter
extends Node3D
## Scatters pieces over the ground round its viewers, draws them and gives them solids.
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
const _Driver := preload("driver.gd")
const _LiveScenes := preload("live_scenes.gd")
const _Surfaces := preload("surfaces.gd")

## The world file. It is optional if there are [member settings]. Changing it for another forgets the state.
@export_file("*.json") var world_file: String = "":
	set(value):
		if world_file != "" and value != world_file:
			reload()
		world_file = value
		refresh()
## The rule, or changes to the world file's.
@export var settings: UnderfootSettings:
	set(value):
		if settings != null:
			settings.changed.disconnect(refresh)
		settings = value
		if settings != null:
			settings.changed.connect(refresh)
		refresh()
## Meshes or colliders to scatter on, in place of flat ground. Each gets its own pieces and carries them.
@export var surfaces: Array[Node3D] = []:
	set(value):
		surfaces = value
		refresh()
## Pieces are kept round this node. With no viewer at all, they follow the current camera.
@export var viewer: Node3D
## Further viewers, such as a server's players.
@export var viewers: Array[Node3D] = []
## While off, nothing is drawn and nothing collides. Queries still work.
@export var enabled: bool = true:
	set(value):
		if value != enabled:
			enabled = value
			_driver.restart()
## Draws nothing and reads no model, for a server.
@export var collision_only: bool = false:
	set(value):
		collision_only = value
		_driver.restart()
## Every solid within this distance of a viewer is there.
@export_range(0, 500, 1, "or_greater", "suffix:m") var solids_within_m: float = 48.0:
	set(value):
		solids_within_m = clampf(value, 0.0, 1000.0)
		_driver.restart()
## No further change is begun once a frame has spent this long. More settles sooner after a teleport.
@export_range(0.05, 16, 0.05, "suffix:ms") var frame_budget_ms: float = 0.2
## The same, for calls of [member height_source] and [member biome_source].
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

var _driver: _Driver = _Driver.new(self)
var _was_settled: bool = false


func _process(_delta: float) -> void:
	if _was_settled and _driver.is_quiet():
		return
	var was_unsettled: bool = not _was_settled or _driver.was_disturbed
	_driver.was_disturbed = false
	# A scene instance's script may ask for something while it is added.
	_was_settled = _driver.follow() and not _driver.was_disturbed
	var has_settled: bool = _was_settled and was_unsettled
	if has_settled:
		settled.emit()


func _notification(what: int) -> void:
	# Pieces on other nodes' surfaces would not leave with this one.
	if what == NOTIFICATION_PREDELETE or (what == NOTIFICATION_EXIT_TREE and not surfaces.is_empty()):
		_driver.restart()


func _get_configuration_warnings() -> PackedStringArray:
	return _driver.find_problems()


## Stands the piece [param id] on the ground at [param at], a Vector2 (x, z) or a Vector3 whose y is
## ignored. [param yaw] is in radians, and [param pose] is 0 to 4. The rule's pieces make way for it.
## Returns the placement or, with a warning, an empty Dictionary.
@warning_ignore_start("shadowed_variable_base_class")
func place(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> Dictionary:
	return _announce(placed, _driver.ask(&"place", surface, [[id, _on_plane(at), yaw, scale, pose], true], {}))


## As [method place], but it displaces nothing. It returns an empty Dictionary unless [method can_place].
func plant(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> Dictionary:
	return _announce(placed, _driver.ask(&"place", surface, [[id, _on_plane(at), yaw, scale, pose], false], {}))


## Whether there is ground that is not too steep for the piece, with its gap from every solid piece.
func can_place(
	id: String, at: Variant, yaw: float = 0.0, scale: float = 1.0, pose: int = 0, surface: Variant = null
) -> bool:
	return _driver.ask(&"can_place", surface, [[id, _on_plane(at), yaw, scale, pose]], false)
@warning_ignore_restore("shadowed_variable_base_class")


## Takes a piece away with what is attached to it, and moves nothing else. Returns whether a piece had that key.
func remove(key: String) -> bool:
	var placement: Dictionary = _driver.find(key, true)
	return not _announce(removed, placement).is_empty()


## The placement with that key, or an empty Dictionary.
func get_placement(key: String) -> Dictionary:
	return _driver.find(key, false)


## The placements whose x and z are in [param region], whether or not they are streamed in. Each has
## [code]key[/code], [code]surface[/code], [code]piece[/code], [code]class[/code], [code]at[/code],
## [code]yaw_deg[/code], [code]scale[/code], [code]pose[/code], [code]radius_m[/code],
## [code]blocks[/code], [code]biome[/code] and [code]transform[/code].
func placements_in(region: Rect2, surface: Variant = null) -> Array[Dictionary]:
	var placements: Array[Dictionary] = []
	placements.assign(_driver.ask(&"placements_in", surface, [region.abs()], []))
	return placements


## The sockets of the placement with that key, of one [param kind] or of all. Each has [code]kind[/code],
## and [code]at[/code] and [code]dir[/code] in the scene's space.
func get_sockets(key: String, kind: String = "") -> Array[Dictionary]:
	return _driver.sockets(key).filter(func(socket: Dictionary) -> bool: return kind == "" or kind.nocasecmp_to(socket["kind"]) == 0)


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
	return _driver.ask(&"height_at", surface, [_on_plane(at)], NAN)


## The surface's extent or, if it is endless, 512 m round the origin.
func get_bounds(surface: Variant = null) -> Rect2:
	var found: _Surfaces.Surface = _driver.surface(surface)
	return found.bounds if found != null else Rect2()


## From the surface's space to the scene's.
func get_surface_transform(surface: Variant = null) -> Transform3D:
	var found: _Surfaces.Surface = _driver.surface(surface)
	return found.space() if found != null else global_transform


## The ids of the kit's pieces.
func get_piece_ids() -> PackedStringArray:
	return _driver.piece_ids()


## The callables' answers have changed in [param region], as after sculpting or streaming.
func invalidate(region: Rect2) -> void:
	_driver.invalidate(region.abs())


## Everything that has been placed, planted and removed, in a form that survives JSON,
## [method @GlobalScope.var_to_bytes] and RPCs.
func get_state() -> Dictionary:
	return _driver.get_state()


## Replaces the state. Returns [code]{"error", "stale_keys"}[/code]. A damaged state changes nothing,
## and [code]error[/code], otherwise "", says why.
func set_state(state: Variant) -> Dictionary:
	var error: String = _driver.set_state(state)
	return {"error": error, "stale_keys": get_stale_keys() if error == "" else PackedStringArray()}


## The keys in the state that do not apply, because their site now grows something else or their
## piece or surface is gone. They stay in the state.
func get_stale_keys() -> PackedStringArray:
	return PackedStringArray(_driver.ask_all(&"stale_keys", []))


## Equal on two machines that grow the same pieces and solids. It cannot see what the callables answer.
func get_fingerprint() -> String:
	return String.num_uint64(_driver.ask_all(&"fingerprint", 0), 16).lpad(16, "0")


## Await it before spawning at [param point], which is in the scene's space. The solids round the
## point then stay for five seconds, or as long as a viewer is near.
func wait_for_solids(point: Vector3) -> void:
	var anchor: _Driver.Anchor = _driver.add_anchor(point)
	while is_inside_tree() and not anchor.is_solid:
		await get_tree().physics_frame
		# As behind a loading screen that pauses the game.
		if is_inside_tree() and not can_process():
			_driver.follow()
	# Queries see a new body only after a physics step.
	for step: int in 2:
		if is_inside_tree():
			await get_tree().physics_frame


## Whether everything round the viewers is drawn and solid.
func is_settled() -> bool:
	return _was_settled and _driver.is_settled()


## What is wrong with the world, its manifests and its models. Empty if nothing is.
func get_problems() -> PackedStringArray:
	return _driver.find_problems()


## Writes the world file, the settings and the markers as one world file, with a manifest for each
## piece made from a source. Returns "", or what went wrong.
func save_world_file(path: String) -> String:
	return _driver.save(path)


## Reads the files, settings, markers and surfaces again, and keeps the state.
func refresh() -> void:
	_driver.refresh()


## As [method refresh], and forgets the state.
func reload() -> void:
	_driver.forget_state()


## Why the world could not be loaded, or "".
func get_load_error() -> String:
	return _driver.load_error()


# The next three serve navigation and the audit.
func _pack(is_wanted: Callable) -> Array[Dictionary]:
	return _driver.pack(is_wanted)


func _revision() -> int:
	return _driver.revision


func _node_of(surface: String) -> Node3D:
	var found: _Surfaces.Surface = _driver.surface(surface)
	return found.node if found != null else null


func _announce(about: Signal, placement: Dictionary) -> Dictionary:
	if not placement.is_empty():
		about.emit(placement)
	return placement


func _on_plane(at: Variant) -> Variant:
	if at is Vector3 or at is Vector3i:
		return Vector2(at.x, at.z)
	return Vector2(at) if at is Vector2i else at
