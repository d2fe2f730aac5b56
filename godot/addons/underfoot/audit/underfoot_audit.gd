@tool
class_name UnderfootAudit
extends RefCounted
## Walks a scene on a worker, and finds what will not play as intended.
##
## [codeblock]
## var report: Dictionary = await UnderfootAudit.new().run(level)
## for finding: Dictionary in report["findings"]:
##     print(finding["kind"], " at ", finding["at"], ": ", finding["message"])
## [/codeblock]

const _AuditReader := preload("audit_reader.gd")
const _Files := preload("../common/files.gd")

## With none, it takes those of the scene's [UnderfootNavigation], or its world's first agent, or else the addon's player
## with its jump. Whatever their [code]drop_m[/code], they fall off any brink.
var profiles: Array[UnderfootAgentProfile] = []
## The name of one of its world's agents, in place of those.
var agent: String = ""
## With one, the report says what that gains and loses against the first profile.
var compared: UnderfootAgentProfile
## In global space, in place of the scene's own start.
var start: Vector3 = Vector3.INF
## An agent that gets below this dies and starts again. It replaces the world's own.
var kill_height_m: float = -INF
var shut_doors: PackedStringArray = []
## How far solids and meshes may part. With 0 it suits each.
var tolerance_m: float = 0.0
## Findings that are meant, as a report lists them.
var accepted_file: String = ""
var collision_mask: int = 0xffffffff

var _job: UnderfootNativeJob


## Await it. [param scene] and all under it are the level, and must be in the tree. The report has the keys that
## [code]underfoot audit --json[/code] prints, with points in global space and a [code]color[/code] for each finding.
## It also has the [code]map[/code] as an [Image], that [code]json[/code], a [code]text[/code] for people, and an
## [code]error[/code], which is "" if the audit could be done.
func run(scene: Node) -> Dictionary:
	while is_instance_valid(scene) and scene.is_inside_tree() and not _AuditReader.can_read(scene):
		await scene.get_tree().physics_frame
	if _job != null or not is_instance_valid(scene) or not scene.is_inside_tree():
		return _failure("an audit is under way" if _job != null else "the scene is not in the tree")
	var agents: Array[UnderfootAgentProfile] = _AuditReader.profiles_in(scene) if profiles.is_empty() else profiles
	var read_in: Transform3D = _AuditReader.space_of(scene, Transform3D.IDENTITY)
	var space: Transform3D = _AuditReader.without_scale(read_in)
	var sources: _AuditReader = _AuditReader.new(scene, read_in, collision_mask, agents)
	sources.read_scene(scene)
	if not sources.errors.is_empty():
		return _failure(sources.errors[0])
	if start.is_finite():
		sources.add_mark("start", "the start", [start])
		sources.found["marks"].push_front(sources.found["marks"].pop_back())
	var options: Dictionary = {
		"agents": agents.map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary()),
		"agent": agent,
		"compared": null,
		"name": str(scene.name),
		"transform": _AuditReader.columns_of(space),
		"kill_height_m": kill_height_m - space.origin.y,
		"shut": shut_doors.duplicate(),
		"tolerance_m": tolerance_m,
		"accepted_file": _Files.find(accepted_file),
	}
	if compared != null:
		options["compared"] = compared.to_dictionary().merged({"name": compared.resource_name if compared.resource_name != "" else "compared"}, true)
	var native: UnderfootNativeAudit = UnderfootNativeAudit.new()
	_job = UnderfootNativeJob.new()
	_job.start(native.run.bind(sources.found, options, _Files.new()), true, 0.0)
	var tree: SceneTree = scene.get_tree()
	while not _job.is_done():
		await tree.process_frame
	var made: Dictionary = _job.finish()
	_job = null
	return _failure(made["error"]) if made.has("error") else _report_of(made)


## The audit under way ends soon, with the error "cancelled".
func cancel() -> void:
	if _job != null:
		_job.cancel()


## The [code]stage[/code] of the audit under way, and how much of that is [code]done[/code]. Empty if there is none.
func get_progress() -> Dictionary:
	return _job.progress() if _job != null else {}


func _failure(error: String) -> Dictionary:
	return {"error": error, "ok": false, "findings": [], "reached": {}, "comparison": null, "warnings": []}


func _report_of(made: Dictionary) -> Dictionary:
	var report: Dictionary = JSON.parse_string(made["json"])
	var to_point: Callable = func(at: Array) -> Vector3: return Vector3(at[0], at[1], at[2])
	var changes: Array = [] if report["comparison"] == null else report["comparison"]["gained"] + report["comparison"]["lost"]
	for entry: Dictionary in report["findings"] + changes:
		entry["at"] = to_point.call(entry["at"])
		entry["count"] = int(entry["count"])
	for finding: Dictionary in report["findings"]:
		var color: Vector3 = made["colors"][finding["kind"]]
		finding["color"] = Color(color.x, color.y, color.z)
		finding["places"] = PackedVector3Array((finding["places"] as Array).map(to_point))
	var map: Image = Image.new()
	map.load_png_from_buffer(made["png"])
	return report.merged({"error": "", "map": map, "json": made["json"], "text": made["text"]})
