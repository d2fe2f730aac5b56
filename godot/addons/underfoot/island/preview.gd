@tool
extends MeshInstance3D
## Keeps a bare mesh of an island's whitebox up to date, with the linter's findings.

signal mesh_changed
signal problems_changed

const Builder := preload("builder.gd")
const Linter := preload("linter.gd")
const Whitebox := preload("whitebox.gd")

# An older job is left to finish for this long, so that a drag shows meshes on its way.
const _PATIENCE_MSEC: int = 400

var builder: Builder = Builder.new()
## What stopped the last build, and what it warned of.
var problems: PackedStringArray = []
## It takes effect at the next [method want].
var shows_lint: bool = false

# The whitebox's text as it is now, and as it was last meshed and last linted. A fault counts as both.
var _wanted: String = ""
var _meshed: String = ""
var _linted: String = ""
var _whitebox: Whitebox
var _flags: Dictionary[String, String] = {}
var _linter: Linter


func _exit_tree() -> void:
	builder.stop()


## [param whitebox] is null if [param text] is a file's.
func want(text: String, whitebox: Whitebox) -> void:
	_wanted = text
	_whitebox = whitebox
	_draw_lint()


func is_current() -> bool:
	return (_wanted == "" or _wanted == _linted) and not builder.is_busy() and (_linter == null or _linter.is_current())


## One frame's work. It never waits. The linter runs only once the mesh has caught up with the edits.
func advance() -> void:
	if _linter != null:
		_linter.advance()
	if builder.has_result():
		_take(builder.finish())
	if builder.is_busy():
		if builder.text != _wanted and (builder.method == &"lint" or builder.msec_running() > _PATIENCE_MSEC):
			builder.cancel()
	elif _wanted != "" and _wanted != _linted:
		builder.start(&"lint" if _wanted == _meshed else &"preview", _wanted)


func _take(built: Dictionary) -> void:
	if built.get("error") == "cancelled":
		return
	_meshed = builder.text
	_linted = "" if built.has("mesh") else builder.text
	if built.has("mesh"):
		mesh = built["mesh"]
		mesh_changed.emit()
		return
	problems = [built["error"]] if built.has("error") else []
	_flags = {}
	for warning: Dictionary in built.get("warnings", []):
		problems.append(warning["message"])
		_flags[warning["place"]] = (warning["problem"] as String).trim_prefix("the shape ")
	_draw_lint()
	problems_changed.emit()


func _draw_lint() -> void:
	if not shows_lint or _whitebox == null or not is_inside_tree():
		if _linter != null:
			_linter.free()
		return
	if _linter == null:
		_linter = Linter.new()
		add_child(_linter)
	var flags: Dictionary[String, String] = _flags.duplicate()
	for shape_name: String in _whitebox.notes:
		flags[shape_name] = _whitebox.notes[shape_name].get_slice(",", 0)
	_linter.show_shapes(_whitebox, flags)
