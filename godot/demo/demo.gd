extends Node3D
## Walk through a world. After [code]--[/code] on Godot's command line, [code]--world=FILE[/code]
## chooses another world, and [code]--pictures=FOLDER[/code] saves some views of it and quits.

const Pictures := preload("pictures.gd")
const Risers := preload("risers.gd")
const RocksAlone := preload("rocks_alone.gd")
const Walker := preload("walker.gd")

const STEPS_M: Dictionary[Key, float] = {KEY_1: 0.0, KEY_2: 0.25, KEY_3: 0.35, KEY_4: 0.5}

var _options: Dictionary[String, String] = {}

@onready var _scatter: UnderfootScatter = $Scatter
@onready var _walker: Walker = $Walker
@onready var _help: Label = $Help


func _enter_tree() -> void:
	for argument: String in OS.get_cmdline_user_args():
		var name_and_value: PackedStringArray = argument.split("=", true, 1)
		_options[name_and_value[0]] = name_and_value[-1]
	if _options.has("--world"):
		($Terrain as UnderfootTerrain).world_file = _options["--world"]
		($Scatter as UnderfootScatter).world_file = _options["--world"]


func _ready() -> void:
	var start: Vector3 = _find_clear_ground(_scatter.get_bounds().get_center())
	_add_risers(start)
	start.y += Risers.DECK_M
	_walker.position = start
	_walker.set_physics_process(false)
	if _options.has("--pictures"):
		_help.visible = false
		var is_saved: bool = await Pictures.save_views(_scatter, start, _options["--pictures"])
		get_tree().quit(0 if is_saved else 1)
		return
	# Nobody is playing yet, so the first view may take long frames.
	var usual_budget_ms: float = _scatter.frame_budget_ms
	_scatter.frame_budget_ms = 1000.0
	await _scatter.settled
	_scatter.frame_budget_ms = usual_budget_ms
	_walker.set_physics_process(true)


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event
	if not key.pressed or key.echo:
		return
	match key.physical_keycode:
		KEY_R:
			# A second press takes the rocks away too.
			_scatter.enabled = not _scatter.enabled or _scatter.settings == null
			if _scatter.settings == null:
				_scatter.settings = RocksAlone.settings_for(_scatter.get_piece_ids())
		KEY_T:
			_scatter.enabled = true
			_scatter.settings = null
	_walker.profile.step_m = STEPS_M.get(key.physical_keycode, _walker.profile.step_m)


func _add_risers(at: Vector3) -> void:
	var risers: Risers = Risers.new()
	risers.position = at
	add_child(risers)


# The first point along a spiral that has dry ground, is inside no solid piece and has a few to look at.
func _find_clear_ground(near: Vector2) -> Vector3:
	var fallback: Vector3 = Vector3.INF
	for step: int in 2000:
		var point: Vector2 = near + Vector2.from_angle(step * 2.4) * step * 0.5
		var ground: Vector3 = Vector3(point.x, _scatter.height_at(point) + 0.1, point.y)
		if is_nan(ground.y) or ($Terrain as UnderfootTerrain).get_ground_at(point)["water_distance_m"] < Risers.RADIUS_M:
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
