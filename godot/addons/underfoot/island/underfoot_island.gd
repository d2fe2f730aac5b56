@tool
class_name UnderfootIsland
extends Node3D
## Turns the CSG nodes under it into an island.
##
## In the editor a preview follows every change. Finalizing fills [member body] with the finished mesh and its convex
## hulls, which are saved with the scene. In a game, an island that was not finalized builds itself when it is ready.
## A shape in the group [code]crisp[/code] gets no rounding, blur or noise.

## The preview shows a new mesh, or the whitebox was refused.
signal preview_changed
## [method finalize] has ended, with "" or with what stopped it.
signal finalized(fault: String)
## [method get_mesh] gives another mesh. For a preview this waits until the edits have paused.
signal surface_changed

const _BodyParts := preload("body_parts.gd")
const _Builder := preload("builder.gd")
const _Files := preload("../common/files.gd")
const _Preview := preload("preview.gd")
const _Triangles := preload("../common/triangles.gd")
const _Whitebox := preload("whitebox.gd")

# Reading the whitebox for changes takes at most one part in this many of the editor's time.
const _POLL_RATIO: int = 10
const _PAUSE_MSEC: int = 700

## Without one, the defaults hold.
@export var settings: UnderfootIslandSettings
## A whitebox file to build, in place of the CSG nodes and [member settings].
@export_file("*.json") var whitebox_file: String = ""
## The static, animatable or rigid body that finalizing fills. Without one, it makes a [StaticBody3D] child.
@export var body: PhysicsBody3D
## For the finished mesh. Without one it gets a new [UnderfootIslandMaterial].
@export var material: Material:
	set(value):
		material = value
		if _preview != null:
			_dress_preview()
		if value != null and get_mesh_instance() != null:
			get_mesh_instance().material_override = value
## Draws each shape in its operation's colour: green unites, red subtracts, blue intersects, and yellow is flagged.
@export var show_linter: bool = false:
	set(value):
		show_linter = value
		_text = ""
## Whether it finalizes itself in a game, if the scene holds no finished mesh.
@export var build_when_ready: bool = true

var _preview: _Preview
var _finisher: _Builder
var _undo: Object
var _text: String = ""
var _notes: PackedStringArray = []
var _problems: PackedStringArray = []
var _hidden: Array = []
var _next_poll_usec: int = 0
var _surface_due_msec: float = INF


func _ready() -> void:
	if not Engine.is_editor_hint():
		_hide_shapes(_read_nodes())
		_build_if_unbuilt.call_deferred()


func _exit_tree() -> void:
	cancel()
	_hide_shapes(null)
	request_ready()


func _process(_delta: float) -> void:
	var now: int = Time.get_ticks_usec()
	if Engine.is_editor_hint() and now >= _next_poll_usec:
		update_preview()
		_next_poll_usec = now + (Time.get_ticks_usec() - now) * _POLL_RATIO
	if _preview != null:
		_preview.advance()
	if now / 1000.0 > _surface_due_msec and _preview.is_current():
		_surface_due_msec = INF
		if get_mesh_instance() == null:
			surface_changed.emit()
	set_process(Engine.is_editor_hint() or not is_settled() or _surface_due_msec < INF)
	if _finisher != null and _finisher.has_result():
		_finish()


func _get_configuration_warnings() -> PackedStringArray:
	return get_problems()


## Starts a preview of the whitebox as it is now, unless that is what was finalized. The editor does this by itself.
func update_preview() -> void:
	var whitebox: _Whitebox = _read_nodes() if whitebox_file == "" else null
	var text: String = whitebox.text if whitebox != null else get_whitebox()
	var notes: PackedStringArray = _notes_of(whitebox)
	if _preview == null:
		_preview = _Preview.new()
		_preview.changed.connect(_on_preview_changed)
		add_child(_preview, false, INTERNAL_MODE_BACK)
		_dress_preview()
	set_process(true)
	_hide_shapes(whitebox)
	var is_finished: bool = _record().get("whitebox") == text.sha256_text()
	_show_finished(is_finished or _preview.mesh == null or (_preview.layers == 0 and not _preview.is_current()))
	if text == _text and notes == _notes:
		return
	_text = text
	_notes = notes
	_problems = []
	_preview.transform = _Triangles.unscaling(self)
	_preview.shows_lint = show_linter
	_preview.want("" if is_finished and not show_linter and _preview.mesh == null else text, whitebox)
	update_configuration_warnings()


