@tool
@icon("underfoot_navigation.svg")
class_name UnderfootNavigation
extends Node3D
## An exact navmesh, built from all that collides in a level.
##
## It builds on a worker when it enters the scene, or loads [member saved_file]. The first profile goes on the world's
## own navigation map, so a [NavigationAgent3D] works as it comes. Points are in global space, and
## [code]profile[/code] is an index into [member profiles].

## A build or load has ended, and Godot's server is being given the result. [param error] is empty if it went well.
## Otherwise the earlier navigation stays.
signal built(error: String)

const _Files := preload("../common/files.gd")
const _Gates := preload("gates.gd")
const _LevelReader := preload("../level/level_reader.gd")
const _Maps := preload("maps.gd")
const _Modifiers := preload("modifiers.gd")
const _Overlay := preload("overlay.gd")
const _PathRequest := preload("path_request.gd")
const _Queries := preload("queries.gd")
const _Served := preload("served.gd")

## The level is this node and all under it. Without one, it is this node's parent.
@export var source: Node
## The sizes of agent to build for. One build serves them all. With none, there is one: the default player.
@export var profiles: Array[UnderfootAgentProfile] = []
## Which bodies are part of the level.
@export_flags_3d_physics var collision_mask: int = 0xffffffff
## The navigation layers of its regions and links on Godot's server.
@export_flags_3d_navigation var navigation_layers: int = 1
## Keeps the roof of a sealed level as ground.
@export var keep_outside: bool = false
## If this file exists, it is loaded in place of a build, unless the level has changed since it was saved.
@export_file("*.ufnav") var saved_file: String = ""

@export_group("Overlay")
## Draws the navmesh and its links in the editor.
@export var overlay_in_editor: bool = true:
	set(value):
		overlay_in_editor = value
		_show_overlay()
## Draws them in the running game.
@export var overlay_in_game: bool = false:
	set(value):
		overlay_in_game = value
		_show_overlay()
## Whose navmesh is drawn, as an index into [member profiles].
@export_range(0, 16, 1, "or_greater") var overlay_profile: int = 0:
	set(value):
		overlay_profile = value
		_show_overlay()

@export_group("")
@warning_ignore("unused_private_class_variable")
@export_tool_button("Build", "Bake") var _build_button: Callable = build
@warning_ignore("unused_private_class_variable")
@export_tool_button("Build and Save", "Save") var _save_button: Callable = _build_and_save

var _native: UnderfootNativeNavigation
var _made: Dictionary = {"profiles": [], "gates": []}
## From the space that the navigation is in to this node's, and the same for the build under way.
var _frame: Transform3D
var _next_frame: Transform3D
var _next: UnderfootNativeNavigation
var _job: UnderfootNativeJob
var _saves_when_built: bool = false
var _gates: _Gates = _Gates.new()
var _modifiers: _Modifiers = _Modifiers.new(self)
var _requests: Array[_PathRequest] = []
var _served: Array[_Served] = []
var _maps: _Maps = _Maps.new()
var _overlay: _Overlay
var _problems: PackedStringArray = []


func _init() -> void:
	_modifiers.fell_behind.connect(set_process.bind(true))


func _ready() -> void:
	set_process(false)
	# The level's other nodes may not be ready yet.
	_start_up.call_deferred()


func _process(_delta: float) -> void:
	var has_caught_up: bool = _modifiers.catch_up()
	set_process(_job != null or _modifiers.is_behind)
	if _job != null and has_caught_up and _job.is_done():
		_finish()


func _enter_tree() -> void:
	if _native != null:
		_follow_modifiers.call_deferred()


func _exit_tree() -> void:
	_modifiers.stop()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENABLED:
		_start_up.call_deferred()


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Measures the level as it is now, in place of any build under way. Await [signal built].
func build() -> void:
	_measure("")


## Loads navigation that this node or [code]underfoot nav -o[/code] saved. Await [signal built].
func load_saved(path: String) -> void:
	_start(&"load", _Files.find(path))


## The build under way ends soon, with an error.
func cancel() -> void:
	if _job != null:
		_job.cancel()


## The [code]stage[/code] of the build under way, and how much of that is [code]done[/code]. Empty if there is none.
func get_progress() -> Dictionary:
	return _job.progress() if _job != null else {}


## Whether there is a navmesh to ask.
func is_built() -> bool:
	return _native != null


## The error, or the warnings, of the last build.
func get_problems() -> PackedStringArray:
	return _problems


## Writes the navigation and its profiles, whole or not at all.
func save(path: String = saved_file) -> Error:
	if _native == null or path.is_empty():
		return ERR_UNCONFIGURED
	return _Files.write_all({ResourceUID.ensure_path(path): _native.save()["bytes"]})


