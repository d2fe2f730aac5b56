@tool
extends RefCounted
## Reads what really collides in a scene, with its props, doors and links, as plain data for a worker. Navigation and
## the audit all read through this.

const Collider := preload("collider.gd")
const NoStep := preload("../step/no_step.gd")
const ServerBodies := preload("server_bodies.gd")
const Stream := preload("../scatter/stream.gd")
const Triangles := preload("../common/triangles.gd")

## What the native library makes of a class of pieces.
enum Use { LEFT_OUT, SOLID, NO_STEP }

## What the native library reads. A parcel is a cheap copy of a terrain, a scatter or a volume.
var found: Dictionary = {
	"solids": [], "props": [], "gates": [], "links": [], "maps": [], "islands": [], "parcels": [], "keep_outside": false,
}
## What is under these nodes is left out, and so are the pieces on them.
var skipped: Array[Node] = []
## Reads nothing but the parcels.
var wants_only_parcels: bool = false
## An island that has yet to be built, or to be built again, counts by its whitebox. Otherwise it counts as it is.
var builds_islands: bool = true
## Of each node whose file cannot be read.
var errors: PackedStringArray = []

var _space: Transform3D
var _to_local: Transform3D
var _physics: World3D
var _mask: int
var _no_step_groups: Array[StringName] = []
var _no_step_layers: int = 0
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
	for profile: UnderfootAgentProfile in profiles:
		_no_step_groups.append_array(profile.no_step_groups)
		_no_step_layers |= profile.no_step_layers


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


## A transform as the native library takes it.
static func columns_of(place: Transform3D) -> PackedVector3Array:
	return [place.basis.x, place.basis.y, place.basis.z, place.origin]


## Reads [param level] and all under it, with the bodies that those nodes have made on the physics server. With
## [param takes_ownerless], it also takes the server's bodies that belong to no node.
func read(level: Node, takes_ownerless: bool = true) -> void:
	_read(level, "", false)
	if not wants_only_parcels and ServerBodies.can_be_read() and (takes_ownerless or level.get_child_count() > 0):
		var bodies: Array[RID] = []
		for body: PhysicsBody3D in level.get_tree().root.find_children("*", "PhysicsBody3D", true, false):
			bodies.append(body.get_rid())
		var is_wanted: Callable = func(holder: Node) -> bool: return takes_ownerless if holder == null else _roles.has(holder)
		_colliders.append_array(ServerBodies.new(_physics).find(_space.origin, bodies, is_wanted))
	# An island may come after its body, so no hull is known to be stale until now.
	for collider: Collider in _colliders:
		_add_collider(collider)
	_colliders = []


## Those of each surface whose node [param is_wanted].
func add_pieces(scatter: UnderfootScatter, is_wanted: Callable) -> void:
	for packed: Dictionary in scatter._pack(is_wanted):
		if Collider.is_disabled(packed["node"]):
			continue
		var uses: Dictionary[String, Use] = {}
		for entry: UnderfootClass in scatter.settings.classes if scatter.settings != null else []:
			if entry != null:
				uses[entry.name.to_lower()] = _use_of(packed["node"], entry.collision_layer)
		_add_parcel(scatter, packed["parcel"], packed["space"]).merge({"use": _use_of(packed["node"], 1), "class_uses": uses})


# A mesh that `is_not_a_prop` shows a solid, or is one that a node keeps to itself.
func _read(node: Node, role: String, is_not_a_prop: bool) -> void:
	if Collider.is_loose(node) or node is Stream or node in skipped:
		return
	if node is Viewport and (node as Viewport).find_world_3d() != _physics:
		return
	role = str(node.get_meta(&"nav_role", role))
	_roles[node] = role
	var left_out: Dictionary[Node, bool] = {}
	if node is UnderfootScatter or node is UnderfootTerrain or node is UnderfootVoxels or node is UnderfootMap:
		left_out = _read_own(node)
	elif not wants_only_parcels:
		is_not_a_prop = _read_other(node, role, is_not_a_prop)
	var listed: Dictionary[Node, bool] = {}
	for child: Node in node.get_children():
		listed[child] = true
	for child: Node in node.get_children(true):
		# An island's CSG nodes are only its plan.
		if not left_out.has(child) and not (node is UnderfootIsland and child is CSGShape3D):
			_read(child, role, is_not_a_prop or node is UnderfootIsland or not listed.has(child))


