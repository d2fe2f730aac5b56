@tool
@icon("underfoot_world.svg")
class_name UnderfootWorld
extends Node3D
## A whole world: terrain, water, scattered foliage, islands, voxels and maps, with a navmesh over all of it.
##
## Everything streams round the [member viewers], and nothing waits for it but a question about a world that is still
## loading. Whatever collides in the scene counts for navigation too, as do [UnderfootLink]s, and is followed as it moves.
## Points are in global space, and an [code]agent[/code] is a name or an index into the file's agents.

## The file has been read again. If [param error] is not empty, the earlier world stays.
signal reloaded(error: String)
## Everything round the viewers is drawn and solid and has navigation, at first and after each move or change.
signal settled
## The node of an island, a volume or a map has been made, as a viewer came near it or its file changed.
signal part_added(part: Node3D)

const _LevelReader := preload("../level/level_reader.gd")
const _Live := preload("live.gd")
const _LiveWorld := preload("live_world.gd")
const _Maps := preload("../navigation/maps.gd")
const _Navigator := preload("navigator.gd")
const _SceneFollower := preload("../level/scene_follower.gd")
const _Shaping := preload("shaping.gd")
const _WorldState := preload("world_state.gd")

## Often enough for a saved change to be there within a tenth of a second.
const _WATCH_MSEC: int = 15

## The world file. It is optional if there are [member settings].
@export_file("*.json") var world_file: String = "":
	set(value):
		if value != world_file:
			_shaping.forget()
		world_file = value
		_terrain.world_file = value
		_scatter.world_file = value
## Changes to the world file's seed, biomes, classes and pieces.
@export var settings: UnderfootSettings:
	get:
		return _scatter.settings
	set(value):
		_scatter.settings = value
## The keys of pieces that are left out of the world, as by deleting them in the editor.
@export var removed_pieces: PackedStringArray:
	get:
		return _scatter.removed_pieces
	set(value):
		_scatter.removed_pieces = value
## The nodes that the world streams round. With none, it follows the current camera. A server has no camera, so set them
## there.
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
		_terrain.solid_within_m = maxf(navigation_within_m, 128.0)
## Islands, volumes and maps are loaded this near a viewer.
@export_range(0, 10000, 1, "or_greater", "suffix:m") var parts_within_m: float = 1000.0:
	get:
		return _terrain.parts_within_m
	set(value):
		_terrain.parts_within_m = value
## Reads the world again when any of its files but a texture is saved. Files in an exported game's pack are not watched.
@export var reloads_on_save: bool = true:
	set(value):
		reloads_on_save = value
		_live.watch_msec = _WATCH_MSEC if value else 0
## Draws the ground and links of [member shown_agent], in the editor too.
@export var show_navigation: bool = false
## Whose navmesh [member show_navigation] draws, as an index into the file's agents.
@export_range(0, 16, 1, "or_greater") var shown_agent: int = 0
## What has been dug and built in the file's volumes, which is saved with the scene.
@export_storage var volume_edits: Dictionary = {}:
	get:
		return _terrain.volume_edits
	set(value):
		_terrain.volume_edits = value

var _live: _LiveWorld = _LiveWorld.new(self)
var _terrain: UnderfootTerrain = UnderfootTerrain.new(_live)
var _scatter: UnderfootScatter = UnderfootScatter.new(_live)
var _navigator: _Navigator = _Navigator.new(_live)
var _follower: _SceneFollower = _SceneFollower.new(_live, _navigator, _scatter)
var _shaping: _Shaping = _Shaping.new(_live, _scatter)
var _was_settled: bool = false
## The last whole frame left nothing of the scene to read or to draw.
var _is_routine: bool = false
## [method reload] has left slow ground to be made.
var _owes_reloaded: bool = false


func _init() -> void:
	_terrain.name = "Terrain"
	_scatter.name = "Scatter"
	add_child(_terrain, false, INTERNAL_MODE_FRONT)
	add_child(_scatter, false, INTERNAL_MODE_FRONT)
	viewers = viewers
	reloads_on_save = reloads_on_save
	_live.loaded.connect(_on_loaded)
	_live.problems_changed.connect(update_configuration_warnings)
	_live.ground.parts.added.connect(_on_part_added)


