@tool
extends RefCounted
## Keeps nodes from being drawn. It goes through the server, so nothing of it is saved with the scene.

var _covered: Array = []


## Covers these [VisualInstance3D] nodes and no others.
func cover(nodes: Array) -> void:
	# Any call to the server would have an idle editor draw again.
	if nodes == _covered:
		return
	for node: Variant in _covered:
		if is_instance_valid(node):
			RenderingServer.instance_set_layer_mask(node.get_instance(), node.layers)
	_covered = nodes
	for node: VisualInstance3D in nodes.filter(is_instance_valid):
		RenderingServer.instance_set_layer_mask(node.get_instance(), 0)


func covers(node: Node) -> bool:
	return node in _covered
