@tool
extends RefCounted
## Reads what really collides in a scene, with its props, doors and links, as plain data for a worker. Navigation and
## the audit all read through this.

const Collider := preload("collider.gd")
const Gates := preload("../navigation/gates.gd")
const LiveWorld := preload("../world/live_world.gd")
const NoStep := preload("../step/no_step.gd")
const Pieces := preload("../scatter/pieces.gd")
const Platform := preload("../navigation/platform.gd")
const ServerBodies := preload("server_bodies.gd")
const Triangles := preload("../common/triangles.gd")
const Volume := preload("../navigation/volume.gd")

## Of a set of profiles, which has a bit for each.
const ALL_PROFILES: int = -1

## What the native library reads. A snapshot is a cheap copy of a terrain, a scatter or a volume.
var found: Dictionary = {
	"solids": [], "props": [], "gates": [], "links": [], "maps": [], "islands": [], "snapshots": [], "own_pieces": [],
	"kills": [], "keep_outside": false,
}
## An island that has yet to be built, or to be built again, counts by its whitebox. Otherwise it counts as it is.
var builds_islands: bool = true
## Of each node whose file cannot be read.
var errors: PackedStringArray = []

var _space: Transform3D
var _to_local: Transform3D
var _physics: World3D
var _mask: int
var _level: Node
var _profiles: Array[UnderfootAgentProfile]
var _known_shapes: Dictionary[Shape3D, Collider.Shape] = {}
## The nearest nav_role at or above each node that was read.
var _roles: Dictionary[Node, String] = {}
var _colliders: Array[Collider] = []
var _stale_hulls: Dictionary[Node, bool] = {}


## Points are given in [param space], which is a global transform. Only bodies in the same physics world as
## [param level], and on a layer of [param mask], count.
func _init(level: Node, space: Transform3D, mask: int, profiles: Array[UnderfootAgentProfile]) -> void:
	_space = space
	_to_local = space.affine_inverse()
	_physics = level.get_viewport().find_world_3d()
	_mask = mask
	found["scale"] = PackedVector3Array([scale_of(space)])
	_level = level
	_profiles = profiles


## How many metres a unit of [param space] is, along each of its axes.
static func scale_of(space: Transform3D) -> Vector3:
	var scale: Vector3 = space.basis.get_scale().abs()
	return Vector3.ONE if scale.is_equal_approx(Vector3.ONE) else scale


## The same space in metres.
static func without_scale(space: Transform3D) -> Transform3D:
	return space.scaled_local(Vector3.ONE / scale_of(space))


## The space to read a level in: that of a terrain in it, whose heights can then be read as they are, or else [param otherwise].
static func space_of(level: Node, otherwise: Transform3D) -> Transform3D:
	var waiting: Array[Node] = [level]
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		if node is UnderfootWorld or node is UnderfootTerrain:
			return (node as Node3D).global_transform
		waiting.append_array(node.get_children())
	return otherwise


## Whether [param level], which is in the tree, can be read in this frame without holding it up.
static func can_read(level: Node) -> bool:
	var is_loading: Callable = func(world: Node) -> bool: return (world == level or level.is_ancestor_of(world)) and world.call(&"is_loading", true)
	return ServerBodies.can_be_read() and not level.get_tree().get_nodes_in_group(LiveWorld.GROUP).any(is_loading)


## A transform as the native library takes it.
static func columns_of(place: Transform3D) -> PackedVector3Array:
	return [place.basis.x, place.basis.y, place.basis.z, place.origin]


## Reads [param level] and all under it, with the bodies on the physics server that those nodes have made or that belong
## to no node.
func read(level: Node) -> void:
	_level = level
	_read(level, "", false)
	_find_server_bodies(level, func(holder: Node) -> bool: return holder == null or _roles.has(holder))
	_add_colliders()


## Reads only that node, which must be one that [method is_read_alone].
func read_alone(node: Node) -> void:
	var line: Array[Node] = [node]
	while line[-1].get_parent() != null:
		line.append(line[-1].get_parent())
	line.reverse()
	if line.any(Collider.is_loose) or node.get_viewport().find_world_3d() != _physics:
		return
	var role: String = ""
	for above: Node in line:
		role = str(above.get_meta(&"nav_role", role))
		_roles[above] = role
	if _says_what_it_holds(node):
		_read_own(node)
	else:
		_read_other(node, role, line.slice(0, -1).any(func(above: Node) -> bool: return above is PhysicsBody3D or above is UnderfootIsland))
	_add_colliders()


