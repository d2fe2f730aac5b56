@tool
extends "../level/level_reader.gd"
## Reads a scene with its marks, its keys and locks, its platforms, and what it draws.

const DrawnMeshes := preload("drawn_meshes.gd")
const Likenesses := preload("likenesses.gd")
const MeshFaces := preload("mesh_faces.gd")
const Needs := preload("needs.gd")
const PlatformStops := preload("platform_stops.gd")
const Poses := preload("../common/poses.gd")

const _MARK_GROUPS: Dictionary[StringName, String] = {
	&"player_start": "start", &"spawn": "point", &"item": "point", &"reachable": "point", &"goal": "goal",
}
## A body that is carried is ground if it is at least this wide, and not much taller than wide.
const _NARROWEST_PLATFORM_M: float = 0.5

var _root: Node
var _nodes: Array[Node3D] = []
## The nodes that are in each group of marks and keys, by themselves or by the node that holds them.
var _members: Dictionary[StringName, Dictionary] = {}
var _holders_of_solids: Dictionary[Node, bool] = {}
var _likenesses: Likenesses
var _stops: PlatformStops = PlatformStops.new()
## From where each stands now to its first stop, and its entry.
var _platforms: Dictionary[Node, Array] = {}
## By the body that they are going to fill, or by the island itself if it will make its own.
var _unbuilt_islands: Dictionary[Node, Array] = {}
## For a body with no [code]needs[/code], its island that has some.
var _waiting_islands: Dictionary[Node, Node] = {}
var _bare_bodies: Array[Node] = []
## The shapes of each lock.
var _leaves: Dictionary[Node, Array] = {}


## The profiles of the first [UnderfootNavigation] in the scene that has any.
static func profiles_in(node: Node) -> Array[UnderfootAgentProfile]:
	var profiles: Array[UnderfootAgentProfile] = []
	if node is UnderfootNavigation:
		profiles.assign((node as UnderfootNavigation).profiles.filter(is_instance_valid))
	for child: Node in node.get_children():
		if profiles.is_empty():
			profiles = profiles_in(child)
	return profiles


## By its name or its group, or else a character that has a camera. Null if there is none.
static func player_in(scene: Node) -> Node3D:
	var nodes: Array[Node] = scene.find_children("*", "Node3D", true, false).filter(func(node: Node) -> bool: return node.get_viewport() == scene.get_viewport())
	var players: Array[Node] = nodes.filter(func(node: Node) -> bool: return node.is_in_group(&"player") or node.name.nocasecmp_to("player") == 0)
	if players.is_empty():
		players = nodes.filter(func(node: Node) -> bool: return node is CharacterBody3D and not node.find_children("*", "Camera3D", true, false).is_empty())
	return players[0] if not players.is_empty() else null


func read_scene(root: Node, faces: MeshFaces) -> void:
	_root = root
	_likenesses = Likenesses.new(faces)
	found.merge({"marks": [], "player": null, "platforms": [], "waters": [], "drawn": [], "notes": []})
	var drawn: DrawnMeshes = DrawnMeshes.new(faces)
	_gather(root, drawn)
	for body: Node in _bare_bodies:
		if not _unbuilt_islands.has(body):
			found["notes"].append(_title_of(body) + " is a body with no collision shape, so agents pass through it")
	for node: Node3D in _nodes:
		if node is PhysicsBody3D or _unbuilt_islands.has(node):
			_add_platform(node)
	read(root)
	var keys: Dictionary[Node, bool] = _add_mechanisms()
	for node: Node3D in _nodes:
		_add_marks(node, keys.has(node))
	var player: Node3D = player_in(root)
	if player != null:
		found["player"] = _entry(player.name, player.global_transform, [Vector3.ZERO])
	found["likenesses"] = _likenesses.found.values()
	for mesh: Array in drawn.found.values():
		var copies: Array = (mesh[1] as Array).map(func(copy: Array) -> Dictionary: return _entry(copy[0], copy[1]))
		found["drawn"].append({"name": mesh[1][0][0], "transform": columns_of(Transform3D.IDENTITY), "points": mesh[0], "copies": copies})


## [param points] are in global space.
func add_mark(kind: String, mark_name: String, points: PackedVector3Array, hangs: bool = false) -> Dictionary:
	found["marks"].append(_entry(mark_name, Transform3D.IDENTITY, points).merged({"kind": kind, "hangs": hangs}))
	return found["marks"][-1]


func _add_collider(collider: Collider) -> void:
	var lock: Node = _lock_of(collider.node)
	if lock != null and collider.layer & _mask != 0:
		for shape: Collider.Shape in collider.shapes:
			_leaves.get_or_add(lock, []).append(_entry(lock.name, shape.transform, shape.points))
			for platform: Node in _platforms.keys().filter(func(one: Node) -> bool: return one.is_ancestor_of(lock)):
				_platforms[platform][1]["doors"].append(_entry(_title_of(lock), _platforms[platform][0] * shape.transform, shape.points))
		return
	super(collider)
	if collider.node is PhysicsBody3D and collider.layer & _mask != 0:
		var named: Node = collider.node.get_parent() if collider.node.get_parent() is MeshInstance3D else collider.node
		_likenesses.note(collider.node, _title_of(named), _to_local)


