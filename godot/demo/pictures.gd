extends RefCounted
## Saves views of a world, for a machine with no display.


## Looks from [param start] at eye height in three directions, at the risers, and from the air.
static func save_views(world: UnderfootWorld, start: Vector3, folder: String) -> bool:
	var scatter: UnderfootScatter = world.get_scatter()
	var camera: Camera3D = Camera3D.new()
	camera.fov = 65.0
	world.add_sibling.call_deferred(camera)
	await camera.ready
	camera.make_current()
	scatter.frame_budget_ms = 1000.0
	var eye: Vector3 = start + Vector3.UP * 1.65
	var views: Dictionary[String, Array] = {
		"north": [eye, eye + Vector3.FORWARD],
		"risers": [eye + Vector3(1.5, 0.6, 3.5), eye + Vector3(0.0, -1.6, -2.0)],
		"east": [eye, eye + Vector3.RIGHT],
		"south_west": [eye, eye + Vector3.BACK + Vector3.LEFT],
		"wood": _view_of_ferns(scatter, eye),
		"air": [eye + Vector3(40.0, 70.0, 90.0), eye + Vector3(0.0, 0.0, -40.0)],
	}
	DirAccess.make_dir_recursive_absolute(folder)
	for view: String in views:
		camera.look_at_from_position(views[view][0], views[view][1])
		# Without a video card, each frame takes seconds.
		camera.get_viewport().disable_3d = true
		while not world.is_settled():
			await scatter.get_tree().process_frame
		camera.get_viewport().disable_3d = false
		await RenderingServer.frame_post_draw
		if camera.get_viewport().get_texture().get_image().save_png(folder.path_join(view + ".png")) != OK:
			return false
	return true


# From a few steps outside the nearest ferns, or else to the west.
static func _view_of_ferns(scatter: UnderfootScatter, eye: Vector3) -> Array:
	var nearest: Vector3 = Vector3.INF
	for placement: Dictionary in scatter.placements_in(Rect2(eye.x, eye.z, 0, 0).grow(100.0)):
		if (placement["piece"] as String).begins_with("fern") and eye.distance_to(placement["at"]) < eye.distance_to(nearest):
			nearest = placement["at"]
	if not nearest.is_finite():
		return [eye, eye + Vector3.LEFT]
	var way: Vector3 = ((nearest - eye) * Vector3(1, 0, 1)).normalized()
	var from: Vector3 = nearest - way * 3.0
	from.y = scatter.height_at(from) + 1.65
	return [from, from + way]
