@tool
extends RefCounted
## Frees many things over the next frames, since freeing them all in one would show.

const _USEC_IN_A_FRAME: int = 1000

var _items: Array


## [param items] are resources, and nodes that are outside the tree. The last goes first.
func _init(items: Array) -> void:
	_items = items
	_go_on(self)


func _notification(what: int) -> void:
	for item: Variant in _items if what == NOTIFICATION_PREDELETE else []:
		if is_instance_valid(item) and item is Node:
			item.free()


## One frame's work. Returns whether any is left.
func free_some() -> bool:
	var deadline_usec: int = Time.get_ticks_usec() + _USEC_IN_A_FRAME
	while not _items.is_empty() and Time.get_ticks_usec() < deadline_usec:
		var item: Variant = _items.pop_back()
		if is_instance_valid(item) and item is Node:
			item.free()
	return not _items.is_empty()


# The connection keeps it alive.
static func _go_on(disposal: RefCounted) -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	var step: Callable = func() -> void:
		if disposal.free_some():
			_go_on(disposal)
	if tree != null:
		tree.process_frame.connect(step, CONNECT_ONE_SHOT)
