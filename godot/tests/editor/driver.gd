@tool
extends EditorPlugin
## Works the real editor as a user would. tests/addon/drive_editor runs it.

var _has_failed = false


func _enter_tree():
	if OS.has_environment("VISIT"):
		_visit.call_deferred()


func _visit():
	while EditorInterface.get_edited_scene_root() == null or EditorInterface.get_resource_filesystem().is_scanning():
		await _pause(0.3)
	EditorInterface.set_main_screen_editor("3D")
	# In software a wood takes seconds a frame, so the scene is drawn only for photographs.
	EditorInterface.get_editor_viewport_3d().disable_3d = true
	await call("_" + OS.get_environment("VISIT"), EditorInterface.get_edited_scene_root())
	print(OS.get_environment("VISIT"), " failed" if _has_failed else " passed")
	get_tree().quit()


func _check(condition, what):
	if not condition:
		if not _has_failed:
			get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join("failure.png"))
		_has_failed = true
		push_error("check failed: ", what)


func _pause(seconds):
	await get_tree().create_timer(seconds).timeout
	# Saving runs the main loop again, which Godot's timers cannot bear from within one of them.
	await get_tree().process_frame


func _photograph(name):
	await _pause(0.5)
	EditorInterface.get_editor_viewport_3d().disable_3d = false
	for frame in 2:
		# An idle editor draws nothing.
		EditorInterface.get_base_control().queue_redraw()
		await RenderingServer.frame_post_draw
		await get_tree().process_frame
	EditorInterface.get_editor_viewport_3d().disable_3d = true
	get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join(name + ".png"))


func _zoom_out(notches):
	var view = EditorInterface.get_editor_viewport_3d().get_parent()
	for notch in notches:
		var wheel = InputEventMouseButton.new()
		wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
		wheel.position = view.get_global_rect().get_center()
		for pressed in [true, false]:
			wheel.pressed = pressed
			get_viewport().push_input(wheel.duplicate())
	await _pause(1.5)


func _click_middle_of_view():
	var view = EditorInterface.get_editor_viewport_3d().get_parent()
	for pressed in [true, false]:
		var click = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = pressed
		click.position = view.get_global_rect().get_center()
		click.global_position = click.position
		get_viewport().push_input(click)
		await _pause(0.1)


func _dock():
	var dock = EditorInterface.get_base_control().find_child("AuditScene", true, false)
	while not dock.has_signal("audited"):
		dock = dock.get_parent()
	return dock


func _audited():
	var dock = _dock()
	dock._run_button.pressed.emit()
	await dock.audited
	return dock


func _show_dock(dock):
	var tab = dock
	while tab.get_parent() is not TabContainer:
		tab = tab.get_parent()
	tab.get_parent().current_tab = tab.get_parent().get_tab_idx_from_control(tab)


func _add(node, parent, name):
	node.name = name
	parent.add_child(node)
	node.owner = EditorInterface.get_edited_scene_root()
	return node


func _change(object, property, value):
	get_undo_redo().create_action("Set " + property, UndoRedo.MERGE_DISABLE, EditorInterface.get_edited_scene_root())
	get_undo_redo().add_do_property(object, property, value)
	get_undo_redo().add_undo_property(object, property, object.get(property))
	get_undo_redo().commit_action()


func _history():
	return get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(EditorInterface.get_edited_scene_root()))