## Reads only the bodies that nodes under [param level] have made on the physics server.
func read_server_bodies_of(level: Node) -> void:
	if level.get_child_count() > 0:
		_find_server_bodies(level, func(holder: Node) -> bool: return holder != null and level.is_ancestor_of(holder))
	_add_colliders()


func has_found_any() -> bool:
	return ["solids", "props", "gates", "links", "maps", "snapshots", "own_pieces", "kills"].any(func(list: String) -> bool: return not found[list].is_empty())


## False for what a terrain, a scatter, a volume or a map has made, which that node speaks for, and for an island's plan.
static func is_read_alone(node: Node) -> bool:
	var is_plan: bool = node is CSGShape3D
	while node.get_parent() != null:
		var parent: Node = node.get_parent()
		if parent is Pieces or is_plan and (parent is UnderfootIsland or parent is CSGShape3D):
			return false
		if _says_what_it_holds(parent) and parent is not UnderfootScatter and node in parent.get_built_nodes():
			return false
		node = parent
	return true


## Whether nothing under the node can be part of a level.
static func holds_nothing(node: Node) -> bool:
	return node is Pieces or node is CharacterBody3D


## The collision layer that a scatter's settings give to each class, by its name in lower case.
static func class_layers_of(scatter: UnderfootScatter) -> Dictionary[String, int]:
	var layers: Dictionary[String, int] = {}
	for entry: UnderfootClass in scatter.settings.classes if scatter.settings != null else []:
		if entry != null:
			layers[entry.name.to_lower()] = entry.collision_layer
	return layers


## Says where one surface of a live world's own [param scatter] is, and how its pieces count.
func add_own_pieces(scatter: UnderfootScatter, surface: String, node: Node3D, place: Transform3D) -> void:
	if scatter.enabled and not Collider.is_disabled(node):
		found["own_pieces"].append(_pieces_entry(scatter, surface, node, place))


static func _says_what_it_holds(node: Node) -> bool:
	return node is UnderfootScatter or node is UnderfootTerrain or node is UnderfootVoxels or node is UnderfootMap


func _find_server_bodies(level: Node, is_wanted: Callable) -> void:
	if not ServerBodies.can_be_read():
		return
	var bodies: Array[RID] = []
	for body: PhysicsBody3D in level.get_tree().root.find_children("*", "PhysicsBody3D", true, false):
		bodies.append(body.get_rid())
	_colliders.append_array(ServerBodies.new(_physics).find(_space.origin, bodies, is_wanted))


# An island may come after its body, so no hull is known to be stale until all has been read.
func _add_colliders() -> void:
	for collider: Collider in _colliders:
		_add_collider(collider)
	_colliders = []


# A mesh that `is_not_a_prop` shows a solid, or is one that a node keeps to itself.
func _read(node: Node, role: String, is_not_a_prop: bool) -> void:
	if Collider.is_loose(node) or node is Pieces:
		return
	if node is Viewport and (node as Viewport).find_world_3d() != _physics:
		return
	role = str(node.get_meta(&"nav_role", role))
	_roles[node] = role
	var left_out: Dictionary[Node, bool] = {}
	if not _says_what_it_holds(node):
		is_not_a_prop = _read_other(node, role, is_not_a_prop)
	# If it cannot say, what it last built still stands, and is read as any other bodies are.
	elif _read_own(node) and node is not UnderfootScatter:
		for child: Node in node.get_built_nodes():
			left_out[child] = true
	var listed: Dictionary[Node, bool] = {}
	for child: Node in node.get_children():
		listed[child] = true
	for child: Node in node.get_children(true):
		# An island's CSG nodes are only its plan.
		if not left_out.has(child) and not (node is UnderfootIsland and child is CSGShape3D):
			_read(child, role, is_not_a_prop or node is UnderfootIsland or node is Volume or not listed.has(child))


