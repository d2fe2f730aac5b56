@tool
extends EditorPlugin
## Most of the addon's scripts do not compile without its library, and Godot turns off a plugin that does not compile.
## So this script names none of them, and can say why the library is missing.

const Library := preload("library.gd")

var _parts: Node


func _enter_tree() -> void:
	var problem: String = Library.problem()
	if problem != "":
		push_error(problem)
		_show.call_deferred(problem)
		return
	_parts = (load("res://addons/underfoot/editor/editor_parts.gd") as GDScript).new()
	add_child(_parts)


func _exit_tree() -> void:
	if _parts != null:
		_parts.queue_free()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	return AFTER_GUI_INPUT_STOP if _parts != null and _parts.call(&"take_input", camera, event) else AFTER_GUI_INPUT_PASS


func _show(problem: String) -> void:
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "Underfoot"
	dialog.dialog_text = problem
	dialog.dialog_autowrap = true
	dialog.exclusive = false
	add_child(dialog)
	dialog.popup_centered(Vector2i(roundi(520 * EditorInterface.get_editor_scale()), 0))
