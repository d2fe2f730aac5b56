extends SceneTree
## Saves the same twelve views of the starter and the demo, at noon and at a low sun, and prints what each costs.
## After [code]--[/code] come a folder and, if only some are wanted, patterns for their names, such as [code]noon_*[/code].

const _STARTER: String = "res://addons/underfoot/starter/world.json"
const _DEMO: String = "../examples/demo/world.json"
## Where each is from, and what it looks at. A y counts from the ground or its water.
const _VIEWS: Dictionary[String, Dictionary] = {
	_STARTER: {
		"start": [Vector3(0, 1.7, 4), Vector3(8, 2, -30)],
		"lane": [Vector3(30, 1.7, -78), Vector3(32, 1.5, -110)],
		"wood": [Vector3(52, 1.7, -22), Vector3(60, 3, -50)],
		"crags": [Vector3(-55, 20, -215), Vector3(-25, 0, -280)],
		"coast": [Vector3(70, 22, 20), Vector3(10, 0, -70)],
		"island": [Vector3(150, 120, 70), Vector3(-40, 0, -190)],
	},
	_DEMO: {
		"ruin": [Vector3(74, 1.7, 128), Vector3(88, 3, 85)],
		"beach": [Vector3(90, 1.7, 158), Vector3(125, 1, 180)],
		"river": [Vector3(40, 3, 100), Vector3(20, 0, 70)],
		"below": [Vector3(112, -0.8, 205), Vector3(120, 0, 180)],
		"falls": [Vector3(-61, 2.5, 42), Vector3(-53, 0, 36)],
		"air": [Vector3(150, 80, 230), Vector3(50, 0, 70)],
	},
}
const _SUNS_DEG: Dictionary[String, float] = {"noon": 55.0, "low": 11.0}

var _camera: Camera3D = Camera3D.new()
var _sky: UnderfootSky = UnderfootSky.new()


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	DirAccess.make_dir_recursive_absolute(arguments[0])
	_camera.fov = 60.0
	for node: Node in [_camera, _sky, UnderfootWind.new()]:
		root.add_child(node)
	await process_frame
	for file: String in _VIEWS:
		await _save_views(file, arguments[0], Array(arguments.slice(1)) if arguments.size() > 1 else ["*"])
	# Godot can hang if it quits with pipelines still queued to compile. This task waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit()


func _save_views(file: String, folder: String, patterns: Array) -> void:
	var world: UnderfootWorld = null
	for view: String in _VIEWS[file]:
		for sun: String in _SUNS_DEG:
			var picture: String = "%s_%s" % [sun, view]
			if not patterns.any(picture.match):
				continue
			world = world if world != null else _open(file)
			_sky.sun_height_deg = _SUNS_DEG[sun]
			_camera.look_at_from_position(_over_ground(world, _VIEWS[file][view][0]), _over_ground(world, _VIEWS[file][view][1]))
			print(picture, ": ", await draw(world))
			root.get_texture().get_image().save_png(folder.path_join(picture + ".png"))
	if world != null:
		world.free()


## Draws the world once it has settled, and says what that cost.
static func draw(world: UnderfootWorld) -> String:
	var viewport: Viewport = world.get_viewport()
	# Without a video card, each frame takes seconds.
	viewport.disable_3d = true
	await world.get_tree().process_frame
	while not world.is_settled():
		await world.get_tree().process_frame
	viewport.disable_3d = false
	await RenderingServer.frame_post_draw
	viewport.get_texture().get_image()
	var start_msec: int = Time.get_ticks_msec()
	await RenderingServer.frame_post_draw
	viewport.get_texture().get_image()
	var counts: Array = []
	for info: Viewport.RenderInfo in [Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME]:
		counts += [viewport.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, info), viewport.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, info)]
	return "%d + %d draws, %d + %d triangles (view + shadows), %d ms" % (counts + [Time.get_ticks_msec() - start_msec])


func _open(file: String) -> UnderfootWorld:
	var world: UnderfootWorld = UnderfootWorld.new()
	world.world_file = file if file.begins_with("res://") else ProjectSettings.globalize_path("res://").path_join(file).simplify_path()
	world.navigation_within_m = 0.0
	root.add_child(world)
	world.get_scatter().frame_budget_ms = 1000.0
	return world


func _over_ground(world: UnderfootWorld, point: Vector3) -> Vector3:
	var ground: Dictionary = world.get_terrain().get_ground_at(Vector2(point.x, point.z))
	return point + Vector3.UP * (ground["height_m"] + ground["water_depth_m"] if is_finite(ground["height_m"]) else 0.0)
