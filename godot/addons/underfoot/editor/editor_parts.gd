@tool
extends Node
## Gives the editor the addon's tools, dock and export steps while it is in the tree, as a child of the plugin.

const AuditDock := preload("audit_dock.gd")
const Exporter := preload("exporter.gd")
const IslandTools := preload("island_tools.gd")
const PathSnap := preload("path_snap.gd")
const Progress := preload("progress_bar.gd")
const SceneSaving := preload("scene_saving.gd")
const ServerMeshes := preload("server_meshes.gd")
const StampGizmos := preload("stamp_gizmos.gd")
const Toolbox := preload("tools/toolbox.gd")
const Globals := preload("../common/globals.gd")
const WorldMenu := preload("world_menu.gd")

var _plugin: EditorPlugin
var _audit_dock: AuditDock
var _exporters: Array[EditorExportPlugin] = []
var _toolbox: Toolbox
var _menu: WorldMenu
var _gizmos: StampGizmos
var _island_tools: IslandTools
var _progress: Progress


func _enter_tree() -> void:
	_plugin = get_parent()
	Globals.save_in_project()
	_exporters = [Exporter.new(), ServerMeshes.new()]
	for exporter: EditorExportPlugin in _exporters:
		_plugin.add_export_plugin(exporter)
	_toolbox = Toolbox.new(_plugin.get_undo_redo())
	_plugin.add_control_to_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_SIDE_LEFT, _toolbox)
	_plugin.add_control_to_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_BOTTOM, _toolbox.panel)
	_menu = WorldMenu.new(_toolbox.bench)
	_plugin.add_control_to_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_MENU, _menu)
	_gizmos = StampGizmos.new(_plugin.get_undo_redo())
	_plugin.add_node_3d_gizmo_plugin(_gizmos)
	_island_tools = IslandTools.new(_plugin.get_undo_redo())
	_plugin.add_control_to_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_MENU, _island_tools)
	_progress = Progress.new()
	EditorInterface.get_editor_viewport_3d().get_parent().get_parent().add_child(_progress)
	_audit_dock = AuditDock.new()
	_plugin.add_control_to_bottom_panel(_audit_dock, "Audit")
	_plugin.get_undo_redo().history_changed.connect(_audit_dock.note_edit)
	_plugin.get_undo_redo().version_changed.connect(_audit_dock.note_edit)
	_plugin.set_input_event_forwarding_always_enabled()
	_plugin.scene_changed.connect(_audit_dock.clear.unbind(1))
	_plugin.scene_saved.connect(SceneSaving.finish)


func _exit_tree() -> void:
	_plugin.scene_saved.disconnect(SceneSaving.finish)
	_plugin.remove_control_from_bottom_panel(_audit_dock)
	_audit_dock.free()
	for exporter: EditorExportPlugin in _exporters:
		_plugin.remove_export_plugin(exporter)
	_progress.free()
	for tools: Control in [_menu, _island_tools]:
		_plugin.remove_control_from_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_MENU, tools)
		tools.free()
	_plugin.remove_control_from_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_SIDE_LEFT, _toolbox)
	_plugin.remove_control_from_container(EditorPlugin.CONTAINER_SPATIAL_EDITOR_BOTTOM, _toolbox.panel)
	_toolbox.panel.free()
	_toolbox.free()
	_plugin.remove_node_3d_gizmo_plugin(_gizmos)


## Whether a tool has used the event.
func take_input(camera: Camera3D, event: InputEvent) -> bool:
	if _toolbox.take_input(camera, event):
		return true
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.button_index == MOUSE_BUTTON_LEFT and click.pressed and not click.alt_pressed:
		PathSnap.watch(camera, click, _plugin.get_undo_redo())
	return false
