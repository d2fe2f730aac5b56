extends Label
## Times all that the scene's scripts do on the main thread, and shows it.

const _FRAMES: int = 600

## The latest frames' microseconds: in [method Node._process], which is the world, and in physics, which is the bodies.
var world_usec: PackedInt32Array = []
var bodies_usec: PackedInt32Array = []

var _starter: Starter = Starter.new()
var _physics_usec: int = 0


class Starter:
	extends Node

	var usec: int = 0

	func _process(_delta: float) -> void:
		usec = Time.get_ticks_usec()

	func _physics_process(_delta: float) -> void:
		usec = Time.get_ticks_usec()


func _init() -> void:
	add_child(_starter)
	for node: Node in [_starter, self]:
		node.process_priority = 1000 if node == self else -1000
		node.process_physics_priority = node.process_priority


func _physics_process(_delta: float) -> void:
	_physics_usec += Time.get_ticks_usec() - _starter.usec


func _process(_delta: float) -> void:
	world_usec.append(Time.get_ticks_usec() - _starter.usec)
	bodies_usec.append(_physics_usec)
	_physics_usec = 0
	if world_usec.size() > _FRAMES:
		world_usec.remove_at(0)
		bodies_usec.remove_at(0)
	if visible and Engine.get_process_frames() % 15 == 0:
		text = "%d frames a second, %d draw calls\nThe world: %s\nThe player and the monsters: %s" % [
			Engine.get_frames_per_second(), Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME),
			summary_of(world_usec), summary_of(bodies_usec)]


static func summary_of(usec: PackedInt32Array) -> String:
	var sorted: PackedInt32Array = usec.duplicate()
	sorted.sort()
	return "median %.2f ms, 99th percentile %.2f ms" % [sorted[int(sorted.size() * 0.5)] / 1000.0, sorted[int(sorted.size() * 0.99)] / 1000.0]
