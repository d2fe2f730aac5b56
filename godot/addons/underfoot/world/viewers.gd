@tool
extends RefCounted
## The points that a live world is made round, in its own space.

const Live := preload("live.gd")
const Viewpoint := preload("../common/viewpoint.gd")

const _ANCHOR_MSEC: int = 5000

## The nodes that name viewers: each has `viewers`, and a scatter has `viewer` too. Either may be null.
var terrain: Node3D
var scatter: Node3D
## What [method gather] found, with a [code]Wants[/code] for each point.
var points: PackedVector3Array = []
var wants: PackedByteArray = []
## So many of the first want everything.
var seeing_count: int = 0
## The node of the first, if that is the only one of those.
var only_node: Node3D

var _holder: Node3D
var _anchors: Array[Anchor] = []
var _awaited_count: int = 0


## A point that somebody is waiting to spawn at. It keeps its solids for a while.
class Anchor:
	extends RefCounted

	var point: Vector3
	var is_solid: bool = false
	var is_gathered: bool = false
	var solid_since_msec: int


func _init(holder: Node3D) -> void:
	_holder = holder


## [param footing] are the points of bodies that need ground under them.
func gather(footing: PackedVector3Array) -> void:
	points.clear()
	only_node = null
	if not Engine.is_editor_hint():
		if scatter != null:
			_add(scatter.viewer)
			for viewer: Variant in scatter.viewers:
				_add(viewer)
		if terrain != null and not (scatter != null and is_same(terrain.viewers, scatter.viewers)):
			for viewer: Variant in terrain.viewers:
				_add(viewer)
	if points.is_empty():
		points.append(Viewpoint.of(_holder))
		only_node = _holder.get_viewport().get_camera_3d()
	points = _holder.global_transform.affine_inverse() * points
	seeing_count = points.size()
	wants.resize(seeing_count)
	wants.fill(Live.Wants.EVERYTHING)
	if not _anchors.is_empty():
		_add_anchors()
	for point: Vector3 in footing:
		points.append(point)
		wants.append(Live.Wants.FOOTING)


## [param point] is in the scene's space.
func add_anchor(point: Vector3) -> Anchor:
	var anchor: Anchor = Anchor.new()
	anchor.is_solid = not point.is_finite() or not _holder.is_inside_tree()
	if not anchor.is_solid:
		anchor.point = _holder.to_local(point)
		_anchors.append(anchor)
	return anchor


## Of those last gathered.
func is_any_awaited() -> bool:
	return _awaited_count > 0


## Those of [member points] that want [param wanted].
func points_wanting(wanted: Array[Live.Wants]) -> PackedVector3Array:
	var found: PackedVector3Array = []
	for index: int in points.size():
		if wants[index] in wanted:
			found.append(points[index])
	return found


## The solids round all that were last gathered are there.
func release_awaited() -> void:
	_awaited_count = 0
	for anchor: Anchor in _anchors:
		if anchor.is_gathered and not anchor.is_solid:
			anchor.is_solid = true
			anchor.solid_since_msec = Time.get_ticks_msec()


func _add(viewer: Variant) -> void:
	if is_instance_valid(viewer) and viewer.is_inside_tree():
		only_node = viewer if points.is_empty() else null
		points.append(viewer.global_position)


func _add_anchors() -> void:
	var now: int = Time.get_ticks_msec()
	_anchors = _anchors.filter(func(anchor: Anchor) -> bool: return not anchor.is_solid or now < anchor.solid_since_msec + _ANCHOR_MSEC)
	_awaited_count = 0
	for anchor: Anchor in _anchors:
		anchor.is_gathered = true
		_awaited_count += 0 if anchor.is_solid else 1
		points.append(anchor.point)
		wants.append(Live.Wants.SOLIDS if anchor.is_solid else Live.Wants.SOLIDS_FIRST)