## The shortest path or, with costs, the cheapest. It has [code]found[/code], [code]points[/code], [code]length_m[/code],
## the [code]links[/code] that it takes, and the [code]reason[/code] if there is none. It is then [code]partial[/code] if
## its points lead to the nearest place that can be reached. It gives up on a path that is more than [param detour_m]
## longer than the straight line.
func find_path(from: Vector3, to: Vector3, profile: int = 0, detour_m: float = INF) -> Dictionary:
	return _search(from, to, profile, detour_m).call(false)


## As [method find_path], but on a worker thread. Await it for the path. It works while the tree is paused.
func request_path(from: Vector3, to: Vector3, profile: int = 0, detour_m: float = INF) -> Signal:
	return _PathRequest.start(_search(from, to, profile, detour_m), _requests)


## Whether [method find_path] would find a way. It is quicker, since it needs none.
func is_reachable(from: Vector3, to: Vector3, profile: int = 0) -> bool:
	return get_native_paths(profile).is_reachable(from, to)


## The nearest point at which the profile can stand, or [constant Vector3.INF] if there is none.
func get_nearest_point(point: Vector3, profile: int = 0) -> Vector3:
	return get_native_paths(profile).nearest(point)


## A random point that can be reached from [param centre] without going further than [param radius_m] from it. It may have
## no way back. A [param random_seed] of 0 or more always gives the same point. Returns [constant Vector3.INF] if the
## centre is off the navmesh. Every such point is equally likely.
func get_random_point(centre: Vector3, radius_m: float = INF, profile: int = 0, random_seed: int = -1) -> Vector3:
	return _Queries.random_point(get_native_paths(profile), centre, radius_m, random_seed)


## Walks straight toward [param to], as seen from above. It takes stairs but no links, and stops at the edge of a platform.
## Returns whether it [code]hit[/code] a wall or an edge, the [code]position[/code] that it came to, and the
## [code]normal[/code] of what it hit. That points away from it.
func raycast(from: Vector3, to: Vector3, profile: int = 0) -> Dictionary:
	return get_native_paths(profile).raycast(from, to)


## How far the agent can move before it touches a wall or is at an edge, up to [param most_m]. Add its radius for the
## distance to the wall itself. It is 0 off the navmesh.
func get_wall_distance(point: Vector3, profile: int = 0, most_m: float = 50.0) -> float:
	return get_native_paths(profile).wall_distance(point, most_m)


## How far all ground is from the nearest of the [param targets], up to [param within_m].
func get_distance_field(targets: PackedVector3Array, profile: int = 0, within_m: float = INF) -> UnderfootDistanceField:
	return _Queries.distance_field(get_native_paths(profile), targets, within_m)


## The names of the doors. A door's name is its node's or, in a map, its targetname. Doors that share a name are listed by
## their paths, such as [code]./House/Door[/code].
func get_gate_names() -> PackedStringArray:
	return _Gates.listed(_made["gates"])


## Shuts or opens a door, now and in later builds: by its node or its path, or every door of one name. Nothing is rebuilt.
func set_gate_shut(gate: Variant, is_shut: bool) -> void:
	if not _gates.set_shut(gate, is_shut, _made["gates"], _level() if gate is Node else null) and _native != null:
		push_warning("UnderfootNavigation: no door is named \"%s\"" % gate)
	_follow_gates()


## The profile's map on the [NavigationServer3D]. It stays the same from build to build.
func get_navigation_map(profile: int = 0) -> RID:
	return _maps.of(profile, get_world_3d())


## Puts the agent on the profile's map, and lifts the limit at which Godot's search gives up without a word.
func set_up(agent: NavigationAgent3D, profile: int = 0) -> void:
	_Maps.set_up(agent, get_navigation_map(profile))


## The bounds of all that takes headroom, in this node's space less its scale. It builds nothing and warns of nothing.
func get_obstruction_bounds() -> Array[AABB]:
	var bounds: Array[AABB] = []
	bounds.assign(UnderfootNativeNavigation.new().obstruction_bounds(_read_level(), _Files.new()).get("bounds", []))
	return bounds


## Internal. For [UnderfootCrowd]: the profile's navigation, as it now is.
func get_native_paths(profile: int) -> UnderfootNativePaths:
	var paths: UnderfootNativePaths = UnderfootNativePaths.new()
	if _native != null:
		var space: Transform3D = _space()
		_native.take_paths(profile, space, _gates.shut, paths)
		_modifiers.apply_to(paths, space)
	return paths


func _node_transform() -> Transform3D:
	return global_transform if is_inside_tree() else transform


# The navigation goes wherever the node is moved after a build.
func _space() -> Transform3D:
	return _node_transform() * _frame


# Where the node is and the way that it faces, but upright and in metres.
func _upright_space() -> Transform3D:
	var place: Transform3D = _node_transform()
	return Transform3D(Basis(Vector3.UP, atan2(place.basis.z.x, place.basis.z.z)), place.origin)


