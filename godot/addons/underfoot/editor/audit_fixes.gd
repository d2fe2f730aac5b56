@tool
extends RefCounted
## What the audit's dock can do about a finding in the open scene.

const Files := preload("../common/files.gd")

const _TRAIL_SLOPE_DEG: float = 22.0
const _TRAIL_WIDTH_M: float = 2.5


## The scene's first world, or null.
static func world_of(scene: Node) -> UnderfootWorld:
	if scene == null or scene is UnderfootWorld:
		return scene
	var worlds: Array[Node] = scene.find_children("*", "UnderfootWorld")
	return worlds[0] if not worlds.is_empty() else null


## Empty for a scene that has not been saved.
static func accepted_file() -> String:
	var scene_file: String = EditorInterface.get_edited_scene_root().scene_file_path
	return "" if scene_file == "" else scene_file.get_basename() + ".accepted.json"


## Lists a finding of a report's JSON as meant. Returns why it could not, or "".
static func accept(finding: Dictionary) -> String:
	var file: Variant = {"format": 1, "findings": []}
	if FileAccess.file_exists(accepted_file()):
		var parser: JSON = JSON.new()
		file = parser.data if parser.parse(FileAccess.get_file_as_string(accepted_file())) == OK else null
	if file is not Dictionary or file.get("findings") is not Array:
		return "%s has comments or another shape, which this would lose. Add the finding by hand." % accepted_file()
	file["findings"].append({"kind": finding["kind"], "subject": finding["subject"], "at": finding["at"], "message": finding["message"]})
	file["format"] = int(file.get("format", 1))
	var is_written: bool = Files.write_all({accepted_file(): JSON.stringify(file, "\t", false).to_utf8_buffer()}) == OK
	return "" if is_written else accepted_file() + " cannot be written."


## Cuts a trail from a trap to its way out, as one step that can be undone. It is a narrow [UnderfootRoad], since an
## [UnderfootTrail] goes round cliffs, and a trap has them all round.
static func add_trail_out(trap: Dictionary) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var world: UnderfootWorld = world_of(scene)
	var trail: UnderfootRoad = UnderfootRoad.new()
	trail.name = "TrailOut"
	trail.width_m = _TRAIL_WIDTH_M
	trail.fixes_heights = true
	trail.slope_max_deg = _TRAIL_SLOPE_DEG
	trail.position = world.to_local(trap["at"])
	trail.curve = Curve3D.new()
	trail.curve.add_point(Vector3.ZERO)
	trail.curve.add_point(world.to_local(trap["way_out"]) - trail.position)
	var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	undo.create_action("Add a Trail Out", UndoRedo.MERGE_DISABLE, scene)
	undo.add_do_method(world, &"add_child", trail, true)
	undo.add_do_property(trail, &"owner", scene)
	undo.add_do_reference(trail)
	undo.add_undo_method(world, &"remove_child", trail)
	undo.commit_action()
