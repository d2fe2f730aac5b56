@tool
extends Node3D
## Holds all that stands on one surface. Nothing of it is saved with the scene.

const Batches := preload("batches.gd")
const Bodies := preload("bodies.gd")
const LiveScenes := preload("live_scenes.gd")

var batches: Batches = Batches.new()
var bodies: Bodies = Bodies.new()
var scenes: LiveScenes = LiveScenes.new()


func _init() -> void:
	name = "UnderfootPieces"
	add_child(batches)
	add_child(bodies)
	add_child(scenes)
