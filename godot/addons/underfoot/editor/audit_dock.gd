@tool
extends VBoxContainer
## Audits the open scene, and again after each edit. It lists what it finds, and flies the camera to each.

signal audited

const AuditFixes := preload("audit_fixes.gd")
const AuditList := preload("audit_list.gd")
const Markers := preload("../audit/markers.gd")

const _FLIGHT_SECONDS: float = 0.5
const _VIEW_OFFSET: Vector3 = Vector3(6.0, 9.0, 9.0)
## A trap this near one that a body has got out of is tried again by itself.
const _SAME_TRAP_M: float = 2.0

var _audit: UnderfootAudit
var _report: Dictionary = {}
var _markers: Markers
var _shading: Node3D
var _flight: Tween
var _is_busy: bool = false
var _is_stale: bool = false
var _is_cancelled: bool = false
var _escapes: PackedVector3Array = []

var _run_button: Button = _button("Audit Scene", "Walks all of the open scene, and finds what will not play as intended.", run)
var _prove_button: Button = _button("Prove", "Sends a real body along each route, and drops each trap that it gets out of.", prove)
var _accept_button: Button = _button("Accept", "Lists this finding as meant, in a file beside the scene.", accept_selected)
var _trail_button: Button = _button("Add a Trail Out", "Cuts a trail from this trap to the nearest ground that leads home.", add_trail)
var _live: CheckBox = CheckBox.new()
var _shade: CheckBox = CheckBox.new()
var _profile: EditorResourcePicker = EditorResourcePicker.new()
var _compared: EditorResourcePicker = EditorResourcePicker.new()
var _status: Label = Label.new()
var _list: AuditList = AuditList.new()
var _details: Label = Label.new()
var _map: TextureRect = TextureRect.new()


func _init() -> void:
	name = "Audit"
	custom_minimum_size.y = 230.0 * EditorInterface.get_editor_scale()
	_add_toolbar()
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_status.mouse_filter = MOUSE_FILTER_PASS
	_details.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_details.clip_text = true
	_details.size_flags_vertical = SIZE_EXPAND_FILL
	_details.vertical_alignment = VERTICAL_ALIGNMENT_TOP
	_list.item_selected.connect(fly_to)
	_map.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_map.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_map.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	var middle: VBoxContainer = VBoxContainer.new()
	middle.add_child(_details)
	middle.add_child(_row([_accept_button, _trail_button]))
	for column: Control in [_list, middle, _map]:
		column.size_flags_horizontal = SIZE_EXPAND_FILL
	middle.size_flags_stretch_ratio = 1.4
	var columns: HBoxContainer = _row([_list, middle, _map])
	columns.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(columns)
	add_child(_status)
	clear()


func _process(_delta: float) -> void:
	var progress: Dictionary = _audit.get_progress()
	if not progress.is_empty() and progress["stage"] != "":
		_status.text = "%s: %d%%" % [progress["stage"], 100.0 * progress["done"]]
	if _is_stale and not _is_busy:
		_refresh()


func _exit_tree() -> void:
	clear()


## Starts an audit, or cancels what is under way.
func run() -> void:
	if _is_busy:
		_is_cancelled = true
		_audit.cancel()
	else:
		_refresh()


## For each edit. Once the scene has been audited, it is audited again.
func note_edit() -> void:
	_is_stale = _live.button_pressed and (_is_busy or not _report.is_empty())
	if _is_stale and _is_busy:
		_audit.cancel()


func prove() -> void:
	await _work(_audit.prove)


func clear() -> void:
	if _audit != null:
		_audit.cancel()
	_audit = UnderfootAudit.new()
	_audit.map_pixels = 400
	_is_stale = false
	_escapes = []
	if is_instance_valid(_shading):
		_shading.queue_free()
	_shading = null
	_show({})


## To the list's item of that index.
func fly_to(index: int) -> void:
	var entry: Dictionary = _list.get_item_metadata(index)
	_details.text = _list.get_item_tooltip(index)
	_accept_button.disabled = entry.get("accepted", true) or AuditFixes.accepted_file() == ""
	_trail_button.visible = entry.get("way_out") != null and AuditFixes.world_of(EditorInterface.get_edited_scene_root()) != null
	_markers.show_route(entry.get("route"), entry.get("color", Color.WHITE))
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	if _flight != null:
		_flight.kill()
	_flight = create_tween().set_trans(Tween.TRANS_SINE)
	_flight.tween_property(camera, ^"global_transform", Transform3D(Basis.looking_at(-_VIEW_OFFSET), entry["at"] + _VIEW_OFFSET), _FLIGHT_SECONDS)


func accept_selected() -> void:
	_status.text = AuditFixes.accept(JSON.parse_string(_report["json"])["findings"][_list.get_selected_items()[0]])
	_is_stale = _status.text == ""


func add_trail() -> void:
	AuditFixes.add_trail_out(_list.get_item_metadata(_list.get_selected_items()[0]))
	_is_stale = true


