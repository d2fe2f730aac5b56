@tool
extends RefCounted
## What an [UnderfootScatter] shows of a live world: the instances, scenes and solids of its pieces.

signal problem_found(message: String)
## There are other surfaces, or one has got its node.
signal surfaces_changed

const Live := preload("../world/live.gd")
const PieceModels := preload("piece_models.gd")
const Pieces := preload("pieces.gd")
const RuleSource := preload("rule_source.gd")
const Surface := preload("surface.gd")
const Triangles := preload("../common/triangles.gd")

## The editor's camera is often some way from what is being placed.
const _EDITOR_SOLIDS_M: float = 128.0
const _EDITOR_USEC: int = 2000

var native: UnderfootNativeWorld
var source: RuleSource
var models: PieceModels
## By id. The main one is the first.
var surfaces: Dictionary[String, Surface] = {}

var _scatter: Node3D
var _moving: Array[Surface] = []
## By a change's id: the Batches, Bodies or LiveScenes that has it.
var _holders: Dictionary[int, Node] = {}
## Changes that wait for a model, in order, and whether any model has come since they were last looked at.
var _parked: Array[Dictionary] = []
var _has_new_models: bool = false
## By a class's name in lower case: its collision layer, mask and material.
var _physics: Dictionary[String, Array] = {}
var _has_disabled_shapes: bool = false


func _init(scatter: Node3D, native_world: UnderfootNativeWorld) -> void:
	_scatter = scatter
	native = native_world
	source = RuleSource.new(scatter)


func draws() -> bool:
	return not _scatter.collision_only


func add_to_settings(settings: Dictionary) -> void:
	if not _scatter.enabled:
		return
	var is_editor: bool = Engine.is_editor_hint()
	settings["solid_pieces_within_m"] = maxf(_scatter.solids_within_m, _EDITOR_SOLIDS_M if is_editor else 0.0)
	if draws():
		settings["live_within_m"] = models.live_within_m() if not is_editor else {}


## [param result] is a load's. After an error there is no world. Returns warnings.
func take_world(result: Dictionary) -> PackedStringArray:
	if result["error"] != "":
		clear()
		_set_surfaces([])
		models = null
		return []
	var names: Dictionary = native.names()
	for biome: String in names["biomes"]:
		source.callables.biome_indices[biome.to_lower()] = source.callables.biome_indices.size()
	if not source.callables.problem_found.is_connected(problem_found.emit):
		source.callables.problem_found.connect(problem_found.emit)
	_take_kit(result)
	_take_physics()
	_set_surfaces(names["surfaces"])
	var warnings: PackedStringArray = []
	for id: String in names["named"]:
		if not surfaces.has(id):
			warnings.append('%s: nothing is placed on the unknown surface "%s"; add it to the surfaces' % [_scatter.world_file, id])
	return warnings + models.problems()


## Takes everything away now. It comes again if the scatter is enabled.
func clear() -> void:
	for surface: Surface in surfaces.values():
		surface.free_pieces()
	_holders = {}
	_parked = []
	native.restart(Live.Output.PIECE_BODIES)
	native.restart(Live.Output.BATCHES)


## By id or by node, or the main one for null. Null if there is none.
func find(which: Variant) -> Surface:
	if which == null or which is String or which is StringName:
		return _with_node(surfaces.get(which if which != null else surfaces.keys().front()))
	for surface: Surface in surfaces.values():
		if is_same(which, surface.node) or is_same(which, surface.named_by):
			return surface
	return null


## Has a worker look for faults in the models, which are then told as they are found.
func check_models() -> void:
	if models != null and draws():
		models.check(false)


## Has the pieces of a world file's island go wherever [param island] does. Null leaves them where the file says.
func carry_with(id: String, island: Node3D) -> void:
	var surface: Surface = surfaces.get(id)
	if surface == null or surface.entry.is_empty():
		return
	_with_node(surface)
	if island != null:
		var carrier: RemoteTransform3D = RemoteTransform3D.new()
		island.add_child(carrier, false, Node.INTERNAL_MODE_BACK)
		carrier.remote_path = carrier.get_path_to(surface.node)
	surfaces_changed.emit()


func send_transforms() -> void:
	for surface: Surface in _moving:
		if surface.is_in_scene():
			native.set_surface_transform(surface.id, _scatter.global_transform.affine_inverse() * surface.space())


