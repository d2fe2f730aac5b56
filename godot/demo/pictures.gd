extends RefCounted
## Saves views of a world, for a machine with no display.


## Looks from [param start] at eye height in three directions, at the risers, and from the air.
static func save_views(scatter: UnderfootScatter, start: Vector3, folder: String) -> bool:
	var camera: Camera3D = Camera3D.new()
	camera.fov = 65.0
	scatter.add_sibling.call_deferred(camera)
	await camera.ready
	camera.make_current()
	scatter.frame_budget_ms = 1000.0
	var eye: Vector3 = start + Vector3.UP * 1.65
	var views: Dictionary[String, Array] = {
		"north": [eye, eye + Vector3.FORWARD],
		"risers": [eye + Vector3(1.5, 0.6, 3.5), eye + Vector3(0.0, -1.6, -2.0)],
		"east": [eye, eye + Vector3.RIGHT],
		"south_west": [eye, eye + Vector3.BACK + Vector3.LEFT],
		"air": [eye + Vector3(40.0, 70.0, 90.0), eye + Vector3(0.0, 0.0, -40.0)],
	}
	DirAccess.make_dir_recursive_absolute(folder)
	for view: String in views:
		camera.look_at_from_position(views[view][0], views[view][1])
		while not scatter.is_settled():
			await scatter.get_tree().process_frame
		await RenderingServer.frame_post_draw
		if camera.get_viewport().get_texture().get_image().save_png(folder.path_join(view + ".png")) != OK:
			return false
	return true
