extends "player.gd"
## The same character, seen from behind. The camera keeps out of walls and the ground, the wheel moves it in and out, and
## the figure turns the way that it walks. Put your own model under [code]Figure[/code], facing -z.

const TURN_RATE: float = 12.0
const ARM_M: Vector2 = Vector2(1.5, 9.0)

var _facing: float = 0.0
var _stride: float = 0.0

@onready var _arm: SpringArm3D = $Arm
@onready var _figure: Node3D = $Figure


func _ready() -> void:
	super()
	_arm.add_excluded_object(get_rid())
	_facing = rotation.y


func _unhandled_input(event: InputEvent) -> void:
	super(event)
	var button: InputEventMouseButton = event as InputEventMouseButton
	if button != null and button.pressed and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_arm.spring_length = clampf(_arm.spring_length * (0.9 if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1.1), ARM_M.x, ARM_M.y)


func _process(delta: float) -> void:
	var speed: float = Vector2(velocity.x, velocity.z).length()
	if speed > 0.2:
		_facing = lerp_angle(_facing, atan2(-velocity.x, -velocity.z), 1.0 - exp(-TURN_RATE * delta))
	_figure.rotation.y = _facing - rotation.y
	_figure.position.y = -_camera.get_lag()
	_stride += minf(speed, 7.0) * 2.2 * delta
	var swing: float = 0.7 * minf(speed / WALK_SPEED, 1.0) * (sin(_stride) if is_on_floor() else 0.6)
	for limb: String in ["LeftLeg", "RightArm", "RightLeg", "LeftArm"]:
		if _figure.has_node(limb):
			(_figure.get_node(limb) as Node3D).rotation.x = swing if limb in ["LeftLeg", "RightArm"] else -swing


func _pitch_by(radians: float) -> void:
	_arm.rotation.x = clampf(_arm.rotation.x + radians, -1.3, 0.9)
