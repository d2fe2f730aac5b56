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

const _Stride := preload("stride.gd")
const _Wall := preload("wall.gd")

const _NO_GROUPS: Array[StringName] = []
# Faster than this, in metres a second, a body is rising. Slower is rounding, under a tilted up direction.
const _RISING: float = 0.001
const _JUMPING: float = 1.0
# How far under a restored body its floor may be, in metres. It may be level with a ledge, or just past one.
const _RESTORE_REACH: float = 2.0
# A floor whose normal turns less than this in a tick is a plane.
const _SAME_NORMAL_SQUARED: float = 1e-7

static var _has_warned: bool = false


## Moves [param body] as [method CharacterBody3D.move_and_slide] does, and also up or down any step of at most
## [param height] metres. Returns how far it stepped: above 0 up, below 0 down, and 0 for no step.
## [br][br]
## It never steps onto another character body or a loose rigid body under 200 kg, onto anything in the group [code]no_step[/code] or in one of
## [param no_step_groups], or onto a body on one of [param no_step_layers].
static func slide(
	body: CharacterBody3D, height: float, no_step_groups: Array[StringName] = _NO_GROUPS, no_step_layers: int = 0
) -> float:
	var wish: Vector3 = body.velocity
	if not (height > 0.0 and body.is_on_floor()):
		if not height >= 0.0:
			_warn_once(body, height)
		body.move_and_slide()
		return 0.0

	var start: Vector3 = body.global_position
	var normal: Vector3 = body.get_floor_normal()
	var carried: Vector3 = body.get_platform_velocity()
	body.move_and_slide()
	var moved: Vector3 = body.global_position - start
	if wish.dot(body.up_direction) > _RISING:
		if wish.dot(body.up_direction) > _JUMPING and body.is_on_floor() and not body.is_on_ceiling() and moved.length() < _Stride.CREEP / 2.0:
			_Stride.new(body, height, no_step_groups, no_step_layers).free_jump(start, wish)
		return 0.0
	var is_steady: bool = (
		normal.distance_squared_to(body.get_floor_normal()) < _SAME_NORMAL_SQUARED
		and absf(moved.dot(normal)) < _Stride.LEAST_STEP
	)
	if body.motion_mode == CharacterBody3D.MOTION_MODE_FLOATING or (is_steady and _meets_no_step(body, wish, moved, height)):
		return 0.0
	var stride: _Stride = _Stride.new(body, height, no_step_groups, no_step_layers)
	return stride.finish(start, wish, carried, is_steady)


## Puts [param body] back to a saved tick, for rollback. Godot keeps [method CharacterBody3D.is_on_floor] where a game
## cannot set it, so save that too, with the body's global transform and its velocity.
static func restore(body: CharacterBody3D, transform: Transform3D, velocity: Vector3, was_on_floor: bool) -> void:
	body.global_transform = transform
	# A slide upward forgets the floor.
	body.velocity = body.up_direction * 0.1
	body.move_and_slide()
	body.global_transform = transform
	if was_on_floor:
		_Stride.new(body, _RESTORE_REACH, _NO_GROUPS, 0).find_floor()
	body.velocity = velocity


static func _meets_no_step(body: CharacterBody3D, wish: Vector3, moved: Vector3, height: float) -> bool:
	var has_moved: bool = moved.length() > _Stride.CREEP
	if has_moved and not body.is_on_wall():
		return true
	var heading: Vector3 = wish.slide(body.up_direction)
	if heading.is_zero_approx():
		return true
	# A body that stops at a wall which it only brushes is caught.
	var is_explained: bool = has_moved or body.get_wall_normal().dot(heading.normalized()) <= _Stride.BRUSHES
	return body.is_on_wall() and is_explained and _Wall.is_all_that_stops(body, heading, height)


static func _warn_once(body: CharacterBody3D, height: float) -> void:
	if not _has_warned:
		_has_warned = true
		push_warning("StepRule: the step height of %s is %s, so it takes no steps. Give metres, or 0 for none." % [body.name, height])