## Whether the preview shows the whitebox as it was last read, and nothing is being finalized.
func is_settled() -> bool:
	return (_preview == null or _preview.is_current()) and _finisher == null


## Builds the finished island on a worker and fills [member body]. Await it for "", or for what stopped it.
## With [param undo], the editor's undo manager, the change can be undone.
func finalize(undo: Object = null) -> String:
	cancel()
	if not is_inside_tree():
		return "the island is not in the scene tree"
	_finisher = _Builder.new()
	_finisher.start(&"finalize", get_whitebox())
	_undo = undo
	set_process(true)
	return await finalized


## Stops [method finalize], and leaves the body as it was.
func cancel() -> void:
	if _finisher != null:
		_finisher.stop()
		_finisher = null
		finalized.emit("cancelled")


## While it is being finalized, the [code]stage[/code] and how much of that is [code]done[/code], from 0 to 1. Else empty.
func get_progress() -> Dictionary:
	return _finisher.progress() if _finisher != null else {}


## Unsupported nodes, the linter's findings, a miss of the hulls' tolerance, or why the whitebox was refused.
func get_problems() -> PackedStringArray:
	return _notes + (_preview.problems if _problems.is_empty() and _preview != null else _problems)


## The node that holds the finished mesh, or null.
func get_mesh_instance() -> MeshInstance3D:
	return _BodyParts.mesh_in(body, self)


## The finished mesh or, if there is none, the preview's. Null if there is neither.
func get_mesh() -> Mesh:
	if get_mesh_instance() != null:
		return get_mesh_instance().mesh
	return _preview.mesh if _preview != null else null


## The finished island's [code]volume_m3[/code], [code]mass_kg[/code] and [code]centre_of_mass[/code], or nothing.
func get_measures() -> Dictionary:
	var measures: Dictionary = _record().duplicate()
	measures.erase("whitebox")
	return measures


## The text of a whitebox file that gives this island.
func get_whitebox() -> String:
	if whitebox_file == "":
		return _read_nodes().text
	var bytes: Variant = _Files.new().read(ResourceUID.ensure_path(whitebox_file))
	return bytes.get_string_from_utf8() if bytes != null else "{}"


## Writes a whitebox file or, if [param path] ends in .glb, builds the island and writes that. Returns "" or a fault.
func save(path: String) -> String:
	var bytes: PackedByteArray = get_whitebox().to_utf8_buffer()
	if path.get_extension().to_lower() == "glb":
		var made: Dictionary = UnderfootNativeIsland.new().export_glb(bytes, path.get_file().get_basename())
		if made.has("error"):
			return made["error"]
		bytes = made["glb"]
	return "" if _Files.write_all({path: bytes}) == OK else path + ": cannot write here; choose another folder"


func _build_if_unbuilt() -> void:
	if build_when_ready and get_mesh_instance() == null and _finisher == null:
		finalize()


func _read_nodes() -> _Whitebox:
	return _Whitebox.new(self, _Triangles.unscaling(self).affine_inverse(), settings.to_json() if settings != null else {})


func _record() -> Dictionary:
	return _BodyParts.record_of(get_mesh_instance())


func _notes_of(whitebox: _Whitebox) -> PackedStringArray:
	var notes: PackedStringArray = []
	for shape_name: String in whitebox.notes if whitebox != null else {}:
		notes.append(shape_name + ": " + whitebox.notes[shape_name])
	if whitebox_file != "" and not FileAccess.file_exists(ResourceUID.ensure_path(whitebox_file)):
		notes.append(whitebox_file + ": the whitebox is missing; check the path")
	return notes


