@tool
extends RefCounted
## What the nodes that mark hand placements and exclusions have in common. A marker belongs to its
## `scatter` or else its nearest [UnderfootScatter] ancestor, and has a method `add_to_world`.

const Triangles := preload("../common/triangles.gd")

const GROUP: StringName = &"underfoot_markers"


static func scatter_of(marker: Node) -> Node:
	var found: Variant = marker.get(&"scatter")
	if is_instance_valid(found):
		return found
	var above: Node = marker.get_parent()
	while above != null and not above.has_method(&"placement_from_hit"):
		above = above.get_parent()
	return above


## For the marker's [method Object._notification]. In a game, moving a marker changes nothing.
static func notify(marker: Node3D, what: int) -> void:
	if what == Node.NOTIFICATION_ENTER_TREE:
		marker.add_to_group(GROUP)
		marker.set_notify_transform(Engine.is_editor_hint())
	if what in [Node.NOTIFICATION_ENTER_TREE, Node.NOTIFICATION_EXIT_TREE, Node3D.NOTIFICATION_TRANSFORM_CHANGED]:
		note_change(marker)


static func note_change(marker: Node) -> void:
	var scatter: Node = scatter_of(marker) if marker.is_inside_tree() else null
	if scatter != null:
		scatter.call(&"refresh")


## The world file's hand placements and exclusions for the markers of [param scatter].
## [param main] is the node of its main surface.
static func gather(scatter: Node3D, surfaces: Array[Node3D], main: Node3D, id_of: Callable) -> Dictionary:
	var lists: Dictionary = {}
	for marker: Node3D in scatter.get_tree().get_nodes_in_group(GROUP) if scatter.is_inside_tree() else []:
		if scatter_of(marker) != scatter:
			continue
		var surface: Node = marker.get(&"surface") if marker.get(&"surface") in surfaces else marker
		while surface != null and not (surface is Node3D and surface in surfaces):
			surface = surface.get_parent()
		var on: Node3D = surface if surface != null else main
		var space: Transform3D = on.global_transform * (Triangles.unscaling(on) if on != scatter else Transform3D.IDENTITY)
		var common: Dictionary = {"surface": id_of.call(surface)} if surface != null else {}
		marker.call(&"add_to_world", lists, space.affine_inverse() * marker.global_transform, common)
	return lists


## A point as the world file holds it, to the millimetre.
static func flat(point: Vector3) -> Array:
	return [snappedf(point.x, 0.001), snappedf(point.z, 0.001)]
