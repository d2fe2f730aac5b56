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
## What the player goes back to after dying.
var _checkpoint: Dictionary

@onready var _world: UnderfootWorld = $World
@onready var _player: CharacterBody3D = $Player
@onready var _key: Area3D = $Key
@onready var _shovel: Area3D = $Shovel
@onready var _horde: Horde = $Horde
@onready var _bank: UnderfootVoxels = $Bank
@onready var _deck: Area3D = $Ferry/Deck
@onready var _crossing: AnimationPlayer = $Crossing
@onready var _goal: Area3D = $Goal
@onready var _beam: Node3D = $Beam
@onready var _task: Label = $Task
@onready var _health_bar: ProgressBar = $Health


func _ready() -> void:
	_crossing.assigned_animation = &"cross"
	_checkpoint = get_state()
	_key.body_entered.connect(_pick_up.bind(_key))
	_shovel.body_entered.connect(_pick_up.bind(_shovel))
	_deck.body_entered.connect(_board)
	_goal.body_entered.connect(_win)


func _physics_process(delta: float) -> void:
	_health = minf(_health + delta * (0.05 - BITE * _horde.count_biters()), 1.0)
	if _health <= 0.0 or _player.position.y < get_meta(&"kill_height_m"):
		set_state(_checkpoint)
	_dig_wait -= delta
	if Input.is_physical_key_pressed(KEY_E) and _has(_shovel) and _dig_wait <= 0.0:
		_dig()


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
	elif _player.position.y < _deck.global_position.y - 4.0:
		_point_to(_bank, "Hold E to dig through the bank, and climb to the top.")
	else:
		_point_to(_goal if _crossing.current_animation_position > 0.0 else _deck, "Ride the floating island to the beacon.")


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).physical_keycode if event.is_pressed() and not event.is_echo() else KEY_NONE:
		KEY_F5:
			_save()
		KEY_F9 when FileAccess.file_exists(SAVE_FILE):
			set_state(bytes_to_var(FileAccess.get_file_as_bytes(SAVE_FILE)))


## All that a saved game needs. The terrain and the forest are not in it, since the world grows them again.
func get_state() -> Dictionary:
	return {
		"player": _player.transform, "health": _health, "has_key": _has(_key), "has_shovel": _has(_shovel),
		"horde": _horde.crowd.get_state(), "bank": _bank.edits, "ferry_s": _crossing.current_animation_position,
	}


func set_state(state: Dictionary) -> void:
	_checkpoint = state
	_has_won = false
	_player.transform = state["player"]
	_player.velocity = Vector3.ZERO
	_health = state["health"]
	_key.visible = not state["has_key"]
	_shovel.visible = not state["has_shovel"]
	_horde.crowd.set_state(state["horde"])
	_bank.edits = state["bank"]
	_crossing.pause()
	_crossing.seek(state["ferry_s"], true)
	if state["ferry_s"] > 0.0 and state["ferry_s"] < _crossing.current_animation_length:
		_crossing.play()


# A crash in the middle of a save leaves the earlier one whole.
func _save() -> void:
	_checkpoint = get_state()
	var file: FileAccess = FileAccess.open(SAVE_FILE + ".new", FileAccess.WRITE)
	if file != null and file.store_buffer(var_to_bytes(_checkpoint)):
		file.close()
		DirAccess.rename_absolute(SAVE_FILE + ".new", SAVE_FILE)


func _has(item: Area3D) -> bool:
	return not item.visible


func _pick_up(_body: Node3D, item: Area3D) -> void:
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


func _board(_body: Node3D) -> void:
	if _has(_key) and _crossing.current_animation_position == 0.0:
		_checkpoint = get_state()
		_crossing.play()


func _win(_body: Node3D) -> void:
	_has_won = true
	won.emit()


func _point_to(place: Node3D, task: String) -> void:
	_beam.global_position = place.global_position
	_task.text = task
