extends CharacterBody3D
## A first-person character that takes steps. Click to look round. WASD walks, Shift runs, Space jumps and Esc frees
## the mouse. If it starts or falls under the ground, it is put on top.

const WALK_SPEED: float = 4.5
const RUN_SPEED: float = 12.0
const JUMP_SPEED: float = 4.5
const RADIANS_PER_PIXEL: float = 0.0025

var profile: UnderfootAgentProfile = UnderfootAgentProfile.new()

var _has_started: bool = false

@onready var _camera: UnderfootStepCamera = find_child("Camera", true, false)
@onready var _last_safe_place: Vector3 = position


func _ready() -> void:
	profile.set_up(self)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = (event as InputEventMouseMotion).screen_relative * RADIANS_PER_PIXEL
		rotate_y(-turn.x)
		_pitch_by(-turn.y)


func _physics_process(delta: float) -> void:
	if not _has_started or velocity.y < -JUMP_SPEED:
		_has_started = true
		_come_up()
	var wish: Vector3 = basis * Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W))
	var speed: float = lerpf(WALK_SPEED, RUN_SPEED, _held(KEY_SHIFT))
	var rise: float = velocity.y + get_gravity().y * delta
	if is_on_floor():
		rise = JUMP_SPEED * _held(KEY_SPACE)
		_last_safe_place = position - wish
	velocity = wish.normalized() * speed + Vector3.UP * rise
	_camera.hold_back(profile.slide(self))
	# Off the edge of the world.
	if position.y < _last_safe_place.y - 300.0:
		position = _last_safe_place + Vector3.UP * 2.0
		velocity = Vector3.ZERO


func _pitch_by(radians: float) -> void:
	_camera.rotation.x = clampf(_camera.rotation.x + radians, -1.5, 1.5)


func _come_up() -> void:
	var far: Vector3 = Vector3.UP * 5000.0
	if _cast(global_position + Vector3.UP * 0.1, global_position - far).is_empty():
		var above: Dictionary = _cast(global_position + far, global_position)
		if not above.is_empty():
			global_position = above["position"]
			velocity = Vector3.ZERO
			_last_safe_place = position


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	var query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, to, collision_mask, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(query)


func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
