extends "case.gd"
## A red card, 0.4 m wide and 2 m tall, stands before an orthogonal camera that shows 40 pixels a metre.

const TIP_ROW = 62
const ROOT_ROW = 139

var _wind
var _camera


func _stage():
	get_window().size = Vector2i(320, 200)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	_camera = add(Camera3D.new())
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.size = 5
	_camera.position = Vector3(0, 1, 10)
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color.WHITE
	_wind = add(UnderfootWind.new())
	_wind.set_process(false)
	_blow(1.0, 0.0)


func _blow(strength, seconds):
	_wind.strength = strength
	_wind.advance(seconds)


func _card():
	var card = QuadMesh.new()
	card.size = Vector2(0.4, 2)
	card.center_offset.y = 1
	card.subdivide_depth = 3
	card.material = StandardMaterial3D.new()
	card.material.albedo_color = Color.RED
	return card


func _plant(sway, placed = [{"at": [0, 0]}]):
	var scatter = add_scatter(write("world.json", {"scatter": {"classes": {"plant": {"chance": 0, "levels_m": [24, 72]}}, "placed": placed.map(func(each): return each.merged({"piece": "card"}))}}))
	var piece = UnderfootPiece.new()
	piece.id = "card"
	piece.piece_class = "plant"
	piece.source_resource = _card()
	piece.manifest_keys["sway"] = sway.merged({"amount_m": 1.0})
	scatter.settings = UnderfootSettings.new()
	scatter.settings.pieces = [piece] as Array[UnderfootPiece]
	scatter.viewer = null
	await settle(scatter)
	check_equal(scatter.get_problems(), PackedStringArray())
	return scatter


func _look(name = ""):
	var image = await picture()
	if name != "":
		DirAccess.make_dir_recursive_absolute(in_project("build/pictures"))
		image.save_png(in_project("build/pictures/wind_%s_%s.png" % [name, RenderingServer.get_current_rendering_method()]))
	return image


## The middle of the red in one row, in metres from the middle of the view. NAN if there is none.
func _red_at(image, row, from = 0, to = 320):
	var columns = range(from, to).filter(func(x): return image.get_pixel(x, row).r > 0.3 + image.get_pixel(x, row).g)
	return NAN if columns.is_empty() else ((columns[0] + columns[-1] + 1) / 2.0 - 160) / 40.0


## How far the highest red is from the middle of the view, wherever it has dipped to.
func _tip(image, from = 0, to = 320):
	for row in range(TIP_ROW - 2, ROOT_ROW):
		if not is_nan(_red_at(image, row, from, to)):
			return _red_at(image, row + 1, from, to)
	return NAN


func _sway_map(top, bottom):
	var map = Image.create_empty(4, 8, false, Image.FORMAT_RGB8)
	map.fill(bottom)
	map.fill_rect(Rect2i(0, 0, 4, 4), top)
	map.save_png(scratch("map.png"))
	return {"texture": scratch("map.png")}


func test_roots_stay_still_and_tips_move_in_each_way():
	_stage()
	for way in ["uv", "height", "texture"]:
		var scatter = await _plant(_sway_map(Color.WHITE, Color.BLACK) if way == "texture" else {"by": way})
		var tips = []
		for moment in 4:
			_blow(1.0, 0.7)
			var image = await _look(way if moment == 0 else "")
			check_equal(_red_at(image, ROOT_ROW), 0.0, way + ": the root")
			tips.append(_tip(image))
		check(tips.min() > 0.05 and tips.max() <= 1.0 and tips.max() - tips.min() > 0.1, "%s: tips at %s" % [way, tips])
		scatter.free()


func test_black_texels_stay_still_at_an_atlass_edge_and_the_map_decides_what_moves():
	_stage()
	await _plant(_sway_map(Color.BLACK, Color.WHITE))
	var image = await _look("atlas")
	check_equal(_red_at(image, TIP_ROW - 2), 0.0, "the top edge, which a repeating texture would mix with white")
	check(_red_at(image, ROOT_ROW) > 0.1, "the white foot")


func test_no_wind_means_no_motion():
	_stage()
	await _plant({"by": "uv"})
	_blow(0.0, 0.3)
	var calm = await _look()
	check_equal(_tip(calm), 0.0)
	_blow(0.0, 1.7)
	check((await _look()).get_data() == calm.get_data(), "at strength 0")
	_blow(1.0, 0.0)
	check((await _look()).get_data() != calm.get_data(), "in a wind")
	_wind.free()
	check((await _look()).get_data() == calm.get_data(), "with no node")