func _ready() -> void:
	_live.start()
	set_physics_process(ProjectSettings.get_setting_with_override(&"physics/3d/run_on_separate_thread"))


func _exit_tree() -> void:
	_follower.stop()
	_navigator.modifiers.stop()


func _physics_process(_delta: float) -> void:
	_follow_scene()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE or what == NOTIFICATION_EDITOR_POST_SAVE:
		_shaping.is_being_saved = what == NOTIFICATION_EDITOR_PRE_SAVE


func _process(_delta: float) -> void:
	if _is_routine and _live.follow_briefly():
		_was_settled = _was_settled and _live.status == 0
		_navigator.follow_briefly()
		_is_routine = _navigator.served.is_settled()
		return
	if _LevelReader.ServerBodies.can_be_read():
		_follow_scene()
	_shaping.follow()
	_live.follow()
	_navigator.follow(_drawn_agent(), _has_navigation() and _live.has_world)
	_is_routine = _is_navigation_current()
	var was_settled: bool = _was_settled
	_was_settled = _live.had_settled(_Live.GROUND | _Live.PIECES | _Live.NAVIGATION) and _is_routine
	if _was_settled and not was_settled:
		settled.emit()


func _get_configuration_warnings() -> PackedStringArray:
	if world_file == "" and settings == null:
		return ['Select this node, and press "Create a World" over the 3D view. Or set world_file.']
	_live.pieces.check_models()
	return _with_own_problems(_live.get_problems())


## Reads the files again now, and makes again only what differs. Placed and removed pieces are kept, and so are edits
## to voxels. Returns "", or why the earlier world stays. Ground that is slow to make is not waited for:
## [signal reloaded] tells when that has ended.
func reload() -> String:
	_owes_reloaded = false
	_live.wait(false)
	_live.refresh(_live.has_world)
	if _live.wait(false) and _live.error == "" and is_inside_tree():
		_live.look()
		_live.ground.parts.load_now(_live.viewers)
	_owes_reloaded = _live.is_loading()
	if _owes_reloaded:
		return ""
	reloaded.emit(_live.error)
	return _live.error


## What is wrong with the world, its volumes and its maps. Empty if nothing is. For an island's problems, ask its part.
func get_problems() -> PackedStringArray:
	return _with_own_problems(_scatter.get_problems())


## Whether its files are being read or its ground made, so that a question would have to wait. With
## [param waits_for_files] it waits for the first, which is brief, and so tells only of the second.
func is_loading(waits_for_files: bool = false) -> bool:
	return _live.is_making_ground() if waits_for_files else _live.is_loading()


## For a loading screen: the [code]stage[/code] that it is in, and how much of that is [code]done[/code], from 0 to 1.
## It is empty once the world round the viewers is there.
func get_progress() -> Dictionary:
	return _live.get_progress()


## Lays [param layer] over all the others. It has the keys of an entry in a world file's [code]ground.layers[/code]. Its
## points may be vectors or a [Curve3D], in this node's space. One that has the [code]name[/code] of another layer takes
## its place, and one with no name is [code]layer 1[/code], [code]layer 2[/code] and so on. Returns "", or why nothing has
## changed.
func add_layer(layer: Dictionary) -> String:
	var error: String = _shaping.add(layer)
	if error != "":
		push_warning("UnderfootWorld: ", error)
	return error


## Takes away a layer that was added, or one of the world's own. Returns whether there was one of that name.
func remove_layer(layer_name: String) -> bool:
	return _shaping.remove(layer_name)


## The middle line of the road, trail or river of that name, as it has been laid, in global space. A layer node's name is
## its path from this node. Empty if there is none.
func get_layer_line(layer_name: String) -> PackedVector3Array:
	var line: PackedVector3Array = _live.native.layer_line(layer_name).get("result", []) if _live.wait() else []
	return (global_transform if is_inside_tree() else transform) * line