# The bodies of voxels that are a lock are its leaves, as any others would be.
func _read_own(node: Node3D) -> bool:
	if node is not UnderfootVoxels or _lock_of(node) == null or node.get_load_error() != "":
		return super(node)
	(node as UnderfootVoxels).flush()
	return false


func _add_island(island: UnderfootIsland) -> void:
	if not _platforms.has(_holder_of(island)):
		super(island)


func _holder_of(island: UnderfootIsland) -> Node3D:
	return island.body as Node3D if is_instance_valid(island.body) else island as Node3D


func _carries_its_own(collider: Collider) -> bool:
	return (collider.node is AnimatableBody3D or _unbuilt_islands.has(collider.node)) and _platforms.has(collider.node)


# Names alone repeat, and one that is accepted would hide its namesakes.
func _title_of(node: Node) -> String:
	return str(_root.get_path_to(node)) if _root.is_ancestor_of(node) else str(node.name)


func _barrier_of(node: Node) -> String:
	var above: Node = node
	while above != null and not _holders_of_solids.has(above):
		_holders_of_solids[above] = true
		above = above.get_parent()
	return super(node)


# An audit does not tell its agents apart by what they step onto.
func _no_step_of(node: Node, layer: int) -> int:
	return ALL_PROFILES if super(node, layer) != 0 else 0


# [param drawn] is null under what moves, is walked into, or draws its own ground.
func _gather(node: Node, drawn: DrawnMeshes) -> void:
	_stops.note(node)
	for group: StringName in _MARK_GROUPS.keys() + [&"key"]:
		for member: Node in ([node] if group == &"player_start" else Needs.members_of(node)) if node.is_in_group(group) else []:
			_members.get_or_add(group, {})[member] = true
	if node is StaticBody3D and (node as StaticBody3D).get_shape_owners().is_empty() and drawn != null and node.get_child_count() > 0:
		_bare_bodies.append(node)
	# An island's hulls have a tolerance of their own, which is far wider on its underside.
	for built: Node in node.get_built_nodes() if node is UnderfootIsland else []:
		_likenesses.left_out[built] = true
	if node is UnderfootIsland and node.needs_building():
		_unbuilt_islands.get_or_add(_holder_of(node), []).append(node)
	if node is UnderfootIsland and node.has_meta(&"needs") and not _holder_of(node).has_meta(&"needs"):
		_waiting_islands[_holder_of(node)] = node
	var is_own: bool = _says_what_it_holds(node) or node is UnderfootIsland
	var is_ignored: bool = str(node.get_meta(&"nav_role", "")).to_lower() in ["ignore", "0"] or node.is_in_group(&"kill") or node.is_in_group(&"water")
	if is_own or is_ignored or Collider.is_loose(node) or node is Area3D or node is AnimatableBody3D or node.is_in_group(&"lock") or node.is_in_group(&"nav_door"):
		drawn = null
	if node is Node3D:
		_nodes.append(node)
		if drawn != null:
			drawn.note(node, _title_of(node))
	for child: Node in node.get_children():
		_gather(child, drawn)


# The node at or above this one that is a lock, or null.
func _lock_of(node: Node) -> Node:
	while node != null and not (node is Node3D and node.is_in_group(&"lock") and node.has_meta(&"needs")):
		node = node.get_parent()
	return node


func _add_platform(body: Node3D) -> void:
	var stops: Array[Transform3D] = _stops.stops_of(body)
	var layer: int = body.collision_layer if body is PhysicsBody3D else 1
	if stops.is_empty() and body is not AnimatableBody3D or body is RigidBody3D and Collider.is_loose(body) or layer & _mask == 0:
		return
	if Collider.is_disabled(body) or body.is_in_group(&"nav_door") or Collider.is_within_group(body, &"kill") or _lock_of(body) != null:
		return
	var first: Transform3D = body.global_transform if stops.is_empty() else stops[0]
	var islands: Array[Dictionary] = []
	var stale_hulls: Array[Node] = []
	for island: UnderfootIsland in _unbuilt_islands.get(body, []) if not stops.is_empty() else []:
		var held: Transform3D = Poses.at_rest_in(body, island) * Triangles.unscaling(island)
		islands.append(_entry(island.name, first * held).merged({"whitebox": island.get_whitebox()}))
		stale_hulls.append_array(island.get_built_nodes())
	var faces: PackedVector3Array = _faces_of(body, stale_hulls) if body is PhysicsBody3D else PackedVector3Array()
	var size: Vector3 = _bounds_of(Transform3D(body.global_basis) * faces).size
	var is_squat: bool = minf(size.x, size.z) >= maxf(_NARROWEST_PLATFORM_M, size.y / 1.5)
	if islands.is_empty() and not (is_squat and not stops.is_empty() or Platform.suits(Collider.of_shape_owners(body, _known_shapes))):
		return
	var to_stop: Callable = func(stop: Transform3D) -> Dictionary: return _entry(body.name, stop * first.affine_inverse() * _space)
	found["platforms"].append(_entry(_title_of(_waiting_islands.get(body, body)), first, faces).merged({"islands": islands, "stops": stops.slice(1).map(to_stop), "doors": []}))
	_platforms[body] = [first * body.global_transform.affine_inverse(), found["platforms"][-1]]


