@tool
@icon("underfoot_island.svg")
class_name UnderfootIsland
extends Node3D
## Turns the CSG nodes under it into weathered rock, such as an island, a cliff or a cave.
##
## In the editor a preview follows every change. Finalizing fills [member body] with the finished mesh and its convex
## hulls, which are saved with the scene, the mesh in a file of its own. In a game, an island that was not finalized, or
## has changed since, builds itself when it is ready.
## A shape in the group [code]crisp[/code] gets no rounding, blur or noise.

## The preview shows a new mesh.
signal preview_changed
## [method finalize] has ended, with "" or with what stopped it.
signal finalized(fault: String)
## [method get_mesh] gives another mesh. For a preview this waits until the edits have paused.
signal surface_changed
signal _job_ended(built: Dictionary)

const _Builder := preload("builder.gd")
const _Files := preload("../common/files.gd")
const _Filling := preload("filling.gd")
const _Poses := preload("../common/poses.gd")
const _Preview := preload("preview.gd")
const _Triangles := preload("../common/triangles.gd")
const _Veil := preload("veil.gd")
const _Whitebox := preload("whitebox.gd")

# Reading the whitebox for changes takes at most one part in this many of the editor's time.
const _POLL_RATIO: int = 20
# A large whitebox is read over several frames, for this long in each.
const _READING_USEC: int = 1500
const _PAUSE_MSEC: int = 700

## How it is rounded, roughened and made solid. Without any, the defaults hold.
@export var settings: UnderfootIslandSettings
## A whitebox file to build, in place of the CSG nodes and [member settings].
@export_file("*.json") var whitebox_file: String = ""
## The static, animatable or rigid body that finalizing fills. Without one, it makes a [StaticBody3D] child. If you choose
## another, the earlier body keeps its mesh and hulls.
@export var body: PhysicsBody3D
## The finished mesh's material. Without one it gets a new [UnderfootIslandMaterial].
@export var material: Material:
	set(value):
		material = value
		if _preview != null:
			_dress_preview()
		if value != null and get_mesh_instance() != null:
			get_mesh_instance().material_override = value
## Draws each shape in its operation's colour: green unites, red subtracts, blue intersects, and yellow is flagged.
@export var show_linter: bool = false
## Whether it finalizes itself in a game, if it [method needs_building].
@export var build_when_ready: bool = true

var _preview: _Preview
var _finisher: _Builder
# The whitebox as it was last read, and as the preview was last asked for it.
var _text: String = ""
var _asked: String = ""
var _readings: Dictionary[CSGShape3D, _Whitebox.Reading] = {}
# The reading that is under way for the preview, and whether another was asked for meanwhile.
var _unread: _Whitebox
var _reads_again: bool = false
var _notes: PackedStringArray = []
var _has_run: bool = false
var _fault: String = ""
var _shape_veil: _Veil = _Veil.new()
# Over the preview or the finished mesh, when there are both.
var _mesh_veil: _Veil = _Veil.new()
var _next_poll_usec: int = 0
var _surface_due_msec: float = INF


func _ready() -> void:
	if not Engine.is_editor_hint():
		_note_shapes(_read_nodes())
		_build_if_unbuilt.call_deferred()


func _exit_tree() -> void:
	_has_run = false
	cancel()
	_shape_veil.cover([])
	_mesh_veil.cover([])
	request_ready()


func _process(_delta: float) -> void:
	var now: int = Time.get_ticks_usec()
	if _unread != null or _reads_again or Engine.is_editor_hint() and now >= _next_poll_usec:
		if _unread != null:
			_read_for_preview()
		else:
			update_preview()
		_next_poll_usec = maxi(_next_poll_usec, now) + (Time.get_ticks_usec() - now) * _POLL_RATIO
	if _preview != null:
		_preview.advance()
	if now / 1000.0 > _surface_due_msec and _preview.is_current():
		_surface_due_msec = INF
		if get_mesh_instance() == null:
			surface_changed.emit()
	set_process(Engine.is_editor_hint() or not is_settled() or _surface_due_msec < INF)
	if _finisher != null and _finisher.has_result(get_world_3d()):
		var built: Dictionary = _finisher.finish()
		built["whitebox"] = _finisher.text
		_finisher = null
		_job_ended.emit(built)


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		_Filling.move_mesh_to_file(get_mesh_instance(), self)


func _get_configuration_warnings() -> PackedStringArray:
	return get_problems()


## Starts a preview of the whitebox as it is now, unless that is what was finalized. The editor does this by itself. In a
## game the preview has no collision, and [signal preview_changed] follows.
func update_preview() -> void:
	if _preview == null:
		_preview = _Preview.new()
		_preview.mesh_changed.connect(_on_preview_changed)
		_preview.problems_changed.connect(update_configuration_warnings)
		add_child(_preview, false, INTERNAL_MODE_BACK)
		_dress_preview()
	set_process(true)
	_reads_again = _unread != null
	if _unread == null:
		_unread = _begin_reading()
		_read_for_preview()


## Whether the preview shows the whitebox as it was last read, and nothing is being finalized.
func is_settled() -> bool:
	return _unread == null and not _reads_again and (_preview == null or _preview.is_current()) and _finisher == null


