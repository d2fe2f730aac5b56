@tool
@abstract
extends RefCounted
## Something to do with the mouse in the 3D view. Points are in the scene's space.

## It has made a node, which is to be selected.
@warning_ignore("unused_signal")
signal finished(node: Node3D)

const Bench := preload("bench.gd")

var bench: Bench
## What it shows of the options, and what they say of it.
var option_keys: PackedStringArray = []
var hint: String = ""
## It needs the palette's pieces, and works on any surface of any scatter.
var uses_pieces: bool = false
## Those that are chosen in the palette.
var pieces: PackedStringArray = []


func targets() -> PackedStringArray:
	return []


## [param hit] is what [method Bench.cast] gave.
@abstract func press(hit: Dictionary, event: InputEventMouseButton) -> void


## [param hit] may be empty.
@abstract func move(hit: Dictionary, event: InputEventMouseMotion) -> void


func release() -> void:
	pass


## Called in each frame.
func work(_delta: float) -> void:
	pass


## Returns whether the key was for it.
func take_key(_key: Key) -> bool:
	return false


## It is being put down.
func stop() -> void:
	release()
