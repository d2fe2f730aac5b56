class_name StepRule
extends RefCounted
## Walks a [CharacterBody3D] up and down steps.
##
## Call [method slide] in place of [method CharacterBody3D.move_and_slide]:
## [codeblock]
## func _physics_process(delta: float) -> void:
##     velocity += get_gravity() * delta
##     StepRule.slide(self, 0.5)
## [/codeblock]
## This folder works alone, without the rest of the addon or its native library.

const Stride := preload("stride.gd")

const _NO_GROUPS: Array[StringName] = []
# Faster than this, in metres a second, a body is rising. Slower is rounding, under a tilted up direction.
const _RISING: float = 0.001
# In metres a second squared. A body that falls slower than a tick of this has only just left the floor.
const _STRONG_GRAVITY: float = 20.0
# A floor whose normal turns less than this in a tick is a plane.
const _SAME_NORMAL_SQUARED: float = 1e-7

static var _has_warned: bool = false


## Moves [param body] as [method CharacterBody3D.move_and_slide] does, and also up or down any step of at most
## [param height] metres. Returns how far it stepped: above 0 up, below 0 down, and 0 for no step.
## [br][br]
## It never steps onto another character body, onto anything in the group [code]no_step[/code] or in one of
## [param no_step_groups], or onto a body on one of [param no_step_layers].
static func slide(
	body: CharacterBody3D, height: float, no_step_groups: Array[StringName] = _NO_GROUPS, no_step_layers: int = 0
) -> float:
	var wish: Vector3 = body.velocity
	if not (height > 0.0 and body.is_on_floor()) or wish.dot(body.up_direction) > _RISING:
		return _slide_off_the_floor(body, height, no_step_groups, no_step_layers)

	var start: Vector3 = body.global_position
	var normal: Vector3 = body.get_floor_normal()
	var carried: Vector3 = body.get_platform_velocity()
	body.move_and_slide()
	var moved: Vector3 = body.global_position - start
	var is_steady: bool = (
		normal.distance_squared_to(body.get_floor_normal()) < _SAME_NORMAL_SQUARED
		and absf(moved.dot(normal)) < Stride.LEAST_STEP
	)
	var is_free: bool = not body.is_on_wall() and (moved.length() > Stride.CREEP or wish.slide(body.up_direction).is_zero_approx())
	if (is_steady and is_free) or body.motion_mode == CharacterBody3D.MOTION_MODE_FLOATING:
		return 0.0
	var stride: Stride = Stride.new(body, height, no_step_groups, no_step_layers)
	return stride.finish(start, wish, carried, is_steady)


static func _slide_off_the_floor(body: CharacterBody3D, height: float, groups: Array[StringName], layers: int) -> float:
	if not height >= 0.0 and not _has_warned:
		_has_warned = true
		push_warning("StepRule: the step height of %s is %s, so it takes no steps. Give metres, or 0 for none." % [body.name, height])
	var wish: Vector3 = body.velocity
	var start: Vector3 = body.global_position
	body.move_and_slide()
	var fall: float = -wish.dot(body.up_direction)
	if not height > 0.0 or body.is_on_floor() or body.motion_mode == CharacterBody3D.MOTION_MODE_FLOATING:
		return 0.0
	if fall < -_RISING or fall > _STRONG_GRAVITY * body.get_physics_process_delta_time():
		return 0.0
	return Stride.new(body, height, groups, layers).regain_floor(start, wish)
