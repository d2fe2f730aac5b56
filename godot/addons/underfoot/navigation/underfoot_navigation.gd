@tool
@icon("underfoot_navigation.svg")
class_name UnderfootNavigation
extends Node3D
## Exact navigation, measured from all that collides in a level.
##
## It builds on a worker when it enters the scene, or loads [member saved_file]. The first profile goes on the world's
## own navigation map, so a [NavigationAgent3D] works as it comes. Points are in global space, and
## [code]profile[/code] is an index into [member profiles].

## A build or load has ended, and Godot's server is being given the result. [param error] is empty if it went well.
## Otherwise the earlier navigation stays.
signal built(error: String)

const _Files := preload("../common/files.gd")
const _LevelReader := preload("../level/level_reader.gd")
const _Overlay := preload("overlay.gd")
const _Served := preload("served.gd")

## The level is this node and all under it. Without one, it is this node's parent.
@export var source: Node
## One build serves them all. Without any, there is one: the default player.
@export var profiles: Array[UnderfootAgentProfile] = []
## Which bodies are part of the level.
@export_flags_3d_physics var collision_mask: int = 0xffffffff
@export_flags_3d_navigation var navigation_layers: int = 1
## Keeps the roof of a sealed level as ground.
@export var keep_outside: bool = false
## If this file exists, it is loaded in place of a build.
@export_file("*.ufnav") var saved_file: String = ""

@export_group("Overlay")
@export var overlay_in_editor: bool = true:
	set(value):
		overlay_in_editor = value
		_show_overlay()
@export var overlay_in_game: bool = false:
	set(value):
		overlay_in_game = value
		_show_overlay()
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
var _shut_names: Dictionary[String, bool] = {}
var _served: Array[_Served] = []
var _maps: Dictionary[int, RID] = {}
var _overlay: _Overlay
var _problems: PackedStringArray = []


func _ready() -> void:
	set_process(false)
	# The level's other nodes may not be ready yet.
	_start_up.call_deferred()


func _process(_delta: float) -> void:
	if _job != null and _job.is_done():
		_finish()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENABLED:
		_start_up.call_deferred()
	if what != NOTIFICATION_PREDELETE:
		return
	for map: RID in _maps.values():
		NavigationServer3D.free_rid(map)


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Measures the level as it is now, in place of any build under way. Await [signal built].
func build() -> void:
	while is_inside_tree() and _level().is_inside_tree() and not _LevelReader.can_read(_level()):
		await get_tree().physics_frame
	if is_inside_tree():
		_start(&"build", _read_level())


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


## The shortest way: [code]found[/code], [code]points[/code], [code]length_m[/code], the [code]links[/code] that it
## takes, and the [code]reason[/code] if there is none.
func find_path(from: Vector3, to: Vector3, profile: int = 0) -> Dictionary:
	var path: Dictionary = _ask(&"find_path", profile, [from, to])
	if path.has("error"):
		return {"found": false, "points": PackedVector3Array(), "length_m": 0.0, "links": [], "reason": path["error"]}
	path["points"] = _space() * (path["points"] as PackedVector3Array)
	return path


func is_reachable(from: Vector3, to: Vector3, profile: int = 0) -> bool:
	return _ask(&"is_reachable", profile, [from, to]).get("found", false)


## The nearest point at which the profile can stand, or [constant Vector3.INF] if there is none.
func get_nearest_point(point: Vector3, profile: int = 0) -> Vector3:
	var nearest: Dictionary = _ask(&"nearest", profile, [point])
	return _space() * (nearest["point"] as Vector3) if nearest.has("point") else Vector3.INF


## A door's name is its node's or, in a map, its targetname.
func get_gate_names() -> PackedStringArray:
	var names: PackedStringArray = []
	for gate_name: String in _made["gates"]:
		if gate_name not in names:
			names.append(gate_name)
	return names


