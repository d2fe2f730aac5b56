@tool
class_name UnderfootAudit
extends RefCounted
## Plays a scene on a worker thread, and finds what will not play as intended.
##
## [codeblock]
## var report: Dictionary = await UnderfootAudit.new().run(level)
## for finding: Dictionary in report["findings"]:
##     print(finding["kind"], " at ", finding["at"], ": ", finding["message"])
## [/codeblock]

const _AuditReader := preload("audit_reader.gd")
const _Files := preload("../common/files.gd")
const _MeshFaces := preload("mesh_faces.gd")
const _Prover := preload("prover.gd")
const _Shading := preload("shading.gd")

## The agents that play the level. With none, it takes those of the scene's [UnderfootNavigation], or its world's first
## agent, or else the addon's player with its jump. They fall off any edge, whatever their [code]drop_m[/code].
var profiles: Array[UnderfootAgentProfile] = []
## The name of one of its world's agents, in place of [member profiles].
var agent: String = ""
## A second agent. The report then says what ground it gains and loses against the first.
var compared: UnderfootAgentProfile
## Where the agent starts, in global space, in place of the scene's own start.
var start: Vector3 = Vector3.INF
## An agent that gets below this dies and starts again. It replaces the scene root's metadata
## [code]kill_height_m[/code], and the world's own.
var kill_height_m: float = -INF
## The names of doors that count as shut. All others are open, unless they are locks.
var shut_doors: PackedStringArray = []
## How far a body's collision and its mesh may differ. With 0 the tolerance suits each body's size.
var tolerance_m: float = 0.0
## A JSON file of findings that are meant, in the form that a report lists them.
var accepted_file: String = ""
## Only bodies on these layers count. With all of them, it takes the mask of the scene's player, if that is a body.
var collision_mask: int = 0xffffffff
## The length of the longer side of the report's map.
var map_pixels: int = 1000

var _native: UnderfootNativeAudit = UnderfootNativeAudit.new()
var _faces: _MeshFaces = _MeshFaces.new()
var _job: UnderfootNativeJob
var _prover: _Prover
var _shading: _Shading
## The space of the latest audit, and its scene's tree. That is null until one has been done.
var _space: Transform3D
var _tree: SceneTree


## Await it. [param scene] and all under it are the level, and must be in the tree. The report has the keys that
## [code]underfoot audit --json[/code] prints, with points in global space and a [code]color[/code] for each finding.
## It also has the [code]map[/code] as an [Image], that [code]json[/code], a [code]text[/code] for people, and an
## [code]error[/code], which is "" if the audit could be done. A later run looks again only where the scene has changed.
func run(scene: Node) -> Dictionary:
	while is_instance_valid(scene) and scene.is_inside_tree() and not _AuditReader.can_read(scene):
		await scene.get_tree().physics_frame
	if _is_busy() or not is_instance_valid(scene) or not scene.is_inside_tree():
		return _failure("an audit is under way" if _is_busy() else "the scene is not in the tree")
	var agents: Array[UnderfootAgentProfile] = _AuditReader.profiles_in(scene) if profiles.is_empty() else profiles
	var read_in: Transform3D = _AuditReader.space_of(scene, Transform3D.IDENTITY)
	var space: Transform3D = _AuditReader.without_scale(read_in)
	var player: PhysicsBody3D = _AuditReader.player_in(scene) as PhysicsBody3D
	var mask: int = player.collision_mask if player != null and collision_mask == 0xffffffff else collision_mask
	var sources: _AuditReader = _AuditReader.new(scene, read_in, mask, agents)
	sources.read_scene(scene, _faces)
	if not sources.errors.is_empty():
		return _failure(sources.errors[0])
	if start.is_finite():
		sources.add_mark("start", "the start", [start])
		sources.found["marks"].push_front(sources.found["marks"].pop_back())
	var own_kill_m: Variant = scene.get_meta(&"kill_height_m", -INF)
	if own_kill_m is not float and own_kill_m is not int:
		return _failure("the metadata kill_height_m of %s is no number; make it a float" % scene.name)
	var options: Dictionary = {
		"agents": agents.map(func(profile: UnderfootAgentProfile) -> Dictionary: return profile.to_dictionary()),
		"agent": agent,
		"compared": null,
		"name": str(scene.name),
		"transform": _AuditReader.columns_of(space),
		"kill_height_m": (kill_height_m if is_finite(kill_height_m) else float(own_kill_m)) - space.origin.y,
		"map_pixels": map_pixels,
		"shut": shut_doors.duplicate(),
		"tolerance_m": tolerance_m,
		"accepted_file": _Files.find(accepted_file),
	}
	if compared != null:
		options["compared"] = compared.to_dictionary().merged({"name": compared.resource_name if compared.resource_name != "" else "compared"}, true)
	var tree: SceneTree = scene.get_tree()
	var report: Dictionary = await _report_by(_native.run.bind(sources.found, options, _Files.new()), tree)
	if report["error"] == "":
		_space = space
		_tree = tree
	return report


