@tool
extends RefCounted
## What the nodes that mark hand placements, rows, exclusions and layers have in common. A marker belongs to its
## `scatter` or else its nearest [UnderfootScatter] or [UnderfootWorld] ancestor, and has a property `problem` and a method
## `add_to_world` or, if it is a layer, `to_layer`.

const GROUP: StringName = &"underfoot_markers"


static func scatter_of(marker: Node) -> Node:
	var found: Variant = marker.get(&"scatter")
	var above: Node = found if is_instance_valid(found) else marker.get_parent()
	while above != null and not above.has_method(&"placement_from_hit"):
		above = above.call(&"get_scatter") if above.has_method(&"get_scatter") else above.get_parent()
	return above


## Whether it is the one inside an [UnderfootWorld].
static func is_own_scatter(scatter: Node) -> bool:
	var parent: Node = scatter.get_parent()
	return parent != null and parent.has_method(&"get_scatter") and parent.call(&"get_scatter") == scatter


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


## A point as the world file holds it, to the millimetre.
static func flat(point: Vector3) -> Array:
	return [snappedf(point.x, 0.001), snappedf(point.z, 0.001)]