## One frame's work.
func follow(status: int, is_hurried: bool, is_awaited: bool) -> void:
	if _has_disabled_shapes and status & 1 << Live.Output.PIECE_BODIES == 0:
		_enable_kept_shapes()
	if models != null and models.is_busy():
		_take_models()
	if status & (Live.PIECES | Live.NAVIGATION) == 0 and _parked.is_empty():
		return
	var budget_usec: float = _EDITOR_USEC if Engine.is_editor_hint() else 1000.0 * _scatter.frame_budget_ms
	var hurried_usec: float = maxf(budget_usec, Live.HURRIED_USEC)
	var start_usec: int = Time.get_ticks_usec()
	var has_time: bool = true
	if status & 1 << Live.Output.PIECE_BODIES != 0:
		has_time = _take_bodies(start_usec + (hurried_usec if is_hurried or is_awaited else budget_usec))
	if has_time or is_hurried:
		_take_batches(Time.get_ticks_usec() + hurried_usec if is_hurried else start_usec + budget_usec)
	if not (_scatter.height_source.is_null() and _scatter.biome_source.is_null()):
		native.answer(int(1000.0 * _scatter.source_budget_ms))


## Whether it has no work for a frame in which the native world has none.
func is_idle() -> bool:
	return _parked.is_empty() and not _has_disabled_shapes and models != null and not models.is_busy()


func is_settled() -> bool:
	return _parked.is_empty()


## Turns a removed placement's shapes off now, some frames before its body is replaced.
func disable_shape(body: int, index: int) -> void:
	if is_instance_valid(_holders.get(body)):
		_holders[body].disable(body, index)
		_has_disabled_shapes = true


func _take_kit(result: Dictionary) -> void:
	var kit: UnderfootNativeKit = UnderfootNativeKit.new()
	native.take_kit(kit)
	var earlier: PieceModels = models
	models = PieceModels.new(kit, source.looks, result["models_fingerprint"])
	var has_same_models: bool = earlier == null or models.take_over(earlier, not result["has_new_rule"])
	if result["has_new_rule"] or not has_same_models:
		_parked = _parked.filter(func(change: Dictionary) -> bool: return change["kind"] == Live.Change.REMOVAL)
		native.restart(Live.Output.BATCHES)
	_has_new_models = true


func _take_physics() -> void:
	var physics: Dictionary[String, Array] = {}
	for entry: UnderfootClass in _scatter.settings.classes if source.has_settings() else []:
		if entry != null:
			physics[entry.name.to_lower()] = [entry.collision_layer, entry.collision_mask, entry.physics_material]
	if physics != _physics:
		_physics = physics
		native.restart(Live.Output.PIECE_BODIES)


func _set_surfaces(ids: Array) -> void:
	var islands: Dictionary[String, Dictionary] = {}
	for entry: Dictionary in native.parts() if ids.size() > 1 else []:
		islands[entry["name"]] = entry
	var earlier: Dictionary[String, Surface] = surfaces
	var has_lost_pieces: bool = false
	surfaces = {}
	for id: String in ids:
		var nodes: Array = source.surfaces.get(id, [null, _scatter if id == RuleSource.GROUND else null])
		var surface: Surface = earlier.get(id)
		var entry: Dictionary = islands.get(id, {}) if not source.surfaces.has(id) else {}
		if surface != null and _is_same(surface, nodes[1], entry):
			earlier.erase(id)
		else:
			has_lost_pieces = has_lost_pieces or surface != null
			surface = Surface.new(id)
			surface.node = nodes[1] if is_instance_valid(nodes[1]) else null
		surface.named_by = nodes[0] if is_instance_valid(nodes[0]) else null
		if is_instance_valid(surface.node) and entry.get("transform") != surface.entry.get("transform"):
			surface.node.transform = entry["transform"]
			native.set_surface_transform(id, entry["transform"])
		surface.entry = entry
		surfaces[id] = surface
	for surface: Surface in earlier.values():
		surface.free_pieces()
		if not surface.entry.is_empty() and is_instance_valid(surface.node):
			surface.node.queue_free()
	if has_lost_pieces:
		clear()
	_moving.assign(surfaces.values().filter(func(surface: Surface) -> bool: return surface.moves()))
	surfaces_changed.emit()


