@tool
extends RefCounted
## What the tools of the 3D view work on and with.

const Cursor := preload("cursor.gd")
const Options := preload("options.gd")
const Surface := preload("../../scatter/surface.gd")

const _REACH_M: float = 20000.0

var undo: EditorUndoRedoManager
var options: Options
var cursor: Cursor = Cursor.new()
## The [UnderfootWorld] or the [UnderfootScatter] that is being edited. The first is null for the second.
var world: UnderfootWorld
var holder: Node3D
var scatter: UnderfootScatter


func _init(undo_manager: EditorUndoRedoManager, tool_options: Options) -> void:
	undo = undo_manager
	options = tool_options


## Null for none.
func work_on(node: Node3D) -> void:
	holder = node
	world = node as UnderfootWorld
	scatter = world.get_scatter() if world != null else node as UnderfootScatter
	cursor.hide()


func native() -> UnderfootNativeWorld:
	return scatter.get_view().native


## Whether there is a world to work on. It does not wait for one.
func is_ready() -> bool:
	return is_instance_valid(holder) and holder.is_inside_tree() and scatter.get_view().models != null


## Where the ray first meets a surface: the point [code]at[/code] in the scene, and that [code]surface[/code]. With
## [param only_ground] it passes through the others. Empty if it meets none.
func cast(from: Vector3, way: Vector3, only_ground: bool) -> Dictionary:
	var nearest: Dictionary = {}
	for surface: Surface in scatter.get_view().surfaces.values():
		var is_placeable: bool = surface.id == "ground" or not only_ground and surface.entry.is_empty()
		if not is_placeable or not scatter.get_view().find(surface.id).is_in_scene():
			continue
		var into: Transform3D = surface.space().affine_inverse()
		var hit: Variant = native().cast_at_ground(surface.id, into * from, (into.basis * way).normalized(), _REACH_M).get("result")
		if hit != null and (nearest.is_empty() or from.distance_to(surface.space() * hit) < from.distance_to(nearest["at"])):
			nearest = {"at": surface.space() * hit, "surface": surface}
	return nearest


## Draws a line through points of the scene, laid on the ground.
func show_line(points: PackedVector3Array, dots: PackedVector3Array = []) -> void:
	var steps: PackedVector3Array = points.slice(0, 1)
	for index: int in range(1, points.size()):
		var count: int = clampi(int(points[index - 1].distance_to(points[index])), 1, 64)
		for step: int in count:
			steps.append(points[index - 1].lerp(points[index], (step + 1.0) / count))
	if world != null:
		steps = holder.global_transform * (native().draped(holder.global_transform.affine_inverse() * steps).get("result", steps) as PackedVector3Array)
	cursor.show(holder.get_world_3d(), steps, dots)


func ring(middle: Vector3, size_m: float) -> PackedVector3Array:
	return range(49).map(func(step: int) -> Vector3: return middle + Vector3.RIGHT.rotated(Vector3.UP, TAU * step / 48.0) * size_m / 2.0)


## Begins an action of the editor's undo that adds [param node] with its children. A layer goes under those that should
## lie over it. The caller commits it.
func begin_adding(action: String, node: Node3D, parent: Node) -> void:
	undo.create_action(action, UndoRedo.MERGE_DISABLE, holder)
	undo.add_do_method(parent, &"add_child", node, true)
	undo.add_do_method(parent, &"move_child", node, index_for(node, parent))
	for own: Node in [node] + node.get_children():
		undo.add_do_property(own, &"owner", EditorInterface.get_edited_scene_root())
	undo.add_do_reference(node)
	undo.add_undo_method(parent, &"remove_child", node)


## Where a new child belongs. Stamps come first, then strokes, then water and clearings, and then what is walked on.
func index_for(node: Node, parent: Node) -> int:
	var others: Array[Node] = parent.get_children()
	others.erase(node)
	var later: int = others.find_custom(func(child: Node) -> bool: return _rank_of(child) > _rank_of(node))
	return later if _rank_of(node) >= 0 and later >= 0 else -1


## What a marker goes under, so that it moves with its surface.
func parent_on(surface: Surface) -> Node3D:
	return surface.named_by if surface.named_by != null else holder


## A new one, which is to go under [method parent_on]. [param at] is in the surface's space.
func marker_for(id: String, surface: Surface, at: Vector3, yaw: float, size: float) -> UnderfootPlacement:
	var marker: UnderfootPlacement = UnderfootPlacement.new()
	marker.piece = id
	marker.name = id.to_pascal_case()
	if parent_on(surface) != holder:
		marker.scatter = holder
	marker.transform = parent_on(surface).global_transform.affine_inverse() * surface.space() * Transform3D(Basis(Vector3.UP, yaw).scaled(Vector3.ONE * size), at)
	return marker


func complain(fault: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(fault, EditorToaster.SEVERITY_WARNING)


func _rank_of(node: Node) -> int:
	var ranks: Array[bool] = [node is UnderfootLayer, node is UnderfootStrokesLayer, node is UnderfootPathLayer, node is UnderfootRoad, node is UnderfootTrail, node is UnderfootHole]
	return ranks.rfind(true)