func _search(from: Vector3, to: Vector3, profile: int, detour_m: float) -> Callable:
	if _native != null and (profile < 0 or profile >= (_made["profiles"] as Array).size()):
		return _Queries.no_path.bind("there is no such profile; give an index into profiles").unbind(1)
	return _Queries.find.bind(get_native_paths(profile), [from, to, detour_m, get_instance_id(), profile], _modifiers.carriers, {})


func _follow_modifiers() -> void:
	if is_inside_tree() and not Engine.is_editor_hint():
		_modifiers.start(_level(), collision_mask, _profiles())


func _profiles() -> Array[UnderfootAgentProfile]:
	var all: Array[UnderfootAgentProfile] = []
	for index: int in maxi(profiles.size(), 1):
		all.append(profiles[index] if index < profiles.size() and profiles[index] != null else UnderfootAgentProfile.new())
	return all


func _level() -> Node:
	return source if source != null else self if self == get_tree().edited_scene_root else get_parent()


func _read_level() -> Dictionary:
	var level: Node = _level()
	var read_in: Transform3D = _LevelReader.space_of(level, _upright_space())
	var reader: _LevelReader = _LevelReader.new(self, read_in, collision_mask, _profiles())
	reader.read(level)
	var into_space: PackedVector3Array = _LevelReader.columns_of(Transform3D.IDENTITY if read_in == _upright_space() else _upright_space().affine_inverse() * read_in)
	return reader.found.merged({"name": str(name), "transform": into_space, "keep_outside": keep_outside, "errors": reader.errors}, true)


func _start_up() -> void:
	# A level that is disabled has no bodies in physics yet.
	if _job != null or _native != null or _LevelReader.Collider.is_disabled(self):
		return
	_measure(_Files.find(saved_file) if not saved_file.is_empty() and FileAccess.file_exists(_Files.find(saved_file)) else "")


# The file at [param saved_path], if there is one, stands in for the build while it fits the level.
func _measure(saved_path: String, saves: bool = false) -> void:
	while is_inside_tree() and _level().is_inside_tree() and not _LevelReader.can_read(_level()):
		await get_tree().physics_frame
	if is_inside_tree():
		_start(&"build", _read_level().merged({"saved_path": saved_path}))
		_saves_when_built = saves


func _build_and_save() -> void:
	_measure("", true)


func _start(method: StringName, input: Variant) -> void:
	_saves_when_built = false
	_next_frame = _node_transform().affine_inverse() * _upright_space()
	_next = UnderfootNativeNavigation.new()
	var agents: Array = _profiles().map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary().merged({"prepares_paths": not Engine.is_editor_hint()}))
	_follow_modifiers()
	_job = UnderfootNativeJob.new()
	_job.start(_make.bind(Callable(_next, method).bind(input, agents, _Files.new()), _next), true, 0.0)
	set_process(true)


# [param _native_held] is kept alive by the call.
static func _make(work: Callable, _native_held: UnderfootNativeNavigation) -> Dictionary:
	var made: Dictionary = work.call()
	for own: Dictionary in made.get("profiles", []):
		_Served.add_polygons(own)
	return made


func _finish() -> void:
	var made: Dictionary = _job.finish()
	_job = null
	_problems = made["warnings"] if made.has("warnings") else [made["error"]]
	if not made.has("error"):
		_native = _next
		_frame = _next_frame
		_made = made
		_serve()
		_show_overlay()
		if _saves_when_built and save() != OK:
			_problems.append("Nothing was saved. Set saved_file to a path that can be written.")
	_next = null
	update_configuration_warnings()
	if not Engine.is_editor_hint() and made.get("error") != "cancelled":
		for problem: String in _problems:
			push_warning("UnderfootNavigation: ", problem)
	built.emit(made.get("error", ""))


func _serve() -> void:
	var count: int = 0 if Engine.is_editor_hint() else (_made["profiles"] as Array).size()
	while _served.size() > count:
		_served.pop_back().free()
	for profile: int in count:
		if profile == _served.size():
			_served.append(_Served.new(get_navigation_map(profile)))
			add_child(_served[-1], false, INTERNAL_MODE_BACK)
		_served[profile].transform = _frame
		_served[profile].serve(_made["profiles"][profile], _made["gates"], navigation_layers)
	_follow_gates()


func _follow_gates() -> void:
	for served: _Served in _served:
		served.follow_gates(_gates)


func _show_overlay() -> void:
	if _overlay != null:
		_overlay.free()
		_overlay = null
	var is_wanted: bool = overlay_in_editor if Engine.is_editor_hint() else overlay_in_game
	if is_wanted and overlay_profile in range((_made["profiles"] as Array).size()):
		_overlay = _Overlay.new(_made["profiles"][overlay_profile])
		_overlay.transform = _frame
		add_child(_overlay, false, INTERNAL_MODE_BACK)
