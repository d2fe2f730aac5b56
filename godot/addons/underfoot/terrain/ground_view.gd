@tool
extends RefCounted
## What an [UnderfootTerrain] shows of a live world: its ground, its water and its parts.

signal problem_found(message: String)

const BodyKeeper := preload("body_keeper.gd")
const GroundMeshes := preload("ground_meshes.gd")
const GroundSolids := preload("ground_solids.gd")
const Live := preload("../world/live.gd")
const Parts := preload("parts.gd")
const Viewers := preload("../world/viewers.gd")

const _MESHES_USEC: int = 300
const _SOLIDS_USEC: int = 150
const _EDITOR_USEC: int = 3000
## The editor's camera is often far from what is being placed.
const _EDITOR_SOLID_M: float = 512.0

var meshes: GroundMeshes
var solids: GroundSolids
var parts: Parts
## Points under bodies that need ground, wherever the viewers are.
var footing: PackedVector3Array = []
## Such ground is solid only near viewers and bodies.
var is_tiled: bool = false

var _terrain: StaticBody3D
var _native: UnderfootNativeWorld
var _keeper: BodyKeeper


func _init(terrain: StaticBody3D, native: UnderfootNativeWorld) -> void:
	_terrain = terrain
	_native = native
	meshes = GroundMeshes.new(terrain)
	meshes.materials.problem_found.connect(problem_found.emit)
	solids = GroundSolids.new(terrain)
	parts = Parts.new(terrain, native)
	_keeper = BodyKeeper.new(terrain, native, solids, parts)


func add_to_settings(settings: Dictionary) -> void:
	settings["exact_within_m"] = _terrain.exact_within_m
	settings["error_per_m"] = maxf(_terrain.error_per_m, 0.0001)
	settings["solid_ground_within_m"] = maxf(_terrain.solid_within_m, _EDITOR_SOLID_M if Engine.is_editor_hint() else 1.0)
	settings["parts_within_m"] = _terrain.parts_within_m


## Calls [param change], which lays or removes layers, and returns what that does.
func reshape(change: Callable) -> Variant:
	var result: Variant = _keeper.carry_through(change)
	# Layers can turn flat ground into a heightfield.
	var ground: Dictionary = _native.ground()
	is_tiled = ground["is_tiled"]
	_keeper.set_ground(ground["bounds"], is_tiled)
	return result


## [param result] is a load's. After an error there is no world.
func take_world(result: Dictionary) -> void:
	var has_world: bool = result["error"] == ""
	var ground: Dictionary = _native.ground() if has_world else {"bounds": Rect2(), "is_tiled": false, "is_mesh": false}
	is_tiled = ground["is_tiled"]
	_keeper.set_ground(ground["bounds"], is_tiled)
	meshes.take_looks(_looks() if has_world and not ground["is_mesh"] else null)
	parts.island_material = meshes.island_material if meshes.materials.has_materials else null
	parts.set_entries(_native.parts() if has_world else [])
	if not ground["is_mesh"]:
		meshes.show_model(null)
	elif result["has_new_ground"] or not meshes.has_model():
		var snapshot: UnderfootNativeSnapshot = UnderfootNativeSnapshot.new()
		_native.take_terrain(snapshot)
		meshes.show_model(snapshot)


## One frame's work. [param is_absent] is true until the first world has been loaded.
func follow(status: int, viewers: Viewers, is_hurried: bool, is_absent: bool) -> void:
	var needs_solids: bool = status & 1 << Live.Output.GROUND_SOLIDS != 0
	var least_usec: int = _EDITOR_USEC if Engine.is_editor_hint() else 0
	if needs_solids:
		take_changes(Live.Output.GROUND_SOLIDS, maxi(Live.HURRIED_USEC if is_hurried else _SOLIDS_USEC, least_usec))
	if status & 1 << Live.Output.GROUND_MESHES != 0:
		take_changes(Live.Output.GROUND_MESHES, maxi(2 * Live.HURRIED_USEC if is_hurried else _MESHES_USEC, least_usec))
	meshes.follow()
	if not is_absent and status & Live.IS_LOADING == 0:
		parts.follow(viewers)
	footing = _keeper.follow(is_absent, needs_solids)


## It begins no change after [param budget_usec].
func take_changes(output: Live.Output, budget_usec: float) -> void:
	var deadline_usec: float = Time.get_ticks_usec() + budget_usec
	while Time.get_ticks_usec() < deadline_usec:
		var change: Dictionary = _native.next_change(output)
		if change.is_empty():
			return
		if change["kind"] == Live.Change.PROBLEM:
			problem_found.emit(change["message"])
		elif output == Live.Output.GROUND_MESHES:
			meshes.apply(change)
			if change["kind"] == Live.Change.GROUND_SWAP:
				meshes.take_looks(_looks())
		else:
			solids.apply(change)
			deadline_usec -= GroundSolids.later_usec(change)


func is_settled() -> bool:
	return meshes.is_settled() and parts.is_settled()


## Call it as the terrain enters and leaves the tree.
func watch_bodies(is_inside: bool, is_absent: bool) -> void:
	if is_inside:
		footing = _keeper.follow(is_absent, true)
	else:
		_keeper.stop()


func _looks() -> UnderfootNativeGroundLooks:
	var snapshot: UnderfootNativeSnapshot = UnderfootNativeSnapshot.new()
	_native.take_terrain(snapshot)
	var looks: UnderfootNativeGroundLooks = UnderfootNativeGroundLooks.new()
	looks.take_world(snapshot)
	return looks