func test_the_direction_is_the_worlds_and_neighbours_differ_in_phase():
	_stage()
	_wind.gusts = 0
	await _plant({"by": "height"}, [{"at": [-2, 0], "yaw_deg": 180}, {"at": [2, 0], "yaw_deg": 40}])
	var apart = 0.0
	for sign in [1, -1, 1, -1]:
		_wind.direction = Vector3(sign, 0, 0)
		_blow(1.0, 0.6)
		var image = await _look()
		var leans = [_tip(image, 0, 160) + 2, _tip(image, 160, 320) - 2]
		check(leans[0] * sign > 0.25 and leans[1] * sign > 0.25, "leans %s" % [leans])
		apart = maxf(apart, absf(leans[0] - leans[1]))
	check(apart > 0.1, "they differ by %s" % apart)


func test_a_gust_travels_downwind():
	_stage()
	_wind.gusts = 1
	_wind.gust_size_m = 16
	_wind.gust_speed_m_s = 1000
	await _plant({"by": "height"}, [{"at": [-2, 0]}, {"at": [2, 0]}])
	# So fast that the plants' own rocking stands still. Each step moves the gusts by a metre.
	var leans = [[], []]
	for step in 16:
		_blow(1.0, 0.001)
		var image = await _look()
		leans[0].append(_tip(image, 0, 160))
		leans[1].append(_tip(image, 160, 320))
	check(leans[0].max() - leans[0].min() > 0.3, "gusts and lulls: %s" % [leans[0]])
	var likeness = range(16).map(func(delay): return range(16).reduce(func(sum, step): return sum + leans[0][step] * leans[1][(step + delay) % 16], 0.0))
	check_near(likeness.find(likeness.max()), 4, 1, "the far plant's delay: %s" % [leans])


func test_plants_bend_away_from_the_player():
	_stage()
	await _plant({"by": "height"})
	_wind.player = add(Node3D.new())
	_wind.player_radius_m = 2
	for step in [[0.5, -1.0], [-0.5, 1.0], [3.0, 0.0]]:
		_wind.player.position.x = step[0]
		_blow(0.0, 0.0)
		check_near(_tip(await _look()), step[1] * 0.8, 0.2, "the player at %s" % step[0])


func test_the_shadow_sways_too():
	_stage()
	_camera.far = 20
	_camera.environment.ambient_light_energy = 0.1
	add(DirectionalLight3D.new()).shadow_enabled = true
	get_child(-1).rotation_degrees.y = 45
	var wall = add(MeshInstance3D.new())
	wall.mesh = QuadMesh.new()
	wall.mesh.size = Vector2(10, 10)
	wall.position.z = -2
	await _plant({"by": "height"})
	var shadows = []
	for strength in [0.0, 1.0]:
		_blow(strength, 0.0)
		var image = await _look("shadow")
		var dark = func(row): return range(140).find_custom(func(x): return image.get_pixel(x, row).g < 0.6 * image.get_pixel(2, row).g)
		shadows.append([dark.call(TIP_ROW + 12), dark.call(ROOT_ROW - 3)])
	check(shadows[0][0] > 0 and shadows[1][0] > shadows[0][0] + 3 and absi(shadows[1][1] - shadows[0][1]) <= 1, "shadows at %s" % [shadows])


func test_a_plant_that_leans_into_view_is_drawn():
	_stage()
	_wind.gusts = 0
	await _plant({"by": "height", "amount_m": 30.0}, [{"at": [-13, 0]}])
	_camera.size = 8
	_camera.position.y = -1
	_blow(0.5, 0.0)
	var image = await _look()
	check(range(200).any(func(row): return not is_nan(_red_at(image, row))), "its root is far outside the view")


func test_it_fades_out_before_it_is_dropped():
	_stage()
	var scatter = await _plant({"by": "uv"})
	_blow(0.0, 0.0)
	var shares = []
	for distance in range(38, 62, 3):
		_camera.position.z = distance
		await settle(scatter)
		var image = await _look()
		shares.append(range(16 * 80).filter(func(at): return image.get_pixel(152 + at % 16, 60 + at / 16).r > 0.3).size() / 1280.0)
	check(shares[0] == 1.0 and shares[-1] == 0.0 and drawn(scatter).size() == 1, "shown: %s" % [shares])
	for step in shares.size() - 1:
		check(shares[step + 1] <= shares[step] and shares[step] - shares[step + 1] < 0.35, "shown: %s" % [shares])


func test_the_include_serves_a_shader_of_ones_own():
	_stage()
	var node = add(MeshInstance3D.new())
	node.mesh = _card()
	var shader = Shader.new()
	var manual = FileAccess.get_file_as_string(in_project("docs/plants.md"))
	shader.code = manual.get_slice("```glsl", 1).get_slice("```", 0) + "void fragment() { ALBEDO = vec3(1, 0, 0); }"
	var material = ShaderMaterial.new()
	material.shader = shader
	node.material_override = material
	_wind.gusts = 0
	_blow(1.0, 0.0)
	var image = await _look("own")
	check(_tip(image) > 0.08 and _red_at(image, ROOT_ROW) == 0.0, "its tip is at %s" % _tip(image))