## All that play has changed in the ground, the pieces and the voxels, for a saved game or a player who joins late. It
## survives JSON, [method @GlobalScope.var_to_bytes] and RPCs.
func get_state() -> Dictionary:
	return _WorldState.take(_shaping, _scatter, _terrain)


## Replaces all that. Returns what [method UnderfootScatter.set_state] does. A damaged state changes nothing.
func set_state(state: Variant) -> Dictionary:
	return _WorldState.restore(state, _shaping, _scatter, _terrain)


## Internal. For layer nodes and the editor's tools.
func get_shaping() -> _Shaping:
	return _shaping


## Internal. For [UnderfootCrowd]: the navigation of the agent of that index, as it now is.
func get_native_paths(agent: int) -> UnderfootNativePaths:
	return _navigator.paths_for([], agent)


## Its terrain, for the ground's heights, its materials and how finely it is drawn.
func get_terrain() -> UnderfootTerrain:
	return _terrain


## Its scatter, for finding, placing and removing pieces.
func get_scatter() -> UnderfootScatter:
	return _scatter


## The [UnderfootIsland], [UnderfootVoxels] or [UnderfootMap] of that name, or null. It is loaded if need be, and from then
## on stays wherever the viewers go. A reload replaces it only if its files or its entry have changed.
func get_part(part_name: String) -> Node3D:
	return _terrain.get_part(part_name)


## The names of all the file's islands, volumes and maps, loaded or not.
func get_part_names() -> PackedStringArray:
	return _terrain.get_part_names()


## The file's [code]start[/code], or null, and its [code]points[/code], [code]goals[/code], [code]keys[/code] and
## [code]locks[/code] by name. It waits for a world that is still loading.
func get_marks() -> Dictionary:
	var marks: Dictionary = _live.native.marks() if _live.wait() else {"start": null, "points": {}, "goals": {}, "keys": {}, "locks": {}}
	var place: Transform3D = global_transform if is_inside_tree() else transform
	if marks["start"] != null:
		marks["start"] = place * (marks["start"] as Vector3)
	for list: Dictionary in [marks["points"], marks["goals"], marks["keys"], marks["locks"]]:
		for key: String in list:
			list[key] = place * (list[key] as Vector3)
	return marks


## The file's agents, each with its name as [member Resource.resource_name]. With none there is one: the default player.
func get_agents() -> Array[UnderfootAgentProfile]:
	if _live.is_making_ground():
		_navigator.read_agents()
	return _navigator.agents


## The file's agent of that name or index, or null if there is none.
func get_agent(agent: Variant = 0) -> UnderfootAgentProfile:
	var agents: Array[UnderfootAgentProfile] = get_agents()
	return agents[_navigator.index_of(agent)] if _navigator.index_of(agent) >= 0 else null


## Await this before spawning at [param point]. What is within 48 m of the point is made before all else, and nothing
## further off is waited for. It works while the tree is paused.
func wait_for_solids(point: Vector3) -> void:
	await _live.wait_for_solids(point)


## Whether everything round the viewers is drawn and solid and has navigation.
func is_settled() -> bool:
	if _follows_scene() and is_inside_tree():
		_follower.look_for_changes()
	# Whoever is told that it has not settled may await the signal.
	_was_settled = _was_settled and _live.is_settled(_Live.GROUND | _Live.PIECES | _Live.NAVIGATION) and _is_navigation_current()
	return _was_settled


## As [method UnderfootNavigation.find_path], on the navigation that is there now.
func find_path(from: Vector3, to: Vector3, agent: Variant = 0, detour_m: float = INF) -> Dictionary:
	var path: Dictionary = _navigator.search(from, to, agent, detour_m, _has_navigation()).call(false)
	path.erase("meets_unbuilt")
	return path


## As [method find_path], but on a worker thread, which also builds any more navmesh that the path needs. Await it for the
## path.
func request_path(from: Vector3, to: Vector3, agent: Variant = 0, detour_m: float = INF) -> Signal:
	return _navigator.request(_navigator.search(from, to, agent, detour_m, _has_navigation()))