## Await it, after [method run]. Sends a real body along each route of the first agent, and has it try to get out of each
## trap. Gives the report again: each route says whether it is [code]proved[/code], and a trap that the body got out of
## is among the [code]disproved[/code]. With [param only_traps], it tries only the findings of those indices.
func prove(only_traps: Array[int] = []) -> Dictionary:
	if _is_busy() or _tree == null:
		return _failure("an audit is under way" if _is_busy() else "there is no audit to prove; run one first")
	_prover = _Prover.new(_native)
	if DisplayServer.get_name() == "headless":
		_prover.stand_in.budget_usec = 100_000
	_tree.root.add_child(_prover.stand_in, false, Node.INTERNAL_MODE_BACK)
	var proofs: Array = await _prover.prove(only_traps)
	var is_cancelled: bool = _prover.stand_in.is_cancelled
	_prover.stand_in.queue_free()
	_prover = null
	return _failure("cancelled") if is_cancelled else await _report_by(_native.conclude.bind(proofs), _tree)


## The latest report as one HTML page with its pictures in it. Empty if there is none.
func to_html() -> String:
	return _native.page() if _tree != null else ""


## The latest report as JUnit XML. Empty if there is none.
func to_junit() -> String:
	return _native.junit() if _tree != null else ""


## A node that tints the ground which the latest audit reaches. Add it to the scene, and free it when you are done. While
## it lives, this gives the same one, brought up to date.
func get_shading() -> Node3D:
	if not is_instance_valid(_shading):
		_shading = _Shading.new()
	if _tree != null:
		_shading.follow(_native, _space)
	return _shading


## The audit or the proof under way ends soon, with the error "cancelled".
func cancel() -> void:
	if _job != null:
		_job.cancel()
	if _prover != null:
		_prover.stand_in.is_cancelled = true


## The [code]stage[/code] of the audit under way, and how much of that is [code]done[/code]. Empty if there is none.
func get_progress() -> Dictionary:
	if _prover != null:
		return {"stage": "proving", "done": _prover.done}
	return _job.progress() if _job != null else {}


func _is_busy() -> bool:
	return _job != null or _prover != null


func _report_by(work: Callable, tree: SceneTree) -> Dictionary:
	_job = UnderfootNativeJob.new()
	_job.start(work, true, 0.0)
	while not _job.is_done():
		await tree.process_frame
	var made: Dictionary = _job.finish()
	_job = null
	return _failure(made["error"]) if made.has("error") else _report_of(made)


func _failure(error: String) -> Dictionary:
	return {"error": error, "ok": false, "findings": [], "routes": [], "disproved": [], "reached": {}, "comparison": null, "warnings": []}


func _report_of(made: Dictionary) -> Dictionary:
	var report: Dictionary = JSON.parse_string(made["json"])
	var changes: Array = [] if report["comparison"] == null else report["comparison"]["gained"] + report["comparison"]["lost"]
	for entry: Dictionary in report["findings"] + report["disproved"] + changes:
		entry["at"] = _point_of(entry["at"])
		entry["count"] = int(entry["count"])
	for finding: Dictionary in report["findings"] + report["disproved"]:
		var color: Vector3 = made["colors"][finding["kind"]]
		finding["color"] = Color(color.x, color.y, color.z)
		finding["places"] = PackedVector3Array((finding["places"] as Array).map(_point_of))
		if finding["way_out"] != null:
			finding["way_out"] = _point_of(finding["way_out"])
		_convert_route(finding["route"])
	for route: Dictionary in report["routes"]:
		_convert_route(route)
	var map: Image = Image.new()
	map.load_png_from_buffer(made["png"])
	return report.merged({"error": "", "map": map, "json": made["json"], "text": made["text"]})


func _point_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _convert_route(route: Variant) -> void:
	if route == null:
		return
	route["points"] = PackedVector3Array((route["points"] as Array).map(_point_of))
	if route.has("stuck_at"):
		route["stuck_at"] = _point_of(route["stuck_at"])
	for leg: Dictionary in route["legs"]:
		leg.merge({"first": int(leg["first"]), "last": int(leg["last"])}, true)
