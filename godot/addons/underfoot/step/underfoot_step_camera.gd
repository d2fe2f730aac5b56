@icon("underfoot_step_camera.svg")
class_name UnderfootStepCamera
extends Camera3D
## A camera that glides over the steps its body takes.
##
## Put it anywhere under a [CharacterBody3D], and tell it of each step:
## [codeblock]
## camera.hold_back(StepRule.slide(self, 0.5))
## [/codeblock]
## It sets its own position while it lags, so crouch and bob by moving a parent node.

## How quickly it catches up. Its speed is this many times the distance that is left.
@export_range(0.0, 60.0, 0.1, "suffix:/s") var rate_per_s: float = 12.0
## It never catches up more slowly than this.
@export_range(0.01, 5.0, 0.01, "suffix:m/s") var min_speed_m_s: float = 0.35
## It is never held back further than this, however fast the body takes the stairs.
@export_range(0.0, 5.0, 0.01, "suffix:m") var max_lag_m: float = 1.0

# Metres below its place, after this tick and after the one before.
var _lag: float = 0.0
var _earlier_lag: float = 0.0
var _tick: int = -1
var _is_displaced: bool = false
var _rest: Vector3


## Keeps the view where it was, after the body stepped by [param stepped] metres in this physics tick.
func hold_back(stepped: float) -> void:
	if stepped == 0.0 or not is_finite(stepped):
		return
	_ease()
	_lag = clampf(_lag + stepped, -max_lag_m, max_lag_m)
	_show(_lag)


## How far below its place the camera is, in metres. It is negative after a step down. Lower a third-person model by the
## same to smooth it too.
func get_lag() -> float:
	return _lag


## Drops the lag at once, as after a teleport.
func catch_up() -> void:
	_lag = 0.0
	_earlier_lag = 0.0
	_show(0.0)


# Notifications reach this script even when a game's script extends it and has its own callbacks.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_physics_process(true)
			set_process(true)
		NOTIFICATION_PHYSICS_PROCESS:
			_ease()
			_show(_lag)
		NOTIFICATION_PROCESS:
			# A camera that opts out of interpolation, for mouse look, still rides an interpolated body.
			if _is_displaced or _earlier_lag != 0.0:
				if not is_physics_interpolated() and get_parent().is_physics_interpolated_and_enabled():
					_show(lerpf(_earlier_lag, _lag, Engine.get_physics_interpolation_fraction()))


# Once a tick, whether the body runs before the camera or after it.
func _ease() -> void:
	if _tick == Engine.get_physics_frames():
		return
	_tick = Engine.get_physics_frames()
	_earlier_lag = _lag
	var delta: float = get_physics_process_delta_time()
	_lag = move_toward(_lag, 0.0, maxf(absf(_lag) * (1.0 - exp(-rate_per_s * delta)), min_speed_m_s * delta))


func _show(lag: float) -> void:
	if not _is_displaced:
		if lag == 0.0:
			return
		_rest = position
	_is_displaced = lag != 0.0
	var parent: Node3D = get_parent_node_3d()
	var offset: Vector3 = _find_up() * lag
	position = _rest - (parent.global_basis.inverse() * offset if parent != null else offset)


func _find_up() -> Vector3:
	var node: Node = get_parent()
	while node != null and node is not CharacterBody3D:
		node = node.get_parent()
	return (node as CharacterBody3D).up_direction if node != null else Vector3.UP