func _finish() -> void:
	var text: String = _finisher.text
	var built: Dictionary = _finisher.finish()
	_finisher = null
	_report(built)
	if not built.has("error"):
		_fill_body(built, text, _undo)
	finalized.emit(built.get("error", ""))


func _report(built: Dictionary) -> void:
	_notes = _notes_of(_read_nodes() if whitebox_file == "" else null)
	_problems = [built["error"]] if built.has("error") else []
	for warning: Dictionary in built.get("warnings", []):
		_problems.append(warning["message"])
	update_configuration_warnings()
	for problem: String in get_problems() if not Engine.is_editor_hint() else PackedStringArray():
		push_warning("UnderfootIsland %s: %s" % [name, problem])


func _fill_body(built: Dictionary, text: String, undo: Object) -> void:
	var target: PhysicsBody3D = body if is_instance_valid(body) and body.is_inside_tree() else null
	var place: Transform3D = Transform3D.IDENTITY
	if target != null:
		place = target.global_transform.affine_inverse() * global_transform * _Triangles.unscaling(self)
	else:
		target = StaticBody3D.new()
		target.name = "Body"
		target.transform = _Triangles.unscaling(self)
	var dress: Material = material if material != null else UnderfootIslandMaterial.new()
	var parts: Array[Node] = _BodyParts.make(built, text, place, dress)
	var earlier: Array[Node] = _BodyParts.parts_in(target, self)
	var properties: Dictionary[StringName, Variant] = {}
	var earlier_properties: Dictionary[StringName, Variant] = {}
	if target is RigidBody3D:
		properties = _BodyParts.mass_properties(target, self, parts)
	for property: StringName in properties:
		earlier_properties[property] = target.get(property)
	if undo == null:
		_set_parts(target, parts, properties, true)
		for part: Node in earlier:
			part.queue_free()
		return
	undo.create_action("Finalize " + name, UndoRedo.MERGE_DISABLE, self)
	undo.add_do_method(self, &"_set_parts", target, parts, properties, true)
	undo.add_undo_method(self, &"_set_parts", target, earlier, earlier_properties, target.is_inside_tree())
	for part: Node in parts + ([] if target.is_inside_tree() else [target]):
		undo.add_do_reference(part)
	for part: Node in earlier:
		undo.add_undo_reference(part)
	undo.commit_action()


func _set_parts(target: PhysicsBody3D, parts: Array[Node], properties: Dictionary[StringName, Variant], has_body: bool) -> void:
	if target.get_parent() == null:
		add_child(target, true)
		target.owner = owner if owner != null else self
		target.set_display_folded(true)
		body = target
	_BodyParts.swap(target, self, parts)
	for property: StringName in properties:
		if property != &"center_of_mass" or target.get(&"center_of_mass_mode") == RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM:
			target.set(property, properties[property])
	if not has_body:
		remove_child(target)
		body = null
	_text = ""
	_show_finished(true)
	surface_changed.emit()


# These go through the server, so that nothing of them is saved.
func _hide_shapes(whitebox: _Whitebox) -> void:
	for node: Variant in _hidden:
		if is_instance_valid(node):
			RenderingServer.instance_set_layer_mask(node.get_instance(), node.layers)
	_hidden = whitebox.nodes.values() if whitebox != null else []
	for node: CSGShape3D in _hidden:
		RenderingServer.instance_set_layer_mask(node.get_instance(), 0)


func _show_finished(shows: bool) -> void:
	var finished: MeshInstance3D = get_mesh_instance()
	if finished != null:
		RenderingServer.instance_set_layer_mask(finished.get_instance(), finished.layers if shows else 0)
	if _preview != null:
		_preview.layers = 0 if shows and finished != null else 1


func _dress_preview() -> void:
	if material != null and material is not UnderfootIslandMaterial:
		_preview.material_override = material
		return
	_preview.material_override = UnderfootIslandMaterial.preview_of(material)


func _on_preview_changed() -> void:
	_show_finished(_record().get("whitebox") == _text.sha256_text() or _preview.mesh == null)
	update_configuration_warnings()
	preview_changed.emit()
	_surface_due_msec = Time.get_ticks_msec() + _PAUSE_MSEC
