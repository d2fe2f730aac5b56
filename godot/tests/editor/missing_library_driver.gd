@tool
extends EditorPlugin
## Looks at an editor that lacks the addon's library. Godot then reloads every script at each scan, which ends any await.

var _frames = 0


func _process(_delta):
	_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else _frames + 1
	if _frames != 60:
		return
	get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join("missing_library.png"))
	for dialog in get_tree().root.find_children("*", "AcceptDialog", true, false):
		if dialog.visible:
			print("dialog: ", dialog.dialog_text)
	print("enabled: ", EditorInterface.is_plugin_enabled("underfoot"))
	get_tree().quit()
