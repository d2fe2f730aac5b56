@tool
extends "driver.gd"
## The addon's library as an update replaces it. It names no class of the addon.

const DLL = "res://addons/underfoot/bin/underfoot.dll"


func _check_a_world_grows(level):
	var world = load("res://addons/underfoot/world/underfoot_world.gd").new()
	world.world_file = "res://addons/underfoot/starter/world.json"
	level.add_child(world)
	_check(world.get_problems().is_empty() and world.get_scatter().placements_in(Rect2(-50, -150, 100, 100)).size() > 10, "it grows")
	world.free()


func _replace_library(level):
	_check_a_world_grows(level)
	var bytes = FileAccess.get_file_as_bytes(DLL)
	_check(DirAccess.remove_absolute(DLL) == OK, "the editor does not lock the library")
	FileAccess.open(DLL, FileAccess.WRITE).store_buffer(bytes + "newer".to_utf8_buffer())
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await _pause(2)
	_check_a_world_grows(level)


func _reopen_library(level):
	_check_a_world_grows(level)