func _faces_of(body: PhysicsBody3D, left_out: Array[Node]) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for shape: Array in Likenesses.shapes_of(body, left_out):
		var own: PackedVector3Array = (shape[1] as Transform3D) * Triangles.of_shape(shape[0])
		# A hull's triangles wind the other way than Godot's.
		if not Triangles.corners_of(shape[0]).is_empty():
			own.reverse()
		faces.append_array(own)
	return faces


# Returns the keys. All that something needs is one, unless it has needs of its own and is not in the group.
func _add_mechanisms() -> Dictionary[Node, bool]:
	var needs: Needs = Needs.new(_root)
	var waiting: Array[Node3D] = []
	for node: Node3D in _nodes:
		needs.note(node)
		var is_platform: bool = _platforms.has(node) or node is UnderfootIsland and _platforms.has(_waiting_islands.find_key(node))
		var can_wait: bool = node is UnderfootLink or is_platform or node.is_in_group(&"lock") or _MARK_GROUPS.keys().any(_is_in.bind(node))
		if _is_in(&"key", node) or can_wait and node.has_meta(&"needs"):
			waiting.append(node)
		elif node.is_in_group(&"lock"):
			found["notes"].append(_title_of(node) + " is in the group lock and has no metadata \"needs\", so it never opens; name its key there")
	var is_key: Dictionary[Node, bool] = {}
	for node: Node3D in waiting:
		if is_key.has(node):
			continue
		is_key[node] = _is_in(&"key", node) or not node.has_meta(&"needs")
		var needed: Array = needs.of(node)
		waiting.append_array(needed.filter(func(one: Variant) -> bool: return one is Node3D))
		var entry: Dictionary = add_mark("key" if is_key[node] else "lock", _title_of(node), _extent_of(node), not _falls(node))
		entry["needs"] = needed.map(func(one: Variant) -> String: return _title_of(one) if one is Node3D else one)
		entry.merge({"count": str(node.get_meta(&"needs_count", 0)).to_int(), "leaves": _leaves.get(node, [])})
	errors.append_array(needs.errors)
	for node: Node3D in _nodes:
		if node.has_meta(&"needs") and not is_key.has(node):
			found["notes"].append(_title_of(node) + " has the metadata \"needs\", but is not in the group lock, key, goal or item; add it to the one that it is")
	for node: Node in is_key.keys():
		if not is_key[node]:
			is_key.erase(node)
	return is_key


func _add_marks(node: Node3D, is_key: bool) -> void:
	for group: StringName in _MARK_GROUPS:
		if _is_in(group, node) and not (is_key and _MARK_GROUPS[group] == "point"):
			var falls: bool = group in [&"player_start", &"spawn"] or _falls(node)
			add_mark(_MARK_GROUPS[group], _title_of(node), PackedVector3Array([node.global_position]) if falls else _extent_of(node), not falls)
	# A CSG shape in another is part of that one's solid.
	var is_part: bool = node is CSGShape3D and not (node as CSGShape3D).is_root_shape() or node is CollisionShape3D
	if node.is_in_group(&"barrier") and not _holders_of_solids.has(node) and not _leaves.has(_lock_of(node)) and not is_part:
		add_mark("ghost", _title_of(node), [node.global_position])
	for problem: String in node.get_problems() if node is UnderfootIsland and not node.needs_building() else []:
		if problem.begins_with("hulls: "):
			add_mark("misfit", _title_of(node), [node.global_position])["message"] = problem
	if node is Area3D and Collider.is_within_group(node, &"water"):
		for shape: Collider.Shape in Collider.of_shape_owners(node, _known_shapes).shapes:
			found["waters"].append(_entry(node.name, shape.transform, shape.points))


func _is_in(group: StringName, node: Node) -> bool:
	return _members.get(group, {}).has(node)


func _falls(node: Node3D) -> bool:
	return node is CharacterBody3D or node is RigidBody3D and not (node as RigidBody3D).freeze


# Points round all of it that can be touched, in global space.
func _extent_of(node: Node3D) -> PackedVector3Array:
	var points: PackedVector3Array = []
	if node is CollisionObject3D and not _falls(node):
		for shape: Collider.Shape in Collider.of_shape_owners(node, _known_shapes).shapes:
			points.append_array(shape.transform * shape.points)
	return points if not points.is_empty() else PackedVector3Array([node.global_position])


func _bounds_of(points: PackedVector3Array) -> AABB:
	var bounds: AABB = AABB(points[0], Vector3.ZERO) if not points.is_empty() else AABB()
	for point: Vector3 in points:
		bounds = bounds.expand(point)
	return bounds
