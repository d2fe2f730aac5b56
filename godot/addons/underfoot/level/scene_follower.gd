@tool
extends RefCounted
## Tells a live world's navigation of all that collides in its scene, and of each change to that. Godot has no signal for
## another node's move, so it looks at some of them in each frame.

const Files := preload("../common/files.gd")
const Gates := preload("../navigation/gates.gd")
const LevelReader := preload("level_reader.gd")
const Live := preload("../world/live.gd")
const LiveWorld := preload("../world/live_world.gd")
const Navigator := preload("../world/navigator.gd")
const SceneSource := preload("scene_source.gd")
const Surface := preload("../scatter/surface.gd")

const _MOVES_IN_A_FRAME: int = 200
## Looking at what nodes are made of takes about this long in a frame, on average.
const _CHECKS_USEC: int = 25
const _LEAST_CHECKS: int = 4
const _READING_USEC: int = 1000
## Navigation rests this long before nodes that keep moving are read again.
const _MOVING_MSEC: int = 500
## A world that moves this far at once has had its origin shifted.
const _SHIFT_M: float = 50.0
const _SERVER_BODIES_KEY: int = 0

## It has been through the whole scene once, so tiles will not be built in vain.
var has_read_all: bool = false

var _live: LiveWorld
var _navigator: Navigator
var _world: Node3D
var _scatter: UnderfootScatter
var _tree: SceneTree
## By key, which is a node's instance id or, for the world's own pieces, its negative.
var _sources: Dictionary[int, SceneSource] = {}
var _order: Array[SceneSource] = []
var _is_order_stale: bool = false
var _next_move: int = 0
var _next_check: int = 0
var _check_debt_usec: int = 0
## Nodes whose children have yet to be looked at, and sources that have yet to be read.
var _unseen: Array = []
var _due: Dictionary[SceneSource, bool] = {}
## Those that keep moving are read together, once navigation has rested since the last time. So it does settle.
var _moving: Dictionary[SceneSource, bool] = {}
var _busy_msec: int = 0
var _needs_server_bodies: bool = false
var _scale: Vector3 = Vector3.ONE
var _avoids_solids: bool = false
var _origin: Vector3
var _shifted_until: int = 0


func _init(live: LiveWorld, navigator: Navigator, scatter: UnderfootScatter) -> void:
	_live = live
	_navigator = navigator
	_world = live.holder
	_scatter = scatter
	live.pieces.surfaces_changed.connect(_follow_surfaces)


## Has everything read again.
func refresh() -> void:
	if _tree == null:
		return
	_unseen = [_tree.edited_scene_root if Engine.is_editor_hint() and _tree.edited_scene_root != null else _tree.root]
	_needs_server_bodies = true
	for source: SceneSource in _sources.values():
		_due[source] = true


func stop() -> void:
	if _tree == null:
		return
	_tree.node_added.disconnect(_on_node_added)
	_tree.node_removed.disconnect(_on_node_removed)
	_tree = null
	has_read_all = false
	for source: SceneSource in _sources.values():
		_remove(source)


func is_settled() -> bool:
	return _tree != null and _unseen.is_empty() and _due.is_empty() and not _needs_server_bodies


## One frame's work.
func follow() -> void:
	if _tree == null:
		_start()
	if not LevelReader.scale_of(_world.global_transform).is_equal_approx(_scale):
		_scale = LevelReader.scale_of(_world.global_transform)
		refresh()
	if _live.avoids_solids != _avoids_solids:
		_avoids_solids = _live.avoids_solids
		refresh()
	if _is_order_stale:
		_is_order_stale = false
		_order = _sources.values()
	_look_for_moves()
	_check_makings()
	if not is_settled() or _live.status & Live.NAVIGATION != 0:
		_busy_msec = Time.get_ticks_msec()
	elif Time.get_ticks_msec() > _busy_msec + _MOVING_MSEC:
		_due.merge(_moving)
		_moving.clear()
	if not is_settled():
		_read_due(Time.get_ticks_usec() + _READING_USEC)
		has_read_all = has_read_all or is_settled()