# These say what they hold, whether or not it is streamed in. Returns false if its file cannot be read.
func _read_own(node: Node3D) -> bool:
	if node.get_load_error() != "":
		errors.append(node.get_load_error())
		return false
	if node is UnderfootScatter:
		for taken: Dictionary in node.take_snapshots():
			if not Collider.is_disabled(taken["node"]):
				found["snapshots"].append(_pieces_entry(node, taken["surface"], taken["node"], taken["space"]).merged({"snapshot": taken["snapshot"]}))
		return true
	var snapshot: UnderfootNativeSnapshot = node.take_snapshot() if node is not UnderfootMap else null
	if Collider.is_disabled(node) or node.collision_layer & _mask == 0:
		return true
	if snapshot != null:
		found["snapshots"].append(_placed_entry(node, node.collision_layer, node.global_transform).merged({"snapshot": snapshot}))
	elif not node.map_file.is_empty():
		found["maps"].append(_solid_entry(node, node.collision_layer).merged(node.get_source()).merged({"name": node.map_file, "gate_prefix": Gates.prefix_of(node, _level)}, true))
	return true


# Returns whether the meshes under it are no props.
func _read_other(node: Node, role: String, is_not_a_prop: bool) -> bool:
	var collider: Collider = Collider.of(node, _physics.space, _known_shapes)
	if collider != null or node is Area3D:
		_add_hazard(node, collider)
	if collider != null:
		_colliders.append(collider)
	elif node is UnderfootLink:
		_add_link(node)
	elif node is UnderfootIsland:
		_add_island(node)
	elif node is GeometryInstance3D and not is_not_a_prop:
		_add_prop(node, role)
	return is_not_a_prop or node is PhysicsBody3D


# What findings call the node.
func _title_of(node: Node) -> String:
	return node.name


# Empty if the node is no part of one.
func _barrier_of(node: Node) -> String:
	while node != null and not node.is_in_group(&"barrier"):
		node = node.get_parent()
	return "" if node == null else _title_of(node)


# The profiles that do not step onto it.
func _no_step_of(node: Node, layer: int) -> int:
	if NoStep.applies(node, layer, [], 0):
		return ALL_PROFILES
	var bits: int = 0
	for index: int in _profiles.size():
		var groups: Array[StringName] = _profiles[index].no_step_groups
		if layer & _profiles[index].no_step_layers != 0 or not groups.is_empty() and NoStep.applies(node, layer, groups, 0):
			bits |= 1 << mini(index, 63)
	return bits


func _use_of(node: Node, layer: int) -> Dictionary:
	return {"is_solid": layer & _mask != 0, "no_step": _no_step_of(node, layer)}


# [param solid] is null for an area.
func _add_hazard(object: Node, solid: Collider) -> void:
	if not Collider.is_within_group(object, &"kill") or solid == null and PhysicsServer3D.area_get_space((object as Area3D).get_rid()) != _physics.space:
		return
	for shape: Collider.Shape in (solid if solid != null else Collider.of_shape_owners(object, _known_shapes)).shapes:
		var points: PackedVector3Array = shape.transform * shape.points
		# A body that kills is touched by one who stands on it.
		var raised: PackedVector3Array = points if solid == null else Transform3D(Basis.IDENTITY, Vector3.UP * 0.02) * points
		found["kills"].append(_entry(object.name, Transform3D.IDENTITY, points + raised if shape.is_convex else raised).merged({"is_convex": shape.is_convex}))


func _entry(entry_name: String, place: Transform3D, points: PackedVector3Array = []) -> Dictionary:
	return {"name": entry_name, "transform": columns_of(_to_local * place), "points": points}


func _solid_entry(node: Node3D, layer: int) -> Dictionary:
	return _entry(node.name, node.global_transform).merged({"no_step": _no_step_of(node, layer), "barrier": _barrier_of(node)})


# One that is exactly in the level's space can be read by tile, as it is.
func _placed_entry(node: Node3D, layer: int, place: Transform3D) -> Dictionary:
	return _solid_entry(node, layer).merged({"transform": columns_of(Transform3D.IDENTITY if place.is_equal_approx(_space) else _to_local * place)}, true)


