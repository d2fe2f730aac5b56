@tool
extends VBoxContainer
## Audits the open scene, lists what it finds, and flies the camera to each.

signal audited

const Files := preload("../common/files.gd")
const Markers := preload("../audit/markers.gd")

const _FLIGHT_SECONDS: float = 0.5
const _VIEW_OFFSET: Vector3 = Vector3(4.0, 5.0, 6.0)

var _audit: UnderfootAudit = UnderfootAudit.new()
var _report: Dictionary = {}
var _markers: Markers
var _flight: Tween

var _run_button: Button = Button.new()
var _accept_button: Button = Button.new()
var _profile: EditorResourcePicker = EditorResourcePicker.new()
var _compared: EditorResourcePicker = EditorResourcePicker.new()
var _status: Label = Label.new()
var _list: ItemList = ItemList.new()
var _details: Label = Label.new()
var _map: TextureRect = TextureRect.new()


func _init() -> void:
	name = "Audit"
	var buttons: HBoxContainer = HBoxContainer.new()
	_run_button.text = "Audit Scene"
	_run_button.size_flags_horizontal = SIZE_EXPAND_FILL
	_run_button.pressed.connect(run)
	_accept_button.text = "Accept"
	_accept_button.tooltip_text = "Lists this finding as meant, in a file beside the scene."
	_accept_button.disabled = true
	_accept_button.pressed.connect(accept_selected)
	buttons.add_child(_run_button)
	buttons.add_child(_accept_button)
	add_child(buttons)
	_add_picker("Agent", _profile)
	_add_picker("Compare", _compared)
	for label: Label in [_status, _details]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size.x = 200.0
		label.max_lines_visible = 6
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.item_selected.connect(fly_to)
	_map.size_flags_vertical = SIZE_EXPAND_FILL
	_map.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_map.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_map.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	for control: Control in [_status, _list, _details, _map]:
		add_child(control)


func _process(_delta: float) -> void:
	var progress: Dictionary = _audit.get_progress()
	set_process(not progress.is_empty())
	if not progress.is_empty():
		_status.text = "%s: %d%%" % [progress["stage"], 100.0 * progress["done"]]


func _exit_tree() -> void:
	clear()


## Starts an audit, or cancels the one under way.
func run() -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene == null or not _audit.get_progress().is_empty():
		_audit.cancel()
		return
	clear()
	_audit.profiles.assign([_profile.edited_resource].filter(is_instance_valid))
	_audit.compared = _compared.edited_resource
	_audit.accepted_file = _accepted_file() if FileAccess.file_exists(_accepted_file()) else ""
	_run_button.text = "Cancel"
	set_process(true)
	var report: Dictionary = await _audit.run(scene)
	_run_button.text = "Audit Scene"
	if is_instance_valid(scene) and scene == EditorInterface.get_edited_scene_root():
		_show(report, scene)
	audited.emit()


func clear() -> void:
	_audit.cancel()
	_report = {}
	_list.clear()
	_status.text = ""
	_details.text = ""
	_map.texture = null
	_accept_button.disabled = true
	if is_instance_valid(_markers):
		_markers.queue_free()


## To the list's item of that index.
func fly_to(index: int) -> void:
	var entry: Dictionary = _list.get_item_metadata(index)
	_details.text = _list.get_item_tooltip(index)
	_accept_button.disabled = entry.get("accepted", true) or _accepted_file() == ""
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var view: Transform3D = Transform3D(Basis.looking_at(-_VIEW_OFFSET), entry["at"] + _VIEW_OFFSET)
	if _flight != null:
		_flight.kill()
	_flight = create_tween().set_trans(Tween.TRANS_SINE)
	_flight.tween_property(camera, ^"global_transform", view, _FLIGHT_SECONDS)


func accept_selected() -> void:
	var index: int = _list.get_selected_items()[0]
	var file: Variant = {"format": 1, "findings": []}
	if FileAccess.file_exists(_accepted_file()):
		var parser: JSON = JSON.new()
		file = parser.data if parser.parse(FileAccess.get_file_as_string(_accepted_file())) == OK else null
	if file is not Dictionary or file.get("findings") is not Array:
		_status.text = "%s has comments or another shape, which this would lose. Add the finding by hand." % _accepted_file()
		return
	var finding: Dictionary = JSON.parse_string(_report["json"])["findings"][index]
	file["findings"].append({"kind": finding["kind"], "subject": finding["subject"], "at": finding["at"], "message": finding["message"]})
	file["format"] = int(file.get("format", 1))
	if Files.write_all({_accepted_file(): JSON.stringify(file, "\t", false).to_utf8_buffer()}) == OK:
		run()
	else:
		_status.text = _accepted_file() + " cannot be written."


func _accepted_file() -> String:
	var scene_file: String = EditorInterface.get_edited_scene_root().scene_file_path
	return "" if scene_file == "" else scene_file.get_basename() + ".accepted.json"


func _add_picker(title: String, picker: EditorResourcePicker) -> void:
	var row: HBoxContainer = HBoxContainer.new()
	var label: Label = Label.new()
	label.text = title
	picker.base_type = "UnderfootAgentProfile"
	picker.resource_selected.connect(func(resource: Resource, _inspect: bool) -> void: EditorInterface.edit_resource(resource))
	for control: Control in [label, picker]:
		control.size_flags_horizontal = SIZE_EXPAND_FILL
		row.add_child(control)
	add_child(row)


func _show(report: Dictionary, scene: Node) -> void:
	_report = report
	_status.text = report["error"]
	if report["error"] != "":
		return
	_status.text = "\n".join([(report["text"] as String).strip_edges().rsplit("\n", true, 1)[-1]] + report["warnings"])
	for finding: Dictionary in report["findings"]:
		var title: String = "%d %s %s" % [_list.item_count + 1, finding["kind"], finding["subject"]]
		_add_item(title + (" (accepted)" if finding["accepted"] else ""), "%s: %s" % [finding["agent"], finding["message"]], finding)
		_list.set_item_custom_fg_color(-1, (finding["color"] as Color).darkened(0.5 if finding["accepted"] else 0.0))
	for verb: String in ["gained", "lost"] if report["comparison"] != null else []:
		for change: Dictionary in report["comparison"][verb]:
			_add_item("%s %.1f m² %s" % [verb, change["area"], change["subject"]], "With the compared agent, this ground is %s." % verb, change)
	(report["map"] as Image).generate_mipmaps()
	_map.texture = ImageTexture.create_from_image(report["map"])
	_markers = Markers.new(report["findings"])
	scene.add_child(_markers, false, INTERNAL_MODE_BACK)


func _add_item(title: String, details: String, entry: Dictionary) -> void:
	_list.add_item(title)
	_list.set_item_tooltip(-1, details)
	_list.set_item_metadata(-1, entry)
