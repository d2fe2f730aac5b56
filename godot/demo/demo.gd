extends Node3D
## Walk through a world. After [code]--[/code] on Godot's command line, [code]--world=FILE[/code]
## chooses another world, and [code]--pictures=FOLDER[/code] saves some views of it and quits.

## The player can move, and all round is solid.
signal playable

const Collision := preload("collision.gd")
const Costs := preload("costs.gd")
const Dressing := preload("dressing.gd")
const Markers := preload("res://addons/underfoot/audit/markers.gd")
const Pictures := preload("pictures.gd")
const Risers := preload("risers.gd")
const RocksAlone := preload("rocks_alone.gd")
const Walker := preload("res://addons/underfoot/player/player.gd")

const STEPS_M: Dictionary[Key, float] = {KEY_1: 0.0, KEY_2: 0.25, KEY_3: 0.35, KEY_4: 0.5}

var options: Dictionary[String, String] = {
	"--world": ProjectSettings.globalize_path("res://").path_join("../examples/demo/world.json").simplify_path(),
}

var _audit: UnderfootAudit = UnderfootAudit.new()
var _dressing: Dressing
var _collision: Collision
var _markers: Markers
var _start: Vector3

@onready var _world: UnderfootWorld = $World
@onready var _scatter: UnderfootScatter = _world.get_scatter()
@onready var _walker: Walker = $Walker
@onready var _costs: Costs = $Costs
@onready var _notice: Label = $Notice


func _enter_tree() -> void:
	for argument: String in OS.get_cmdline_user_args():
		var name_and_value: PackedStringArray = argument.split("=", true, 1)
		options[name_and_value[0]] = name_and_value[-1]
	($World as UnderfootWorld).world_file = options["--world"]


func _ready() -> void:
	var marked: Variant = _world.get_marks()["start"]
	_start = marked if marked != null else _find_clear_ground(_scatter.get_bounds().get_center())
	var risers: Risers = Risers.new()
	risers.position = _start
	_world.add_child(risers)
	_start.y += Risers.DECK_M
	_walker.position = _start
	_walker.set_physics_process(false)
	_dress("")
	_world.reloaded.connect(_dress)
	if options.has("--pictures"):
		($Help as Label).visible = false
		var is_saved: bool = await Pictures.save_views(_world, _start, options["--pictures"])
		# Godot can hang if it quits with pipelines still queued to compile. This task waits behind them.
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
		get_tree().quit(0 if is_saved else 1)
		return
	# Nobody is playing yet, so the first view may take long frames.
	var usual_budget_ms: float = _scatter.frame_budget_ms
	_scatter.frame_budget_ms = 1000.0
	await _scatter.settled
	_scatter.frame_budget_ms = usual_budget_ms
	_walker.set_physics_process(true)
	playable.emit()


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event
	if not key.pressed or key.echo:
		return
	match key.physical_keycode:
		KEY_C:
			_toggle_collision()
		KEY_N:
			# Each press shows the next agent's, and then none.
			_world.shown_agent = _world.shown_agent + 1 if _world.show_navigation else 0
			_world.show_navigation = _world.get_agent(_world.shown_agent) != null
			_notice.text = "Navigation: " + _world.get_agent(_world.shown_agent).resource_name if _world.show_navigation else ""
		KEY_F:
			_toggle_findings()
		KEY_P:
			_costs.visible = not _costs.visible
		KEY_I:
			_walker.position = _dressing.landing() if _walker.position.distance_to(_dressing.landing()) > 20.0 else _start
		KEY_R:
			# A second press takes the rocks away too.
			_scatter.enabled = not _scatter.enabled or _scatter.settings == null
			if _scatter.settings == null:
				_scatter.settings = RocksAlone.settings_for(_scatter.get_piece_ids())
		KEY_T:
			_scatter.enabled = true
			_scatter.settings = null
	_walker.profile.step_m = STEPS_M.get(key.physical_keycode, _walker.profile.step_m)


func _dress(error: String) -> void:
	_notice.text = error
	if error != "":
		return
	if _dressing != null:
		_dressing.queue_free()
	_dressing = Dressing.new(_world, _walker, _start)
	add_child(_dressing)


func _toggle_collision() -> void:
	if is_instance_valid(_collision):
		_collision.queue_free()
	else:
		_collision = Collision.new(_walker)
		add_child(_collision)


func _toggle_findings() -> void:
	_notice.text = ""
	if is_instance_valid(_markers):
		_markers.queue_free()
	elif _audit.get_progress().is_empty():
		_notice.text = "Auditing…"
		_audit.start = _start
		var report: Dictionary = await _audit.run(_world)
		_notice.text = report["error"] if report["error"] != "" else (report["text"] as String).strip_edges().rsplit("\n", true, 1)[-1]
		_markers = Markers.new(report["findings"])
		add_child(_markers)


# The first point along a spiral that has dry ground, is inside no solid piece and has a few to look at.
func _find_clear_ground(near: Vector2) -> Vector3:
	var fallback: Vector3 = Vector3.INF
	for step: int in 2000:
		var point: Vector2 = near + Vector2.from_angle(step * 2.4) * step * 0.5
		var ground: Vector3 = Vector3(point.x, _scatter.height_at(point) + 0.1, point.y)
		if is_nan(ground.y) or _world.get_terrain().get_ground_at(point)["water_distance_m"] < Risers.RADIUS_M:
			continue
		var pieces: Array[Dictionary] = _scatter.placements_in(Rect2(point, Vector2.ZERO).grow(30.0))
		if pieces.any(_is_in_the_way.bind(ground)):
			continue
		if pieces.size() >= 60:
			return ground
		if not fallback.is_finite():
			fallback = ground
	return fallback if fallback.is_finite() else Vector3.ZERO


func _is_in_the_way(placement: Dictionary, point: Vector3) -> bool:
	return placement["blocks"] and point.distance_to(placement["at"]) < placement["radius_m"] + Risers.RADIUS_M