func _pieces_entry(scatter: UnderfootScatter, surface: String, node: Node3D, place: Transform3D) -> Dictionary:
	var uses: Dictionary[String, Dictionary] = {}
	var layers: Dictionary[String, int] = class_layers_of(scatter)
	for piece_class: String in layers:
		uses[piece_class] = _use_of(node, layers[piece_class])
	return _placed_entry(scatter, 1, place).merged({"surface": surface, "use": _use_of(node, 1), "class_uses": uses})


func _add_link(link: UnderfootLink) -> void:
	var is_one_way: bool = link.kind in [UnderfootLink.Kind.JUMP_PAD, UnderfootLink.Kind.TELEPORTER]
	var gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var entry: Dictionary = _entry(_title_of(link), link.global_transform, [Vector3.ZERO, link.end, link.velocity])
	found["links"].append(entry.merged({"kind": link.kind, "two_way": link.two_way and not is_one_way, "gravity": gravity}))


func _add_island(island: UnderfootIsland) -> void:
	var body: PhysicsBody3D = island.body if is_instance_valid(island.body) else null
	if not builds_islands or not island.needs_building() or Collider.is_loose(body) or Collider.is_disabled(island):
		return
	for hull: Node in island.get_built_nodes():
		_stale_hulls[hull] = true
	var layer: int = body.collision_layer if body != null else 1
	if layer & _mask != 0:
		var place: Dictionary = _entry(island.name, island.global_transform * Triangles.unscaling(island))
		found["islands"].append(place.merged(_solid_entry(island, layer)).merged({"whitebox": island.get_whitebox()}))


func _add_collider(collider: Collider) -> void:
	if collider.layer & _mask == 0 or _carries_its_own(collider):
		return
	var node: Node = collider.node
	var title: String = str(node.name) if node != null else "a body on the physics server"
	var role: String = _roles.get(node, "")
	var moves: bool = node is AnimatableBody3D and role.is_empty() and node.get_parent() is not UnderfootIsland
	var entries: Array[Dictionary] = []
	var traits: Dictionary[Node, Array] = {}
	for shape: Collider.Shape in collider.shapes:
		if _stale_hulls.has(shape.node):
			continue
		# An island has hundreds of hulls, each of which would ask the same of the nodes above it.
		var asked: Node = node if shape.node != node and shape.node.get_parent() == node and shape.node.get_groups().is_empty() else shape.node
		if not traits.has(asked):
			traits[asked] = [_no_step_of(asked, collider.layer), _barrier_of(asked)]
		entries.append({
			"name": title, "transform": columns_of(_to_local * shape.transform), "points": shape.points,
			"is_convex": shape.is_convex, "role": role, "no_step": traits[asked][0], "barrier": traits[asked][1],
		})
	if moves or node != null and node.is_in_group(&"nav_door"):
		found["gates"].append({"name": Gates.name_of(node, _level), "leaves": entries})
	else:
		found["solids"].append_array(entries)


# Whether it is moving ground, whose navigation is no part of the level's.
func _carries_its_own(collider: Collider) -> bool:
	return Platform.suits(collider)


# What an area shows is meant to be walked into.
func _is_pickup(node: Node) -> bool:
	return node != null and _roles.has(node) and (node is Area3D or _is_pickup(node.get_parent()))


func _add_prop(drawn: GeometryInstance3D, role: String) -> void:
	var has_body: bool = drawn.get_children().any(func(child: Node) -> bool: return child is PhysicsBody3D)
	var is_prop: bool = drawn is MeshInstance3D or drawn is MultiMeshInstance3D or drawn is CSGShape3D and drawn.is_root_shape()
	if not is_prop or has_body or role.is_empty() and _is_pickup(drawn) or not drawn.is_visible_in_tree() or drawn is MeshInstance3D and drawn.mesh == null:
		return
	var faces: PackedVector3Array = []
	if role.to_lower() not in ["", "ignore", "0"]:
		faces = Triangles.of_drawn(drawn)
	for place: Transform3D in Triangles.copies_of(drawn) if not faces.is_empty() else [Transform3D.IDENTITY]:
		found["props"].append(_entry(drawn.name, drawn.global_transform * place, faces).merged({"role": role}))
