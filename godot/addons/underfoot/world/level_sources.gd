@tool
extends "../navigation/sources.gd"
## Gathers a scene with its terrain, scatters and voxels, each as it is now.

## For each of those: a parcel that the native library has filled, and where it stands.
var parcels: Array[Dictionary] = []
## What is under these nodes is left out, and so are the pieces on them.
var skipped: Array[Node] = []
## Gathers nothing but the parcels.
var wants_only_parcels: bool = false

var _space: Transform3D


func _init(space: Transform3D, mask: int, profiles: Array[UnderfootAgentProfile]) -> void:
	super(space, mask, profiles)
	_space = space


func gather(node: Node, role: String = "", show_a_solid: bool = false) -> void:
	if node in skipped or (node is UnderfootVoxels or node is UnderfootMap) and (node.get(&"collision_layer") & _mask) == 0:
		return
	if node is UnderfootScatter:
		add_pieces(node, func(surface: Node3D) -> bool: return surface not in skipped)
	elif node is UnderfootVoxels:
		_add_parcel(node, (node as UnderfootVoxels)._pack(), (node as Node3D).global_transform)
	elif node is UnderfootTerrain:
		_add_parcel(node, (node as UnderfootTerrain)._pack(), (node as Node3D).global_transform)
		var ground: Dictionary[Node, bool] = (node as UnderfootTerrain)._ground_parts()
		for child: Node in node.get_children():
			if not ground.has(child):
				gather(child, role, false)
	elif not wants_only_parcels:
		super(node, role, show_a_solid)
	elif node is not CharacterBody3D and node is not RigidBody3D:
		for child: Node in node.get_children():
			gather(child)


## Those of each surface whose node [param is_wanted].
func add_pieces(scatter: UnderfootScatter, is_wanted: Callable) -> void:
	for packed: Dictionary in scatter._pack(is_wanted):
		_add_parcel(scatter, packed["parcel"], packed["space"])


# Unlike navigation that is planned on a whitebox, a level has only what physics has.
func _add_csg(shape: CSGShape3D, role: String) -> void:
	if shape.use_collision:
		super(shape, role)


func _add_parcel(node: Node, parcel: UnderfootNativeParcel, place: Transform3D) -> void:
	var unmoved: PackedVector3Array = [Vector3.RIGHT, Vector3.UP, Vector3.BACK, Vector3.ZERO]
	var columns: PackedVector3Array = unmoved if place.is_equal_approx(_space) else _columns_of(place)
	parcels.append({"name": str(node.name), "parcel": parcel, "transform": columns, "barrier": _barrier_of(node)})