func _button(words: String, tip: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.name = words.to_pascal_case()
	button.text = words
	button.tooltip_text = tip
	button.pressed.connect(action)
	return button


func _row(controls: Array[Control]) -> HBoxContainer:
	var row: HBoxContainer = HBoxContainer.new()
	for control: Control in controls:
		row.add_child(control)
	return row


func _add_toolbar() -> void:
	_live.text = "Live"
	_live.tooltip_text = "Audits the scene again after each edit."
	_shade.text = "Shade"
	_shade.tooltip_text = "Tints the ground that can be reached: blue, or red where there is no way back."
	_live.button_pressed = true
	_shade.button_pressed = true
	_live.toggled.connect(note_edit.unbind(1))
	_shade.toggled.connect(_show_shading.unbind(1))
	var toolbar: HBoxContainer = _row([_run_button, _prove_button, _live, _shade])
	for picker: EditorResourcePicker in [_profile, _compared]:
		var label: Label = Label.new()
		label.text = "Agent" if picker == _profile else "Compare"
		picker.base_type = "UnderfootAgentProfile"
		picker.size_flags_horizontal = SIZE_EXPAND_FILL
		picker.resource_selected.connect(func(resource: Resource, _inspect: bool) -> void: EditorInterface.edit_resource(resource))
		picker.resource_changed.connect(note_edit.unbind(1))
		toolbar.add_child(label)
		toolbar.add_child(picker)
	add_child(toolbar)


func _refresh() -> void:
	_is_stale = false
	if EditorInterface.get_edited_scene_root() != null:
		await _work(_audit_scene)


func _audit_scene() -> Dictionary:
	var audit: UnderfootAudit = _audit
	var scene: Node = EditorInterface.get_edited_scene_root()
	audit.profiles.assign([_profile.edited_resource].filter(is_instance_valid))
	audit.compared = _compared.edited_resource
	audit.accepted_file = AuditFixes.accepted_file() if FileAccess.file_exists(AuditFixes.accepted_file()) else ""
	var world: UnderfootWorld = AuditFixes.world_of(scene)
	if world != null and not world.reloaded.is_connected(note_edit.unbind(1)):
		world.reloaded.connect(note_edit.unbind(1))
	# A world takes in an edit as the frame ends. The audit would hold up the editor until it had.
	await get_tree().process_frame
	while is_instance_valid(world) and world.is_inside_tree() and world.is_loading() and not _is_cancelled:
		await get_tree().process_frame
	_is_stale = false
	if audit != _audit or _is_cancelled:
		return {"error": "cancelled"}
	var report: Dictionary = await audit.run(scene if is_instance_valid(scene) else null)
	var known: Array[int] = []
	for index: int in report["findings"].size():
		var finding: Dictionary = report["findings"][index]
		if finding["kind"] == "trap" and Array(_escapes).any(func(at: Vector3) -> bool: return at.distance_to(finding["at"]) < _SAME_TRAP_M):
			known.append(index)
	return report if known.is_empty() else await audit.prove(known)


func _work(task: Callable) -> void:
	var audit: UnderfootAudit = _audit
	_is_busy = true
	_is_cancelled = false
	_run_button.text = "Cancel"
	_prove_button.disabled = true
	var report: Dictionary = await task.call()
	_is_busy = false
	_run_button.text = "Audit Scene"
	if audit != _audit or _is_stale:
		return
	_show(_report if report["error"] == "cancelled" else report)
	audited.emit()


func _show(report: Dictionary) -> void:
	_report = report
	var is_done: bool = report.get("error") == ""
	_list.show_report(report if is_done else {})
	_status.text = report.get("error", "")
	_details.text = "Choose a finding or a route to see it in the scene." if _list.item_count > 0 else _status.text
	_map.texture = null
	_accept_button.disabled = true
	_trail_button.visible = false
	_prove_button.disabled = not is_done
	if is_instance_valid(_markers):
		_markers.queue_free()
	_show_shading()
	if not is_done:
		return
	var lines: Array = [(report["text"] as String).strip_edges().rsplit("\n", true, 1)[-1]] + report["warnings"]
	_status.text = ". ".join(lines)
	_status.tooltip_text = "\n".join(lines)
	for trap: Dictionary in report["disproved"]:
		if trap["at"] not in _escapes:
			_escapes.append(trap["at"])
	(report["map"] as Image).generate_mipmaps()
	_map.texture = ImageTexture.create_from_image(report["map"])
	_markers = Markers.new(report["findings"])
	EditorInterface.get_edited_scene_root().add_child(_markers, false, INTERNAL_MODE_BACK)


func _show_shading() -> void:
	var is_wanted: bool = _shade.button_pressed and _report.get("error") == ""
	if is_wanted:
		_shading = _audit.get_shading()
		if not _shading.is_inside_tree():
			EditorInterface.get_edited_scene_root().add_child(_shading, false, INTERNAL_MODE_BACK)
	if is_instance_valid(_shading):
		_shading.visible = is_wanted
