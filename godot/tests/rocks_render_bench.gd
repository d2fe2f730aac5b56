extends "rocks_case.gd"
## What the rock kit costs. Without a video card the frame time is that of drawing in software.

const Batches = preload("res://addons/underfoot/scatter/batches.gd")


func _median(values):
	values.sort()
	return values[values.size() / 2]


func _frame_ms():
	RenderingServer.viewport_set_measure_render_time(get_viewport().get_viewport_rid(), true)
	await picture()
	var whole = []
	var submitting = []
	for frame in 9:
		var start = Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		whole.append((Time.get_ticks_usec() - start) / 1000.0)
		submitting.append(RenderingServer.viewport_get_measured_render_time_cpu(get_viewport().get_viewport_rid()))
	return Vector2(_median(whole), _median(submitting))


func test_draw_calls_memory_and_frame_time():
	var camera = add_stage()
	var box = add(MeshInstance3D.new())
	box.mesh = BoxMesh.new()
	box.position.z = -50
	var bare = [await texture_mb(), await _frame_ms()]
	box.free()
	var scatter = await add_rocks(rock_world())
	print("textures: %.1f MB" % (await texture_mb() - bare[0]))
	print("a frame, whole and in the renderer: %s ms, against %s without" % [await _frame_ms(), bare[1]])
	var calls = []
	for place in [Vector2(0, 0), Vector2(96, 96), Vector2(700, -450), Vector2(-2000, 3100)]:
		camera.position = Vector3(place.x, 1.7, place.y)
		await settle(scatter)
		for turn in 8:
			camera.rotation_degrees.y = turn * 45
			calls.append(await draw_calls())
	print("draw calls in 32 views: %d to %d, median %d" % [calls.min(), calls.max(), _median(calls)])
	check(calls.min() > 0)


## The main thread's part: taking in what the worker has queued for the renderer, and adding the first batch.
func test_opening_a_piece():
	get_viewport().disable_3d = true
	var scatter = add_scatter(bare_world())
	await settle(scatter)
	var models = scatter._view.models
	var batches = add(Batches.new())
	var costs = []
	var worst_frames = []
	var worker = []
	for id in rock_ids():
		var batch = {"id": costs.size(), "lod": 0, "has_same_instances": false, "origin": Vector3.ZERO, "bounds": AABB(), "largest_scale": 1.0}
		batch.buffer = PackedFloat32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0])
		var began = Time.get_ticks_usec()
		var thread = Thread.new()
		var loader = models.loader_of(id)
		thread.start(loader.load_model)
		var frames = []
		while thread.is_alive():
			OS.delay_usec(16000)
			frames.append(_usec_of(RenderingServer.force_sync))
		var model = thread.wait_to_finish().model
		worker.append((Time.get_ticks_usec() - began) / 1000.0)
		frames.append(_usec_of(batches.apply.bind(batch, model)) + _usec_of(RenderingServer.force_sync))
		costs.append(frames.reduce(func(sum, usec): return sum + usec) / 1000.0)
		worst_frames.append(frames.max() / 1000.0)
	var first = costs.pop_front()
	print("opening a piece: median %.2f ms, most %.2f ms; the first, with the shader, %.2f ms" % [_median(costs), costs.max(), first])
	print("its worst frame: median %.2f ms, most %.2f ms" % [_median(worst_frames.slice(1)), worst_frames.slice(1).max()])
	print("on the worker: median %.0f ms" % _median(worker))
	check_equal(batches.get_child_count(), 26)


func _usec_of(work):
	var start = Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - start