## Prepares the whole world on a worker, and keeps it so, after which [method request_path] finds a way of any length in
## milliseconds. That takes about 15 s for each square kilometre. Await it for "", or for why it could not.
func prepare_paths(agent: Variant = 0) -> String:
	while _live.is_loading():
		await (Engine.get_main_loop() as SceneTree).process_frame
	get_agents()
	var index: int = _navigator.index_of(agent)
	if index < 0 or not _has_navigation() or not _live.has_world:
		return "there is no such agent" if index < 0 else "there is no navigation"
	return await _navigator.far_paths.get_or_add(index, _Navigator.FarPaths.new()).start()


## How much of [method prepare_paths] is done, from 0 to 1.
func get_prepared_share(agent: Variant = 0) -> float:
	var index: int = _navigator.index_of(agent)
	return _navigator.far_paths[index].done if _navigator.far_paths.has(index) else 0.0


## Whether there is a path, on the navmesh that is built now. It is quicker than finding one.
func is_reachable(from: Vector3, to: Vector3, agent: Variant = 0) -> bool:
	return _navigator.paths_for([from, to], agent).is_reachable(from, to)


## The nearest point at which the agent can stand. See [method UnderfootNavigation.get_nearest_point].
func get_nearest_point(point: Vector3, agent: Variant = 0) -> Vector3:
	return _navigator.paths_for([point], agent).nearest(point)


## A random point that can be reached from [param centre]. See [method UnderfootNavigation.get_random_point].
func get_random_point(centre: Vector3, radius_m: float = INF, agent: Variant = 0, random_seed: int = -1) -> Vector3:
	return _Navigator.Queries.random_point(_navigator.paths_for([centre], agent), centre, radius_m, random_seed)


## Walks straight toward [param to], and stops where the navmesh ends. See [method UnderfootNavigation.raycast].
func raycast(from: Vector3, to: Vector3, agent: Variant = 0) -> Dictionary:
	return _navigator.paths_for([from], agent).raycast(from, to)


## How far the agent can move before it touches a wall. See [method UnderfootNavigation.get_wall_distance].
func get_wall_distance(point: Vector3, agent: Variant = 0, most_m: float = 50.0) -> float:
	return _navigator.paths_for([point], agent).wall_distance(point, most_m)


## How far all ground is from the nearest of the [param targets], up to [param within_m].
func get_distance_field(targets: PackedVector3Array, agent: Variant = 0, within_m: float = INF) -> UnderfootDistanceField:
	return _Navigator.Queries.distance_field(_navigator.paths_for(targets, agent), targets, within_m)


## The agent's map on the [NavigationServer3D], which has its tiles from the next [signal settled] on. The first agent's
## is the world's own. It is invalid if there is no such agent.
func get_navigation_map(agent: Variant = 0) -> RID:
	get_agents()
	if _navigator.index_of(agent) < 0:
		return RID()
	var map: RID = _navigator.served.map_of(_navigator.index_of(agent))
	_was_settled = _was_settled and _navigator.served.is_settled()
	return map


## Puts a [NavigationAgent3D] on the agent's map. See [method UnderfootNavigation.set_up].
func set_up(navigation_agent: NavigationAgent3D, agent: Variant = 0) -> void:
	_Maps.set_up(navigation_agent, get_navigation_map(agent))


## Where the agent stands if it is put at [param point] and falls at most [param fall_m], or [constant Vector3.INF].
func get_ground_point(point: Vector3, agent: Variant = 0, fall_m: float = INF) -> Vector3:
	return _navigator.ground_point(point, agent, fall_m)


## The name of the ground's material under a point of the scene, as for footsteps. It is [code]"water"[/code] in water, the
## biome's name where that has no material, and empty off the ground or over [param within_m] above or below it.
func get_material_at(point: Vector3, within_m: float = 0.5) -> String:
	var at: Vector3 = to_local(point)
	var ground: Dictionary = get_terrain().get_ground_at(Vector2(at.x, at.z))
	var over_m: float = at.y - ground["height_m"]
	if not (over_m >= -within_m and over_m <= within_m + ground["water_depth_m"]):
		return ""
	return "water" if ground["water_depth_m"] > 0.0 else ground["material"]