## For a caller that asks whether all is settled. In the editor an edit can change what a node is made of, which
## [method follow] may take many frames to see.
func look_for_changes() -> void:
	for source: SceneSource in _sources.values() if Engine.is_editor_hint() else []:
		source.check_makings()
	_look_for_moves()


func _look_for_moves() -> void:
	# A body that is synced to physics follows a shift of the origin a tick late.
	if _world.global_position.distance_to(_origin) > _SHIFT_M:
		_shifted_until = Engine.get_physics_frames() + 2
	_origin = _world.global_position
	if Engine.get_physics_frames() < _shifted_until:
		return
	var to_world: Transform3D = _world.global_transform.affine_inverse()
	for turn: int in mini(_order.size(), _MOVES_IN_A_FRAME):
		_next_move = (_next_move + 1) % _order.size()
		var source: SceneSource = _order[_next_move]
		if source.node == null or source.is_stale and _note_due(source) or not source.has_solids:
			continue
		if not source.follow(to_world * source.node.global_transform if source.island == null else _place_of(source)):
			continue
		# A door that swings open still counts where it stands when it is shut.
		if source.is_gate and not Engine.is_editor_hint() and not _navigator.gates.is_shut(Gates.name_of(source.node, _world)) and not _has_parent_moved(source):
			continue
		if source.keeps_moving():
			_moving[source] = true
		else:
			_due[source] = true


func _has_parent_moved(source: SceneSource) -> bool:
	return not (_place_of(source) * source.node.transform.affine_inverse()).is_equal_approx(source.parent_place)


func _note_due(source: SceneSource) -> bool:
	_due[source] = true
	return true


func _start() -> void:
	_tree = _world.get_tree()
	_origin = _world.global_position
	_tree.node_added.connect(_on_node_added)
	_tree.node_removed.connect(_on_node_removed)
	refresh()
	_follow_surfaces()


func _check_makings() -> void:
	var start_usec: int = Time.get_ticks_usec()
	_check_debt_usec = maxi(_check_debt_usec - _CHECKS_USEC, 0)
	for turn: int in _order.size() if _check_debt_usec == 0 else 0:
		_next_check = (_next_check + 1) % _order.size()
		var source: SceneSource = _order[_next_check]
		if source.node != null:
			source.check_makings()
		if turn + 1 >= _LEAST_CHECKS and Time.get_ticks_usec() > start_usec + _CHECKS_USEC:
			break
	_check_debt_usec += maxi(Time.get_ticks_usec() - start_usec - _LEAST_CHECKS * _CHECKS_USEC, 0)