## Whether it has no finished mesh, or has one of another whitebox. One whose whitebox has been taken away stays as it is.
func needs_building() -> bool:
	if get_mesh_instance() == null:
		return true
	var has_whitebox: bool = not _read_nodes().nodes.is_empty() if whitebox_file == "" else not _lacks_file()
	return has_whitebox and _record().get("whitebox") != get_whitebox().sha256_text()


## The mesh and the hulls that finalizing has put in [member body].
func get_built_nodes() -> Array[Node]:
	return _Filling.parts_in(body, self)


## Builds the finished island on a worker thread and fills [member body]. Await it for "", "cancelled" or the fault. With
## [param undo], the editor's undo manager, the change can be undone.
func finalize(undo: Object = null) -> String:
	# A body may move while its island is built.
	var first_body: PhysicsBody3D = _body_to_fill()
	var first_place: Transform3D = _place_in(first_body)
	var built: Dictionary = await _run(&"finalize", [])
	if not built.has("error"):
		_fill_body(built, first_place if is_same(_body_to_fill(), first_body) else _place_in(_body_to_fill()), undo)
	if built.get("error") != "cancelled":
		_report(built.get("error", ""))
	finalized.emit(built.get("error", ""))
	return built.get("error", "")


## Stops [method finalize] or [method save], and leaves the body or the file as it was. Finalizing again or leaving the
## tree stops them too.
func cancel() -> void:
	if _finisher != null:
		_finisher.stop()
		_finisher = null
		_job_ended.emit({"error": "cancelled"})


## While it is being finalized, the [code]stage[/code] and how much of that is [code]done[/code], from 0 to 1. Else empty.
func get_progress() -> Dictionary:
	return _finisher.progress() if _finisher != null else {}


## Unsupported nodes, the linter's findings, a miss of the hulls' tolerance, or why the whitebox was refused.
func get_problems() -> PackedStringArray:
	if _lacks_file():
		return _notes
	if _fault != "":
		return _notes + PackedStringArray([_fault])
	if _preview == null or _is_finished(_text):
		return _notes + PackedStringArray(_record().get("warnings", []))
	return _notes + _preview.problems


## The node that holds the finished mesh, or null.
func get_mesh_instance() -> MeshInstance3D:
	return _Filling.mesh_in(body, self)


## The finished mesh or, if there is none, the preview's. Null if there is neither.
func get_mesh() -> Mesh:
	if get_mesh_instance() != null:
		return get_mesh_instance().mesh
	return _preview.mesh if _preview != null else null


## The finished island's [code]volume_m3[/code], [code]mass_kg[/code] and [code]centre_of_mass[/code], or nothing.
func get_measures() -> Dictionary:
	return _record().get("measures", {}).duplicate()


## The text of a whitebox file that gives this island.
func get_whitebox() -> String:
	if whitebox_file == "":
		return _read_nodes().text
	var bytes: Variant = _Files.new().read(_Files.find(whitebox_file))
	return bytes.get_string_from_utf8() if bytes != null else "{}"


## Writes a whitebox file or, if [param path] ends in .glb, builds the island on a worker and writes that.
## Await it for "" or a fault.
func save(path: String) -> String:
	if path.get_extension().to_lower() not in ["json", "glb"]:
		return path + ": this kind of file cannot be written; end the name in .json or .glb"
	if whitebox_file != "" and _Files.new().read(_Files.find(whitebox_file)) == null:
		return whitebox_file + ": the whitebox is missing or cannot be read, so nothing is saved; check the path"
	var bytes: PackedByteArray = get_whitebox().to_utf8_buffer()
	if path.get_extension().to_lower() == "glb":
		var built: Dictionary = await _run(&"export_glb", [path.get_file().get_basename()])
		if built.has("error"):
			return built["error"]
		for warning: Dictionary in built["warnings"]:
			if warning["place"] == "hulls":
				push_warning(path, ": ", warning["message"])
		bytes = built["glb"]
	return "" if _Files.write_all({path: bytes}) == OK else path + ": cannot write here; choose another folder"


func _run(method: StringName, more_arguments: Array) -> Dictionary:
	cancel()
	if not is_inside_tree():
		return {"error": "the island is not in the scene tree"}
	_note_shapes(_read_nodes())
	_has_run = _has_run or method == &"finalize"
	if _lacks_file():
		return {"error": _notes[-1]}
	_finisher = _Builder.new()
	_finisher.start(method, get_whitebox(), more_arguments)
	set_process(true)
	return await _job_ended


func _build_if_unbuilt() -> void:
	if _has_run or not is_inside_tree() or not needs_building():
		return
	if build_when_ready:
		finalize()
	elif get_mesh_instance() != null:
		_report("the whitebox has changed since the island was finalized; finalize it again, or turn on build_when_ready")


