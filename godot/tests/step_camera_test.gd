extends "case.gd"

var _body
var _camera


func _build(parent_turn = Basis.IDENTITY):
	_body = add(CharacterBody3D.new())
	var head = add(Node3D.new(), _body)
	head.basis = parent_turn
	_camera = UnderfootStepCamera.new()
	_camera.position = Vector3(0, 1.6, 0.2)
	add(_camera, head)
	await ticks(2)


func _step(metres):
	_body.position += _body.up_direction * metres
	_camera.hold_back(metres)


func test_it_is_held_back_and_closes_in_proportion_and_never_slower_than_the_least_speed():
	for rate in [30, 240]:
		Engine.physics_ticks_per_second = rate
		for metres in [0.5, -0.2]:
			await _build(Basis(Vector3.RIGHT, 0.7))
			_body.up_direction = Vector3(0.6, 0.8, 0)
			var before = _camera.global_position
			_step(metres)
			check_near(_camera.global_position, before, 1e-5, "held back")
			await ticks(1)
			var left = metres
			while left != 0:
				await ticks(1)
				left = move_toward(left, 0, maxf(absf(left) * (1 - exp(-12.0 / rate)), 0.35 / rate))
				check_near(_camera.global_position, before + _body.up_direction * (metres - left), 1e-4)
			check_equal(_camera.position, Vector3(0, 1.6, 0.2))
	Engine.physics_ticks_per_second = 60


func test_the_lag_is_bounded_and_can_be_dropped():
	await _build()
	for i in 5:
		_step(0.5)
	check_equal(_camera.get_lag(), 1.0)
	_camera.catch_up()
	check_equal(_camera.position, Vector3(0, 1.6, 0.2))


func test_with_physics_interpolation_the_view_never_jumps():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 15
	for mode in [PHYSICS_INTERPOLATION_MODE_INHERIT, PHYSICS_INTERPOLATION_MODE_OFF]:
		await _build()
		_camera.physics_interpolation_mode = mode
		_camera.rate_per_s = 4
		_camera.make_current()
		var seen = []
		var watcher = add(Watcher.new())
		watcher.process_priority = 1
		watcher.look = func():
			# Godot composes this for an uninterpolated child only once every node has been processed.
			var composed = _body.get_global_transform_interpolated() * _camera.position
			seen.append(composed.y if mode == PHYSICS_INTERPOLATION_MODE_OFF else _camera.get_global_transform_interpolated().origin.y)
		await ticks(3)
		_step(0.5)
		await ticks(20)
		watcher.free()
		for frame in range(1, seen.size()):
			var rise = seen[frame] - seen[frame - 1]
			check(rise > -1e-4 and rise < 0.04, "mode %d, frame %d: %s" % [mode, frame, rise])
		check_near(seen[-1] - seen[0], 0.5, 1e-4)
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


class Watcher:
	extends Node

	var look

	func _process(_delta):
		look.call()
