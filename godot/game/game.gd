extends Node3D
## The demo game: fetch a key from a cave and a shovel from a horde, dig through a bank, and ride an island to the goal.
##
## The level is all in game.tscn. The groups and the [code]needs[/code] metadata on its nodes tell the audit the same
## rules that this script carries out.

signal won

const Horde := preload("horde.gd")

const SAVE_FILE: String = "user://game.save"
## The share of the player's health that one imp takes in a second.
const BITE: float = 0.06
const DIG_SECONDS: float = 0.6

var _health: float = 1.0
var _dig_wait: float = 0.0
var _has_won: bool = false
## How far the floating island is along its animation.
var _ferry_s: float = 0.0
## What the player goes back to after dying.
var _checkpoint: Dictionary

@onready var _world: UnderfootWorld = $World
@onready var _player: CharacterBody3D = $Player
@onready var _key: Area3D = $Key
@onready var _shovel: Area3D = $Shovel
@onready var _horde: Horde = $Horde
@onready var _bank: UnderfootVoxels = $Bank
@onready var _ferry: AnimatableBody3D = $Ferry
@onready var _below: RayCast3D = $Player/Below
@onready var _crossing: AnimationPlayer = $Crossing
@onready var _goal: Area3D = $Goal
@onready var _beam: Node3D = $Beam
@onready var _task: Label = $Task
@onready var _notice: Label = $Notice
@onready var _health_bar: ProgressBar = $Health


func _ready() -> void:
	_crossing.assigned_animation = &"cross"
	_checkpoint = get_state()
	_key.body_entered.connect(_pick_up.bind(_key))
	_shovel.body_entered.connect(_pick_up.bind(_shovel))
	_goal.body_entered.connect(_win)


func _physics_process(delta: float) -> void:
	_health = minf(_health + delta * (0.05 - BITE * _horde.count_biters()), 1.0)
	if _health <= 0.0 or _player.position.y < get_meta(&"kill_height_m"):
		set_state(_checkpoint)
	_dig_wait -= delta
	if Input.is_physical_key_pressed(KEY_E) and _has(_shovel) and _dig_wait <= 0.0:
		_dig()
	_move_ferry(delta)


func _process(delta: float) -> void:
	_key.rotate_y(delta)
	_health_bar.value = _health
	_beam.visible = not _has_won
	if _world.is_loading():
		_task.text = "Loading..."
	elif _has_won:
		_task.text = "You made it!"
	elif not _has(_key):
		_point_to(_key, "Follow the trail, and find the key in the cave.")
	elif not _has(_shovel):
		_point_to(_shovel, "Take the shovel from the imps. Shift runs.")
	elif _player.position.y < _bank.position.y + 6.0:
		_point_to(_bank, "Hold E to dig through the bank, and climb to the top.")
	elif _ferry_s == 0.0:
		_point_to(_ferry, "Step onto the floating island.")
	else:
		_point_to(_goal, "Ride it to the beacon.")


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).physical_keycode if event.is_pressed() and not event.is_echo() else KEY_NONE:
		KEY_F5:
			_tell(_save())
		KEY_F9:
			_tell(await _load())


## All that a saved game needs. Of the terrain and the forest it holds only what play has changed.
func get_state() -> Dictionary:
	return {
		"player": _player.transform, "health": _health, "has_key": _has(_key), "has_shovel": _has(_shovel),
		"has_won": _has_won, "ferry_s": _ferry_s, "is_hunted": _horde.is_hunting,
		"world": _world.get_state(), "horde": _horde.crowd.get_state(), "bank": _bank.edits,
	}


## Returns whether it could take the state. If not, nothing has changed.
func set_state(state: Dictionary) -> bool:
	var now: Dictionary = get_state()
	if now.keys().any(func(key: String) -> bool: return typeof(state.get(key)) != typeof(now[key])):
		return false
	if not _restore_level(state):
		_restore_level(now)
		return false
	_checkpoint = state
	_has_won = state["has_won"]
	_player.transform = state["player"]
	_player.velocity = Vector3.ZERO
	_health = state["health"]
	_key.visible = not state["has_key"]
	_shovel.visible = not state["has_shovel"]
	_horde.is_hunting = state["is_hunted"]
	_ferry_s = state["ferry_s"]
	_crossing.seek(_ferry_s, true)
	return true


func _restore_level(state: Dictionary) -> bool:
	return _world.set_state(state["world"])["error"] == "" and _horde.crowd.set_state(state["horde"]) == "" and _bank.set_edits(state["bank"]) == ""


func _save() -> String:
	if not _player.is_on_floor() or _horde.count_biters() > 0:
		return "You cannot save here."
	_checkpoint = get_state()
	# A crash in the middle of a save leaves the earlier one whole.
	var file: FileAccess = FileAccess.open(SAVE_FILE + ".new", FileAccess.WRITE)
	if file == null or not file.store_buffer(var_to_bytes(_checkpoint)):
		return "The game could not be saved."
	file.close()
	return "Saved." if DirAccess.rename_absolute(SAVE_FILE + ".new", SAVE_FILE) == OK else "The game could not be saved."


func _load() -> String:
	var state: Variant = bytes_to_var(FileAccess.get_file_as_bytes(SAVE_FILE)) if FileAccess.file_exists(SAVE_FILE) else null
	# The saved player may be standing on one of these.
	for island: UnderfootIsland in find_children("*", "UnderfootIsland", false):
		if not island.is_settled():
			await island.finalized
	return "Loaded." if state is Dictionary and set_state(state) else "There is no saved game that can be loaded."


func _has(item: Area3D) -> bool:
	return not item.visible


func _pick_up(_body: Node3D, item: Area3D) -> void:
	if _has(item):
		return
	item.visible = false
	# Among the imps is no place to come back to.
	if item == _key:
		_checkpoint = get_state()


func _dig() -> void:
	_dig_wait = DIG_SECONDS
	var ahead: Vector3 = _player.global_position - _player.global_basis.z * 0.6
	var low: Vector3 = _bank.to_local(ahead + Vector3(-0.7, 0.2, -0.7)).floor()
	var high: Vector3 = _bank.to_local(ahead + Vector3(0.7, 2.3, 0.7)).floor()
	_bank.fill(low, high, UnderfootVoxels.AIR)


# It carries a player who has the key, and hurries back for one who has been left behind.
func _move_ferry(delta: float) -> void:
	var is_aboard: bool = _below.get_collider() == _ferry
	var goes_on: bool = _has(_key) and is_aboard or _player.position.distance_to(_goal.position) < 22.0
	if goes_on and _ferry_s == 0.0:
		_checkpoint = get_state()
	_ferry_s = clampf(_ferry_s + (delta if goes_on else -3.0 * delta), 0.0, _crossing.current_animation_length)
	_crossing.seek(_ferry_s, true)


func _win(_body: Node3D) -> void:
	if not _has_won:
		_has_won = true
		_checkpoint = get_state()
		won.emit()


func _point_to(place: Node3D, task: String) -> void:
	_beam.global_position = place.global_position
	_task.text = task


func _tell(notice: String) -> void:
	_notice.text = notice
	_notice.create_tween().tween_property(_notice, "modulate:a", 0.0, 3.0).from(3.0)
