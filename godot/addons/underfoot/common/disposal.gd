@tool
extends RefCounted
## Lets go of many resources over the next frames, since freeing them all in one would show.

const _USEC_IN_A_FRAME: int = 1000


## Whatever only [param items] still holds is freed, a few in each frame.
static func spread(items: Array) -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	if tree != null and not items.is_empty():
		# Callables that differ only in what is bound count as one connection, and each lambda is its own.
		tree.process_frame.connect(func() -> void: _free_some(items), CONNECT_ONE_SHOT)


static func _free_some(items: Array) -> void:
	var deadline_usec: int = Time.get_ticks_usec() + _USEC_IN_A_FRAME
	while not items.is_empty() and Time.get_ticks_usec() < deadline_usec:
		items.pop_back()
	spread(items)