## Shuts or opens every door of that name, now and in later builds. Nothing is rebuilt.
func set_gate_shut(gate_name: String, is_shut: bool) -> void:
	_shut_names[gate_name.to_lower()] = is_shut
	if _native != null and not _made["gates"].any(func(known: String) -> bool: return known.nocasecmp_to(gate_name) == 0):
		push_warning("UnderfootNavigation: no door is named \"%s\"" % gate_name)
	_follow_gates()


## The profile's map on the [NavigationServer3D]. It stays the same from build to build.
func get_navigation_map(profile: int = 0) -> RID:
	if profile == 0:
		return get_world_3d().navigation_map
	if not _maps.has(profile):
		_maps[profile] = NavigationServer3D.map_create()
		NavigationServer3D.map_set_active(_maps[profile], true)
	return _maps[profile]


## Puts the agent on the profile's map, and lifts the limit at which Godot's search gives up without a word.
func set_up(agent: NavigationAgent3D, profile: int = 0) -> void:
	agent.set_navigation_map(get_navigation_map(profile))
	agent.path_search_max_polygons = 0


## The bounds of all that takes headroom, in this node's space less its scale. It builds nothing and warns of nothing.
func get_obstruction_bounds() -> Array[AABB]:
	var bounds: Array[AABB] = []
	bounds.assign(UnderfootNativeNavigation.new().obstruction_bounds(_read_level(), _Files.new()).get("bounds", []))
	return bounds


func _node_transform() -> Transform3D:
	return global_transform if is_inside_tree() else transform


# The navigation goes wherever the node is moved after a build.
func _space() -> Transform3D:
	return _node_transform() * _frame


# Where the node is and the way that it faces, but upright and in metres.
func _upright_space() -> Transform3D:
	var place: Transform3D = _node_transform()
	return Transform3D(Basis(Vector3.UP, atan2(place.basis.z.x, place.basis.z.z)), place.origin)


func _ask(method: StringName, profile: int, points: PackedVector3Array) -> Dictionary:
	if _native == null:
		return {"error": "the navigation is not built yet"}
	return _native.callv(method, [profile] + Array(_space().affine_inverse() * points))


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
	if not saved_file.is_empty() and FileAccess.file_exists(_Files.find(saved_file)):
		load_saved(saved_file)
	else:
		build()


func _build_and_save() -> void:
	await build()
	_saves_when_built = true


func _start(method: StringName, input: Variant) -> void:
	_saves_when_built = false
	_next_frame = _node_transform().affine_inverse() * _upright_space()
	_next = UnderfootNativeNavigation.new()
	var agents: Array = _profiles().map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary())
	_job = UnderfootNativeJob.new()
	_job.start(Callable(_next, method).bind(input, agents, _Files.new()), true, 0.0)
	set_process(true)


func _finish() -> void:
	var made: Dictionary = _job.finish()
	_job = null
	set_process(false)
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
	for served: _Served in _served:
		served.free()
	_served = []
	for profile: int in 0 if Engine.is_editor_hint() else (_made["profiles"] as Array).size():
		_served.append(_Served.new(_made["profiles"][profile], get_navigation_map(profile), navigation_layers))
		_served[-1].transform = _frame
		add_child(_served[-1], false, INTERNAL_MODE_BACK)
	_follow_gates()


func _follow_gates() -> void:
	var is_shut: Array[bool] = []
	for gate_name: String in _made["gates"]:
		is_shut.append(_shut_names.get(gate_name.to_lower(), false))
		_native.set_shut(is_shut.size() - 1, is_shut[-1])
	for served: _Served in _served:
		served.follow_gates(is_shut)


func _show_overlay() -> void:
	if _overlay != null:
		_overlay.free()
		_overlay = null
	var is_wanted: bool = overlay_in_editor if Engine.is_editor_hint() else overlay_in_game
	if is_wanted and overlay_profile in range((_made["profiles"] as Array).size()):
		_overlay = _Overlay.new(_made["profiles"][overlay_profile])
		_overlay.transform = _frame
		add_child(_overlay, false, INTERNAL_MODE_BACK)
