@tool
extends EditorPlugin

const AuditDock := preload("audit_dock.gd")
const Exporter := preload("exporter.gd")
const IslandTools := preload("island_tools.gd")
const PathSnap := preload("path_snap.gd")
const Progress := preload("progress_bar.gd")
const ScatterTools := preload("scatter_tools.gd")
const ServerMeshes := preload("server_meshes.gd")
const WindGlobals := preload("../wind/globals.gd")

var _audit_dock: AuditDock
var _exporters: Array[EditorExportPlugin] = []
var _tools: ScatterTools
var _island_tools: IslandTools
var _progress: Progress


func _enter_tree() -> void:
	WindGlobals.save_in_project()
	_exporters = [Exporter.new(), ServerMeshes.new()]
	for exporter: EditorExportPlugin in _exporters:
		add_export_plugin(exporter)
	_tools = ScatterTools.new(get_undo_redo())
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _tools)
	_island_tools = IslandTools.new(get_undo_redo())
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _island_tools)
	_progress = Progress.new()
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _progress)
	_audit_dock = AuditDock.new()
	add_control_to_dock(DOCK_SLOT_RIGHT_UL, _audit_dock)
	set_input_event_forwarding_always_enabled()
	scene_changed.connect(_audit_dock.clear.unbind(1))


func _exit_tree() -> void:
	remove_control_from_docks(_audit_dock)
	_audit_dock.free()
	for exporter: EditorExportPlugin in _exporters:
		remove_export_plugin(exporter)
	for tools: Control in [_tools, _island_tools, _progress]:
		remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, tools)
		tools.free()


func _handles(object: Object) -> bool:
	return object is UnderfootScatter or object is UnderfootWorld


func _edit(object: Object) -> void:
	_tools.edit(object as Node3D)


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT or click.alt_pressed:
		return AFTER_GUI_INPUT_PASS
	if click.pressed:
		PathSnap.watch(camera, click, get_undo_redo())
	if not _tools.is_placing():
		return AFTER_GUI_INPUT_PASS
	if click.pressed:
		_tools.place_along(camera.project_ray_origin(click.position), camera.project_ray_normal(click.position))
	return AFTER_GUI_INPUT_STOP
