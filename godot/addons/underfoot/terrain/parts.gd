@tool
extends RefCounted
## Keeps a node for each of a world's islands, volumes and maps that is near a viewer, nearest first.

## Its node has been made. It may have yet to be built.
signal added(part: Node3D, entry: Dictionary)

const Live := preload("../world/live.gd")
const Viewers := preload("../world/viewers.gd")
const VolumeEdits := preload("volume_edits.gd")

## The native library's.
enum Kind { ISLAND, VOXELS, MAP }

## Distances are measured again when a viewer has gone this far.
const _STEP_M: float = 16.0
## A part this near to a point that is awaited must be solid first.
const _AWAITED_M: float = 48.0
## So must one this near to where a body asks for ground.
const _FOOTING_M: float = 24.0
## A part is freed at this many times the distance at which it is loaded.
const _KEPT_SHARE: float = 1.25

var edits: VolumeEdits = VolumeEdits.new()
## For the islands that are made from now on. With null, each has its own.
var island_material: Material

var _terrain: StaticBody3D
var _native: UnderfootNativeWorld
## These are all by name in lower case. The entries are in the native world's order.
var _entries: Dictionary[String, Dictionary] = {}
var _nodes: Dictionary[String, Node3D] = {}
## A game has asked for them or may have moved them, so they stay.
var _pinned: Dictionary[String, bool] = {}
## The next is the last.
var _to_load: Array[String] = []
var _to_free: Array[String] = []
var _building: Array[String] = []
var _awaited: Array[String] = []
## Those that a body may stand on, and that are not solid yet.
var _under_bodies: Array[String] = []
var _measured_footing: PackedVector3Array = []
var _measured_for: PackedVector3Array = []
var _measured_wants: PackedByteArray = []
var _measured_within_m: float = -1.0
var _most_building: int = maxi(OS.get_processor_count() >> 1, 1)


func _init(terrain: StaticBody3D, native: UnderfootNativeWorld) -> void:
	_terrain = terrain
	_native = native


## A part whose entry is the same keeps its node, with all that the game has done to it.
func set_entries(list: Array) -> void:
	var earlier: Dictionary[String, Dictionary] = _entries
	_entries = {}
	for entry: Dictionary in list:
		_entries[(entry["name"] as String).to_lower()] = entry
	for part_name: String in _nodes.keys():
		var entry: Dictionary = _entries.get(part_name, {})
		if entry.is_empty() or entry.merged({"transform": null}, true) != earlier[part_name].merged({"transform": null}, true):
			_free(part_name)
		elif entry["transform"] != earlier[part_name]["transform"] and node_of(part_name) != null:
			_nodes[part_name].transform = entry["transform"]
	_to_load = []
	_to_free = []
	_under_bodies = []
	_measured_within_m = -1.0


## Frees them all, and keeps their edits under the name of their [param world_file].
func forget(world_file: String) -> void:
	set_entries([])
	_pinned = {}
	edits.set_aside(world_file)


## As the file spells them.
func names() -> PackedStringArray:
	return _entries.values().map(func(entry: Dictionary) -> String: return entry["name"])


## Null unless it is loaded.
func node_of(part_name: String) -> Node3D:
	var part: Variant = _nodes.get(part_name)
	return part if is_instance_valid(part) else null


func loaded_nodes() -> Array:
	return _nodes.values().filter(is_instance_valid)


## Loads it now if need be, and keeps it from then on. Null if there is none such.
func pin(part_name: String) -> Node3D:
	if _entries.has(part_name):
		_pinned[part_name] = true
		_load(part_name, false)
	return node_of(part_name)


## Loads every part now, or those that are near [param viewers]. Islands are still built on workers.
func load_now(viewers: Viewers = null) -> void:
	if viewers != null:
		_measure(viewers)
	for part_name: String in _to_load.duplicate() if viewers != null else _entries.keys():
		_load(part_name, false)
	_measured_within_m = -1.0


func get_edits() -> Dictionary:
	var all: VolumeEdits = VolumeEdits.new()
	all.idle = edits.idle.duplicate()
	all.taken_bounds = edits.taken_bounds
	for part_name: String in _nodes:
		if node_of(part_name) is UnderfootVoxels:
			all.keep(part_name, _nodes[part_name], _is_loading(part_name))
	return all.idle


