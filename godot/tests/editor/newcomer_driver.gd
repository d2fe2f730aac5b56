@tool
extends "hands.gd"
## The quick start's steps. It names no class of the addon, which is unknown when the project is first opened.

const WORLD = "res://world/world.json"


func _follow_quick_start(level):
	EditorInterface.set_plugin_enabled("underfoot", true)
	var classes = ProjectSettings.get_global_class_list().filter(func(each): return each["class"].begins_with("Underfoot"))
	for each in classes:
		var is_node = ClassDB.is_parent_class(load(each.path).get_instance_base_type(), "Node")
		_check(not is_node or (not each.icon.is_empty() and load(each.icon) is Texture2D), each["class"] + " has an icon")
	var world = _add(load(classes.filter(func(each): return each["class"] == "UnderfootWorld")[0].path).new(), level, "UnderfootWorld")
	await _select(world)
	await _choose(_control("CreateWorld"), "Island")
	_add(load("res://addons/underfoot/player/player.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), level, "Player")
	_check(level.has_node("Sky") and level.has_node("Wind"), "a new world has a sky and wind")
	EditorInterface.save_scene()
	ProjectSettings.set_setting("application/run/main_scene", "res://level.tscn")
	ProjectSettings.save()


func _reopen_quick_start(level):
	var world = level.get_node("UnderfootWorld")
	_check(EditorInterface.is_plugin_enabled("underfoot") and world.world_file == WORLD and level.get_child_count() == 4, "all is kept")
	EditorInterface.edit_node(world)
	while not world.is_settled():
		await _pause(0.3)
	_check(world.get_problems().is_empty(), world.get_problems())
	await _photograph("quick_start_editor")
	EditorInterface.save_scene()