# These say what they hold, whether or not it is streamed in. Returns the children that the node has made of that.
func _read_own(node: Node3D) -> Dictionary[Node, bool]:
	var made: Dictionary[Node, bool] = {}
	for child: Node in node.get_built_nodes() if node is not UnderfootScatter else []:
		made[child] = true
	if node.get_load_error() != "":
		errors.append(node.get_load_error())
		# What it last built still stands, and is read as any other bodies are.
		made.clear()
	elif node is UnderfootScatter:
		add_pieces(node, func(surface: Node3D) -> bool: return surface not in skipped)
	elif Collider.is_disabled(node) or _use_of(node, node.collision_layer) == Use.LEFT_OUT:
		pass
	elif node is not UnderfootMap:
		_add_parcel(node, node._pack(), node.global_transform)
	elif not wants_only_parcels and not node.map_file.is_empty():
		found["maps"].append(_solid_entry(node, node.collision_layer).merged(node.get_source()).merged({"name": node.map_file}, true))
	return made


# Returns whether the meshes under it are no props.
func _read_other(node: Node, role: String, is_not_a_prop: bool) -> bool:
	var collider: Collider = Collider.of(node, _physics.space, _known_shapes)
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


func _use_of(node: Node, layer: int) -> Use:
	if layer & _mask == 0:
		return Use.LEFT_OUT
	return Use.NO_STEP if NoStep.applies(node, layer, _no_step_groups, _no_step_layers) else Use.SOLID


func _entry(entry_name: String, place: Transform3D, points: PackedVector3Array = []) -> Dictionary:
	return {"name": entry_name, "transform": columns_of(_to_local * place), "points": points}


func _solid_entry(node: Node3D, layer: int) -> Dictionary:
	return _entry(node.name, node.global_transform).merged({"no_step": _use_of(node, layer) == Use.NO_STEP, "barrier": _barrier_of(node)})


func _add_parcel(node: Node3D, parcel: UnderfootNativeParcel, place: Transform3D) -> Dictionary:
	var entry: Dictionary = _solid_entry(node, node.get(&"collision_layer") if node is not UnderfootScatter else 1)
	entry["transform"] = columns_of(Transform3D.IDENTITY if place.is_equal_approx(_space) else _to_local * place)
	entry["parcel"] = parcel
	found["parcels"].append(entry)
	return entry


func _add_link(link: UnderfootLink) -> void:
	var is_one_way: bool = link.kind in [UnderfootLink.Kind.JUMP_PAD, UnderfootLink.Kind.TELEPORTER]
	var gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var entry: Dictionary = _entry(link.name, link.global_transform, [Vector3.ZERO, link.end, link.velocity])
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
	if collider.layer & _mask == 0:
		return
	var node: Node = collider.node
	var title: String = str(node.name) if node != null else "a body on the physics server"
	var role: String = _roles.get(node, "")
	var moves: bool = node is AnimatableBody3D and role.is_empty() and node.get_parent() is not UnderfootIsland
	var entries: Array[Dictionary] = []
	var traits: Dictionary[Node, Dictionary] = {}
	for shape: Collider.Shape in collider.shapes:
		if _stale_hulls.has(shape.node):
			continue
		if not traits.has(shape.node):
			traits[shape.node] = {"no_step": _use_of(shape.node, collider.layer) == Use.NO_STEP, "role": role, "barrier": _barrier_of(shape.node)}
		entries.append(_entry(title, shape.transform, shape.points).merged({"is_convex": shape.is_convex}).merged(traits[shape.node]))
	if moves or node != null and node.is_in_group(&"nav_door"):
		found["gates"].append({"name": title, "leaves": entries})
	else:
		found["solids"].append_array(entries)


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
