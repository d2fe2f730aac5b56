@tool
extends EditorPlugin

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

var _audit_dock: AuditDock
var _exporters: Array[EditorExportPlugin] = []
var _toolbox: Toolbox
var _menu: WorldMenu
var _gizmos: StampGizmos
var _island_tools: IslandTools
var _progress: Progress


func _enter_tree() -> void:
	Globals.save_in_project()
	_exporters = [Exporter.new(), ServerMeshes.new()]
	for exporter: EditorExportPlugin in _exporters:
		add_export_plugin(exporter)
	_toolbox = Toolbox.new(get_undo_redo())
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_SIDE_LEFT, _toolbox)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_BOTTOM, _toolbox.panel)
	_menu = WorldMenu.new(_toolbox.bench)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _menu)
	_gizmos = StampGizmos.new(get_undo_redo())
	add_node_3d_gizmo_plugin(_gizmos)
	_island_tools = IslandTools.new(get_undo_redo())
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _island_tools)
	_progress = Progress.new()
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _progress)
	_audit_dock = AuditDock.new()
	add_control_to_bottom_panel(_audit_dock, "Audit")
	get_undo_redo().history_changed.connect(_audit_dock.note_edit)
	get_undo_redo().version_changed.connect(_audit_dock.note_edit)
	set_input_event_forwarding_always_enabled()
	scene_changed.connect(_audit_dock.clear.unbind(1))
	scene_saved.connect(SceneSaving.finish)


func _exit_tree() -> void:
	scene_saved.disconnect(SceneSaving.finish)
	remove_control_from_bottom_panel(_audit_dock)
	_audit_dock.free()
	for exporter: EditorExportPlugin in _exporters:
		remove_export_plugin(exporter)
	for tools: Control in [_menu, _island_tools, _progress]:
		remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, tools)
		tools.free()
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_SIDE_LEFT, _toolbox)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_BOTTOM, _toolbox.panel)
	_toolbox.panel.free()
	_toolbox.free()
	remove_node_3d_gizmo_plugin(_gizmos)


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	if _toolbox.take_input(camera, event):
		return AFTER_GUI_INPUT_STOP
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.button_index == MOUSE_BUTTON_LEFT and click.pressed and not click.alt_pressed:
		PathSnap.watch(camera, click, get_undo_redo())
	return AFTER_GUI_INPUT_PASS