func set_edits(all: Dictionary) -> void:
	edits.idle = all.duplicate()
	for part_name: String in _nodes:
		if node_of(part_name) is UnderfootVoxels:
			(_nodes[part_name] as UnderfootVoxels).edits = edits.take(_entries[part_name], _entries)


## One frame's work.
func follow(viewers: Viewers) -> void:
	if _entries.is_empty():
		return
	if _has_moved(viewers):
		_measure(viewers)
	if not _building.is_empty():
		_building = _building.filter(_is_building)
	if not _under_bodies.is_empty():
		_under_bodies = _under_bodies.filter(func(part_name: String) -> bool: return not _nodes.has(part_name) or _is_building(part_name))
	if not _to_free.is_empty():
		_free(_to_free.pop_back())
	elif not _to_load.is_empty() and (_building.size() < _most_building or _to_load[-1] in _awaited and _make_way()):
		_load(_to_load.pop_back(), true)


func is_settled() -> bool:
	if _entries.is_empty():
		return true
	return _measured_within_m >= 0.0 and _to_load.is_empty() and not _nodes.keys().any(_is_building)


## For the viewers that were last followed.
func are_awaited_solid() -> bool:
	return _entries.is_empty() or _measured_within_m >= 0.0 and _awaited.all(func(part_name: String) -> bool: return _nodes.has(part_name) and not _is_building(part_name))


## Whether a body at that point of the terrain's space would fall through a part that is not solid yet.
func is_missing_under(point: Vector3) -> bool:
	for part_name: String in _under_bodies:
		var box: AABB = ((_entries[part_name]["transform"] as Transform3D) * (_entries[part_name]["bounds"] as AABB)).grow(1.0)
		if box.has_point(Vector3(point.x, minf(point.y, box.end.y), point.z)):
			return true
	return false


func is_empty() -> bool:
	return _entries.is_empty()


func count_left() -> int:
	return _to_load.size() + _building.size()


func count_loaded() -> int:
	return _nodes.size() - _building.size()


func _has_moved(viewers: Viewers) -> bool:
	var count: int = viewers.wants.find(Live.Wants.FOOTING) if viewers.wants[-1] == Live.Wants.FOOTING else viewers.wants.size()
	if _measured_within_m != _terrain.parts_within_m or viewers.wants.slice(0, count) != _measured_wants:
		return true
	if viewers.points.slice(count) != _measured_footing:
		return true
	for index: int in count:
		if viewers.points[index].distance_squared_to(_measured_for[index]) > _STEP_M * _STEP_M:
			return true
	return false


func _measure(viewers: Viewers) -> void:
	_measured_for = viewers.points_wanting([Live.Wants.EVERYTHING, Live.Wants.SOLIDS, Live.Wants.SOLIDS_FIRST])
	_measured_wants = viewers.wants.slice(0, _measured_for.size())
	_measured_within_m = _terrain.parts_within_m
	var distances: Array = _native.part_distances(_measured_for)
	var awaited_points: PackedVector3Array = viewers.points_wanting([Live.Wants.SOLIDS_FIRST])
	var from_awaited: Array = _native.part_distances(awaited_points) if viewers.is_any_awaited() else []
	_measured_footing = viewers.points.slice(_measured_for.size())
	var from_bodies: Array = _native.part_distances(_measured_footing)
	var wanted: Array[Array] = []
	var part_names: Array[String] = _entries.keys()
	_to_free = []
	_awaited = []
	_under_bodies = []
	for index: int in part_names.size():
		var part_name: String = part_names[index]
		if from_bodies[index] <= _FOOTING_M:
			_under_bodies.append(part_name)
			distances[index] = minf(distances[index], _measured_within_m)
		elif distances[index] > _measured_within_m:
			distances[index] = minf(distances[index], _distance_to_edits(part_name, _measured_for))
		var is_awaited: bool = not from_awaited.is_empty() and minf(from_awaited[index], _distance_to_edits(part_name, awaited_points)) <= _AWAITED_M
		if is_awaited:
			_awaited.append(part_name)
		if _nodes.has(part_name):
			if distances[index] > _measured_within_m * _KEPT_SHARE + _AWAITED_M and not _pinned.has(part_name):
				_to_free.append(part_name)
		elif is_awaited or _pinned.has(part_name) or distances[index] <= _measured_within_m:
			wanted.append([-distances[index] if not is_awaited else 1.0, part_name])
	wanted.sort()
	_to_load.assign(wanted.map(func(pair: Array) -> String: return pair[1]))


