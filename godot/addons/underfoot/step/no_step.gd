@tool
extends RefCounted
## What no step leads onto. [StepRule], navigation and the audit all ask here.


## Whether a solid on the physics [param layer] is barred by the group [code]no_step[/code], one of [param groups] or
## one of [param layers]. [param node] is its shape's node, or else its body's. A group counts on any node above too.
static func applies(node: Node, layer: int, groups: Array[StringName], layers: int) -> bool:
	if layer & layers != 0:
		return true
	while node != null:
		if node.is_in_group(&"no_step") or groups.any(node.is_in_group):
			return true
		node = node.get_parent()
	return false