func _read_for_preview() -> void:
	if not _unread.read(_READING_USEC):
		return
	var whitebox: _Whitebox = _unread
	_unread = null
	_readings = whitebox.readings
	_note_shapes(whitebox)
	var text: String = whitebox.text if whitebox_file == "" else get_whitebox()
	if text != _text:
		_text = text
		_fault = ""
	var is_finished: bool = _is_finished(text)
	var needed: String = "" if is_finished and not show_linter else text
	if needed != _asked or _preview.shows_lint != show_linter:
		_asked = needed
		_preview.transform = _Triangles.unscaling(self)
		_preview.shows_lint = show_linter
		_preview.want(needed, whitebox if whitebox_file == "" else null)
		update_configuration_warnings()
	# A preview that has been out of sight is not shown until it has caught up.
	_show_finished(is_finished or (_mesh_veil.covers(_preview) and not _preview.is_current()) or _preview.mesh == null)


func _begin_reading() -> _Whitebox:
	return _Whitebox.new(self, _Triangles.unscaling(self).affine_inverse(), settings.to_json() if settings != null else {}, _readings)


func _read_nodes() -> _Whitebox:
	var whitebox: _Whitebox = _begin_reading()
	whitebox.read()
	_readings = whitebox.readings
	return whitebox


func _lacks_file() -> bool:
	return whitebox_file != "" and not FileAccess.file_exists(_Files.find(whitebox_file))


func _record() -> Dictionary:
	return _Filling.record_of(get_mesh_instance())


# Whether the finished mesh is of this whitebox, and stands where the preview would.
func _is_finished(text: String) -> bool:
	var finished: MeshInstance3D = get_mesh_instance()
	if finished == null or _Filling.record_of(finished).get("whitebox") != text.sha256_text():
		return false
	if not Engine.is_editor_hint() or _body_to_fill() == null:
		return true
	# The first test is the quicker, and fails while an animation has the body elsewhere.
	return finished.global_transform.is_equal_approx(global_transform * _Triangles.unscaling(self)) or finished.transform.is_equal_approx(_place_in(body))


# Null if finalizing must make one.
func _body_to_fill() -> PhysicsBody3D:
	return body if is_inside_tree() and is_instance_valid(body) and body.is_inside_tree() else null


# From the whitebox's space to the body's.
func _place_in(target: PhysicsBody3D) -> Transform3D:
	return _Poses.at_rest_in(target, self) * _Triangles.unscaling(self) if target != null else Transform3D.IDENTITY


func _report(fault: String) -> void:
	_fault = fault
	update_configuration_warnings()
	for problem: String in get_problems() if not Engine.is_editor_hint() else PackedStringArray():
		push_warning("UnderfootIsland %s: %s" % [name, problem])


func _fill_body(built: Dictionary, place: Transform3D, undo: Object) -> void:
	var target: PhysicsBody3D = _body_to_fill()
	if target == null:
		target = StaticBody3D.new()
		target.name = "Body"
		target.transform = _Triangles.unscaling(self)
		target.set_display_folded(true)
	var after: _Filling = _Filling.make(built, built["whitebox"], self, target, place)
	var before: _Filling = after.make_undo(self)
	var leaving: Array[Node] = before.parts.filter(func(part: Node) -> bool: return part not in after.parts)
	if undo == null:
		_apply(after)
		for part: Node in leaving:
			part.queue_free()
		return
	undo.create_action("Finalize " + name, UndoRedo.MERGE_DISABLE, self)
	undo.add_do_method(self, &"_apply", after)
	undo.add_undo_method(self, &"_apply", before)
	for node: Node in after.parts + [target]:
		if node.get_parent() == null:
			undo.add_do_reference(node)
	for part: Node in leaving:
		undo.add_undo_reference(part)
	undo.commit_action()


func _apply(filling: _Filling) -> void:
	if filling.body.get_parent() == null:
		add_child(filling.body, true)
		filling.body.owner = owner if owner != null else self
		body = filling.body
	filling.apply(self)
	if not filling.has_body:
		remove_child(filling.body)
		body = null
	_text = get_whitebox()
	_show_finished(true)
	update_configuration_warnings()
	surface_changed.emit()


# Hides the shapes, and keeps what is wrong with them.
func _note_shapes(whitebox: _Whitebox) -> void:
	_shape_veil.cover(whitebox.nodes.values())
	var notes: PackedStringArray = []
	for shape_name: String in whitebox.notes if whitebox_file == "" else {}:
		notes.append(shape_name + ": " + whitebox.notes[shape_name])
	if _lacks_file():
		notes.append(whitebox_file + ": the whitebox is missing; check the path")
	if notes != _notes:
		_notes = notes
		_asked = ""
		update_configuration_warnings()


func _show_finished(shows: bool) -> void:
	var finished: MeshInstance3D = get_mesh_instance()
	if finished == null:
		_mesh_veil.cover([])
	else:
		_mesh_veil.cover([_preview if shows else finished].filter(is_instance_valid))


func _dress_preview() -> void:
	if material != null and material is not UnderfootIslandMaterial:
		_preview.material_override = material
		return
	_preview.material_override = UnderfootIslandMaterial.preview_of(material)


func _on_preview_changed() -> void:
	_show_finished(_is_finished(_text))
	_surface_due_msec = Time.get_ticks_msec() + _PAUSE_MSEC
	preview_changed.emit()