## The doors of its loaded maps and of the scene, once the navigation has begun. Those that share a name are listed by
## their paths.
func get_gate_names() -> PackedStringArray:
	return _Navigator.Gates.listed(_navigator.gate_names())


## Shuts or opens a door for paths: by its node or its path, or every door of one name. Nothing is rebuilt. Each door is
## open at first, and your game moves its body: a map's is in [code]get_part(map).get_bodies(door)[/code].
func set_gate_shut(gate: Variant, is_shut: bool) -> void:
	var is_known: bool = _navigator.gates.set_shut(gate, is_shut, _navigator.gate_names(), self)
	_navigator.served.follow_gates()
	var has_all_parts: bool = _live.ground.parts.loaded_nodes().size() == _live.ground.parts.names().size()
	if not is_known and _has_navigation() and has_all_parts and is_settled():
		push_warning("UnderfootWorld: there is no door \"%s\"; the doors are %s" % [gate, Array(get_gate_names())])


## Reads the whole scene again. Nodes are followed without it, so it is needed only for bodies that a script has made on
## the physics server, and for groups and metadata on a body's ancestors. Only tiles that then differ are rebuilt.
func refresh_navigation() -> void:
	_follower.refresh()


## How many tiles of navigation have been built so far.
func get_tiles_built() -> int:
	return _live.native.tiles_made(_Live.Output.NAVIGATION)


## How many tiles of each kind have been made so far: [code]ground_solids[/code], [code]piece_bodies[/code],
## [code]ground_meshes[/code], [code]batches[/code] and [code]navigation[/code].
func get_tile_counts() -> Dictionary:
	var counts: Dictionary = {}
	for output: String in _Live.Output:
		counts[output.to_lower()] = _live.native.tiles_made(_Live.Output[output])
	return counts


func _has_navigation() -> bool:
	return navigation_within_m > 0.0 and (show_navigation or not Engine.is_editor_hint())


func _follows_scene() -> bool:
	return _live.has_world and (_has_navigation() or _live.avoids_solids)


func _drawn_agent() -> int:
	return shown_agent if show_navigation and _has_navigation() else -1


func _is_navigation_current() -> bool:
	var within_m: float = navigation_within_m if _has_navigation() and _live.has_world else 0.0
	return _live.navigation_within_m == within_m and (not _follows_scene() or _follower.is_settled()) and _navigator.is_settled(_drawn_agent())


func _follow_scene() -> void:
	if _follows_scene():
		_follower.follow()
	else:
		_follower.stop()
	var within_m: float = navigation_within_m if _follower.has_read_all and _has_navigation() else 0.0
	if within_m != _live.navigation_within_m:
		_live.navigation_within_m = within_m
		_live.note_settings()


func _on_loaded(error: String, was_asked_for: bool) -> void:
	if error == "":
		_navigator.read_agents()
	if not was_asked_for or _owes_reloaded:
		_owes_reloaded = false
		reloaded.emit(error)


# The pieces of an island that moves go with it, and it has navigation of its own.
func _on_part_added(part: Node3D, entry: Dictionary) -> void:
	if entry["moves"]:
		_navigator.islands[entry["name"]] = part
	else:
		_navigator.islands.erase(entry["name"])
	_live.pieces.carry_with(entry["name"], part if entry["moves"] else null)
	part_added.emit(part)


func _with_own_problems(problems: PackedStringArray) -> PackedStringArray:
	if is_inside_tree() and global_basis.y.normalized().y < 0.9999:
		problems.append("The node is tilted, and its navigation and water with it. Turn it only about Y.")
	for part: Node in _live.ground.parts.loaded_nodes():
		for problem: String in part.get_problems() if part is UnderfootMap and (part.is_settled() or not Engine.is_editor_hint()) else []:
			if not Array(problems).any(func(known: String) -> bool: return known.contains(problem)):
				problems.append(problem)
	return problems