func _on_node_added(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionPolygon3D:
		_touch(node.get_parent())
	elif (SceneSource.suits(node) or node is GeometryInstance3D and LevelReader.Collider.role_of(node) not in ["", "ignore", "0"]) and not _sources.has(node.get_instance_id()) and _counts(node):
		_add(SceneSource.new(node.get_instance_id(), node))


func _on_node_removed(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionPolygon3D:
		_touch(node.get_parent())
	for key: int in [node.get_instance_id(), -node.get_instance_id()]:
		if _sources.has(key):
			_remove(_sources[key])


func _touch(node: Node) -> void:
	if node != null and _sources.has(node.get_instance_id()):
		_due[_sources[node.get_instance_id()]] = true


func _add(source: SceneSource) -> void:
	_sources[source.key] = source
	_due[source] = true
	_is_order_stale = true


func _remove(source: SceneSource) -> void:
	if source.has_solids:
		_live.native.set_scene_solids(source.key, {})
	source.node = null
	_sources.erase(source.key)
	_due.erase(source)
	_moving.erase(source)
	_is_order_stale = true


# Another world, terrain or scatter is a level of its own unless it is under this one, and this one's own are known.
func _counts(node: Node) -> bool:
	if node == _scatter or node == _live.viewers.terrain or not LevelReader.is_read_alone(node):
		return false
	if _world.is_ancestor_of(node):
		return true
	while node != null and node is not UnderfootWorld and node is not UnderfootTerrain and node is not UnderfootScatter:
		node = node.get_parent()
	return node == null


func _follow_surfaces() -> void:
	for surface: Surface in _live.pieces.surfaces.values() if _tree != null else []:
		if not surface.is_in_scene():
			continue
		var key: int = -surface.node.get_instance_id()
		if not _sources.has(key):
			_add(SceneSource.new(key, surface.node))
		_sources[key].surface = surface.id
		if _sources[key].pieces_as != _pieces_as(surface):
			_due[_sources[key]] = true


# All that decides how a surface's pieces count.
func _pieces_as(surface: Surface) -> Array:
	return [surface.id, _scatter.enabled, LevelReader.class_layers_of(_scatter), _navigator.islands.get(surface.id)]


func _read_due(deadline_usec: int) -> void:
	while not _unseen.is_empty() and Time.get_ticks_usec() < deadline_usec:
		var node: Variant = _unseen.pop_back()
		if is_instance_valid(node) and node.is_inside_tree():
			_on_node_added(node)
			_unseen.append_array(node.get_children(true) if not LevelReader.holds_nothing(node) else [])
	for source: SceneSource in _due.keys():
		_due.erase(source)
		_read(source)
		if Time.get_ticks_usec() >= deadline_usec:
			return
	if _needs_server_bodies and _unseen.is_empty():
		_needs_server_bodies = false
		var reader: LevelReader = _reader_in(_world)
		reader.read_server_bodies_of(_world)
		_send(_SERVER_BODIES_KEY, reader, "")


func _read(source: SceneSource) -> void:
	if source.node == null:
		return
	# A volume or a map that is still loading would have to be waited for.
	if (source.node is UnderfootVoxels or source.node is UnderfootMap) and not source.node.is_settled():
		_due[source] = true
		return
	var space: String = _space_of(source)
	source.island = _navigator.islands.get(space)
	var reader: LevelReader = _reader_in(source.island if source.island != null else _world)
	var surface: Surface = _live.pieces.surfaces.get(source.surface)
	if source.key > 0:
		reader.read_alone(source.node)
	elif surface != null and surface.node == source.node:
		source.pieces_as = _pieces_as(surface)
		reader.add_own_pieces(_scatter, surface.id, source.node, surface.space())
	source.is_gate = not reader.found["gates"].is_empty()
	if source.is_gate:
		_navigator.gates.follow_rename(source.node, _world)
	if source.has_solids or reader.has_found_any():
		_send(source.key, reader, space, space == "" and _displaces(source))
	source.has_solids = reader.has_found_any()
	source.note_read(_place_of(source))


func _space_of(source: SceneSource) -> String:
	for space: String in _navigator.islands:
		var island: Variant = _navigator.islands[space]
		if is_instance_valid(island) and (space == source.surface or island.is_ancestor_of(source.node)):
			return space
	return ""


func _place_of(source: SceneSource) -> Transform3D:
	return (source.island if is_instance_valid(source.island) else _world).global_transform.affine_inverse() * source.node.global_transform


func _reader_in(space: Node3D) -> LevelReader:
	var reader: LevelReader = LevelReader.new(_world, space.global_transform, 0xffffffff, _navigator.agents)
	reader.builds_islands = false
	return reader


# Whether pieces keep out of it. The world has its own parts already, and a piece may be a scene with a body.
func _displaces(source: SceneSource) -> bool:
	var node: Node3D = source.node
	if source.key < 0 or node is Area3D or node is AnimatableBody3D or node is RigidBody3D or node is UnderfootScatter or source.keeps_moving():
		return false
	return _live.avoids_solids and not _scatter.is_ancestor_of(node) and not _live.viewers.terrain.is_ancestor_of(node)


func _send(key: int, reader: LevelReader, space: String, displaces: bool = false) -> void:
	var more: Dictionary = {"space": space, "files": Files.new(), "displaces": displaces}
	_live.native.set_scene_solids(key, reader.found.merged(more) if reader.has_found_any() else {})