# What has been built in a volume may reach far beyond what its file has.
func _distance_to_edits(part_name: String, points: PackedVector3Array) -> float:
	var volume: UnderfootVoxels = node_of(part_name) as UnderfootVoxels
	var bounds: Variant = edits.idle.get(part_name, {}).get("bounds")
	if volume != null:
		bounds = edits.taken_bounds.get(part_name) if _is_loading(part_name) else volume.get_bounds()
	if bounds == null:
		return INF
	var box: AABB = (_entries[part_name]["transform"] as Transform3D) * (bounds as AABB)
	var nearest: float = INF
	for point: Vector3 in points:
		nearest = minf(nearest, ((point - point.clamp(box.position, box.end)) * Vector3(1.0, 0.0, 1.0)).length())
	return nearest


# Gives up an island that nobody is waiting for, and returns whether there was one.
func _make_way() -> bool:
	for part_name: String in _building:
		if part_name not in _awaited and not _pinned.has(part_name) and _entries[part_name]["kind"] == Kind.ISLAND:
			_free(part_name)
			_to_load.push_front(part_name)
			return true
	return _building.all(func(part_name: String) -> bool: return part_name not in _awaited)


func _is_loading(volume_name: String) -> bool:
	return volume_name in _building and (node_of(volume_name) as UnderfootVoxels).loads_in_background


func _is_building(part_name: String) -> bool:
	var part: Node3D = node_of(part_name)
	if part == null:
		return false
	# As behind a loading screen that pauses the game.
	if part.is_inside_tree() and not part.can_process() and not part.is_settled():
		part.notification(Node.NOTIFICATION_PROCESS)
	return not part.is_settled()


func _load(part_name: String, in_background: bool) -> void:
	if _nodes.has(part_name):
		return
	var entry: Dictionary = _entries[part_name]
	var part: Node3D = _make(entry, in_background)
	part.name = (entry["name"] as String).validate_node_name()
	part.transform = entry["transform"]
	_nodes[part_name] = part
	_to_load.erase(part_name)
	_building.append(part_name)
	if entry["moves"]:
		_pinned[part_name] = true
	_terrain.add_child(part, true)
	if part is UnderfootIsland and part.is_inside_tree() and not Engine.is_editor_hint():
		(part as UnderfootIsland).finalize()
	added.emit(part, entry)


func _make(entry: Dictionary, in_background: bool) -> Node3D:
	if entry["kind"] == Kind.ISLAND:
		var island: UnderfootIsland = UnderfootIsland.new()
		island.whitebox_file = entry["file"]
		island.material = island_material
		if entry["moves"]:
			island.body = AnimatableBody3D.new()
			island.body.set(&"sync_to_physics", false)
			island.add_child(island.body)
		return island
	if entry["kind"] == Kind.VOXELS:
		var voxels: UnderfootVoxels = UnderfootVoxels.new()
		voxels.voxel_file = entry["file"]
		voxels.edits = edits.take(entry, _entries)
		voxels.collision_layer = _terrain.collision_layer
		voxels.loads_in_background = in_background
		return voxels
	var map: UnderfootMap = UnderfootMap.new()
	map.map_file = entry["file"]
	map.rules_file = entry["rules"]
	map.texture_folder = entry["textures"]
	map.units_per_m = entry["units_per_m"]
	map.collision_layer = _terrain.collision_layer
	map.loads_in_background = in_background
	return map


func _free(part_name: String) -> void:
	var part: Node3D = node_of(part_name)
	if part is UnderfootVoxels:
		edits.keep(part_name, part, _is_loading(part_name))
	_nodes.erase(part_name)
	_building.erase(part_name)
	if part != null:
		# This may be called from inside one of the part's own signals.
		_terrain.remove_child(part)
		part.queue_free()