func _is_same(surface: Surface, node: Variant, entry: Dictionary) -> bool:
	if not entry.is_empty() or not surface.entry.is_empty():
		return entry.get("moves") == surface.entry.get("moves")
	if not is_instance_valid(node) or surface.node != node:
		return false
	return not is_instance_valid(surface.pieces) or not surface.moves() or surface.pieces.transform.is_equal_approx(Triangles.unscaling(node))


# A world file's island has a node of its own under the scatter, made when it is first needed.
func _with_node(surface: Surface) -> Surface:
	if surface != null and not surface.entry.is_empty() and not is_instance_valid(surface.node):
		surface.node = Node3D.new()
		surface.node.transform = surface.entry["transform"]
		_scatter.add_child(surface.node, false, Node.INTERNAL_MODE_BACK)
		surfaces_changed.emit()
	return surface


func _pieces_on(id: String) -> Pieces:
	return _with_node(surfaces[id]).get_pieces() if surfaces.has(id) else null


# Returns whether there is time left.
func _take_bodies(deadline_usec: float) -> bool:
	while true:
		var change: Dictionary = native.next_change(Live.Output.PIECE_BODIES)
		if change.is_empty():
			return true
		var pieces: Pieces = _pieces_on(change["surface"]) if change["kind"] == Live.Change.PIECE_BODY else null
		if pieces != null:
			pieces.bodies.apply(change, models, _physics.get(change["class"], []), native.placement_in_body.bind(change["id"]))
			_holders[change["id"]] = pieces.bodies
		elif change["kind"] != Live.Change.PIECE_BODY:
			_apply_other(change)
		if Time.get_ticks_usec() >= deadline_usec:
			break
	return false


func _take_batches(deadline_usec: float) -> void:
	if _has_new_models and not _unpark(deadline_usec):
		return
	while true:
		var change: Dictionary = native.next_batches(int(deadline_usec) - Time.get_ticks_usec())
		if change.is_empty():
			return
		# What is being replaced stays until all that replaces it can be drawn.
		var is_held_up: bool = not _parked.is_empty() and change["kind"] == Live.Change.REMOVAL
		if is_held_up or not _apply_batches(change):
			_parked.append(change)
		if Time.get_ticks_usec() >= deadline_usec:
			return


# Returns whether it got through them all. Until it has, no later change may overtake them.
func _unpark(deadline_usec: float) -> bool:
	var index: int = 0
	while index < _parked.size():
		if index > 0 and _parked[index]["kind"] == Live.Change.REMOVAL or not _apply_batches(_parked[index]):
			index += 1
			continue
		_parked.remove_at(index)
		if Time.get_ticks_usec() >= deadline_usec:
			return false
	_has_new_models = false
	return true


# False if it has to wait for a model.
func _apply_batches(change: Dictionary) -> bool:
	if change["kind"] != Live.Change.BATCH_GROUP:
		_apply_other(change)
		return true
	var model: PieceModels.Model = models.models.get(change["piece"])
	if model == null:
		models.load_model(change["piece"])
		return false
	var pieces: Pieces = _pieces_on(change["surface"])
	for batch: Dictionary in change["batches"] if pieces != null else []:
		if batch.has("live") and pieces.scenes.apply(batch, model):
			_holders[batch["id"]] = pieces.scenes
		elif not batch.has("live") and pieces.batches.apply(batch, model, native):
			_holders[batch["id"]] = pieces.batches
		else:
			_holders.erase(batch["id"])
	return true


func _apply_other(change: Dictionary) -> void:
	if change["kind"] == Live.Change.PROBLEM:
		problem_found.emit(change["message"])
		return
	var holder: Variant = _holders.get(change["id"])
	_holders.erase(change["id"])
	if is_instance_valid(holder):
		holder.remove(change["id"])


func _take_models() -> void:
	if models.take_loaded():
		_has_new_models = true
		for problem: String in models.problems():
			problem_found.emit(problem)


# Their pieces have come back before a worker looked.
func _enable_kept_shapes() -> void:
	_has_disabled_shapes = false
	for surface: Surface in surfaces.values():
		if is_instance_valid(surface.pieces):
			surface.pieces.bodies.enable_kept()
