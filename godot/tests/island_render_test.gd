extends "island_case.gd"
## Set PICTURES to a folder to keep what it sees.


func _picture(name):
	for frame in 3:
		await RenderingServer.frame_post_draw
	var image = get_viewport().get_texture().get_image()
	if OS.has_environment("PICTURES"):
		image.save_png(OS.get_environment("PICTURES").path_join(name + ".png"))
	image.resize(16, 12, Image.INTERPOLATE_LANCZOS)
	return image


func _add_stage(from, to):
	get_window().size = Vector2i(960, 640) if OS.has_environment("PICTURES") else Vector2i(320, 240)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	add(DirectionalLight3D.new()).rotation_degrees = Vector3(-45, 60, 0)
	var camera = add(Camera3D.new())
	camera.fov = 50
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.55, 0.7, 0.9)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.65, 0.75)
	camera.look_at_from_position(from, to)


## How far the pictures are apart at their mean, in each of 16 by 12 tiles.
func _difference(a, b):
	return a.compute_image_metrics(b, false).mean


func _check_alike(material, name):
	var pictures = []
	for quality in UnderfootIslandMaterial.Quality:
		material.quality = UnderfootIslandMaterial.Quality[quality]
		pictures.append(await _picture("%s_%s" % [name, quality.to_lower()]))
		var middle = pictures[-1].get_pixel(8, 6)
		check(middle.r > middle.b * 0.9 and middle.get_luminance() > 0.1 and middle.get_luminance() < 0.9, "%s: %s" % [quality, middle])
	for other in [0, 2]:
		check(_difference(pictures[1], pictures[other]) < 6, _difference(pictures[1], pictures[other]))
		check(pictures[1].get_data() != pictures[other].get_data(), "the shader changed")
	material.rock = Gradient.new()
	material.rock.colors = [Color.RED, Color.RED]
	material.dirt = material.rock
	material.sand = material.rock
	check(_difference(pictures[2], await _picture("red")) > 8, "the gradients are used")


func test_the_three_shaders_look_alike_on_an_island():
	_add_stage(Vector3(12, 15, 30), Vector3(0, -1, 0))
	var island = new_island()
	island.whitebox_file = in_project("examples/island/sky.whitebox.json")
	await island.finalize()
	await _check_alike(island.get_mesh_instance().material_override, "island")


func test_the_whitebox_is_hidden_once_it_is_built():
	_add_stage(Vector3(0, 0, 9), Vector3.ZERO)
	var island = new_island()
	csg(CSGBox3D, island, {"size": Vector3(4, 4, 4)})
	await island.finalize()
	island.get_mesh_instance().visible = false
	var picture = await _picture("hidden")
	check_equal(picture.get_pixel(8, 6), picture.get_pixel(1, 1))


func test_the_three_shaders_look_alike_on_a_hand_made_mesh():
	_add_stage(Vector3(3, 6, 9), Vector3.ZERO)
	var ball = add(MeshInstance3D.new())
	ball.mesh = SphereMesh.new()
	ball.scale = Vector3.ONE * 8
	ball.material_override = UnderfootIslandMaterial.new()
	await _check_alike(ball.material_override, "ball")
