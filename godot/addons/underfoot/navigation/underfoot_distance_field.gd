class_name UnderfootDistanceField
extends RefCounted
## How far all ground is from the nearest of some targets, for chasing, fleeing and "nearest of these".
##
## Get one from [method UnderfootWorld.get_distance_field] or [method UnderfootNavigation.get_distance_field]. It keeps
## the ground, the doors and the obstacles as they then were. Use it on one thread at a time.

var _native: UnderfootNativeField


func _init(native: UnderfootNativeField) -> void:
	_native = native


## The length of the way to the nearest target, with the agent's costs. [constant @GDScript.INF] if there is none.
func get_distance(point: Vector3) -> float:
	return _native.at(point).get("distance_m", INF)


## Where that way first turns, or ends. [constant Vector3.INF] if there is none.
func get_next_point(point: Vector3) -> Vector3:
	return _native.at(point).get("next", Vector3.INF)


## The index of the nearest target, or -1.
func get_nearest_target(point: Vector3) -> int:
	return _native.at(point).get("target", -1)
