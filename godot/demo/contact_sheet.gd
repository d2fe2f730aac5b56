extends SceneTree
## Saves a picture of each piece of a kit, side by side:
## [code]godot --path godot -s res://demo/contact_sheet.gd -- KIT OUT.png [--levels] [--tile=PIXELS] [ID...][/code]
## With [code]--levels[/code] each level has its own picture.

const PieceModels := preload("../addons/underfoot/scatter/piece_models.gd")
const Files := preload("../addons/underfoot/common/files.gd")

const _WIDTH_PX: int = 1920

var _camera: Camera3D = Camera3D.new()
var _shown: MeshInstance3D = MeshInstance3D.new()
var _label: Label = Label.new()
var _sun: DirectionalLight3D = DirectionalLight3D.new()
var _view: SubViewport = SubViewport.new()


func _initialize() -> void:
	_save.call_deferred(OS.get_cmdline_user_args())


func _save(arguments: PackedStringArray) -> void:
	var files: Files = Files.new()
	files.overlay["(kit)"] = JSON.stringify({"scatter": {"kit": arguments[0]}}).to_utf8_buffer()
	var native: UnderfootNativeWorld = UnderfootNativeWorld.new()
	var error: String = native.load({"path": "(kit)"}, files).get("error", "")
	if error == "":
		native.wait_for_load(true)
		error = native.take_result()["error"]
	if error != "":
		printerr(error)
		quit(2)
		return
	var tile_px: int = 320
	var ids: PackedStringArray = []
	for argument: String in arguments.slice(2):
		if argument.begins_with("--tile="):
			tile_px = clampi(argument.get_slice("=", 1).to_int(), 64, _WIDTH_PX)
		elif argument != "--levels":
			ids.append(argument)
	_set_stage(tile_px)
	var kit: UnderfootNativeKit = UnderfootNativeKit.new()
	native.take_kit(kit)
	var models: PieceModels = PieceModels.new(kit, {}, 0)
	var tiles: Array[Image] = []
	for id: String in models.pieces:
		if not ids.is_empty() and id not in ids:
			continue
		var lods: Array[PieceModels.Lod] = models.loader_of(id).load_model()["model"].lods
		for lod: PieceModels.Lod in lods if "--levels" in arguments else lods.slice(0, 1):
			tiles.append(await _photograph(lod, lods[0].mesh.get_aabb(), id))
	quit(0 if not tiles.is_empty() and _sheet_of(tiles).save_png(arguments[1]) == OK else 2)


func _set_stage(tile_px: int) -> void:
	_view.size = Vector2i(tile_px, roundi(tile_px * 0.75))
	_view.msaa_3d = Viewport.MSAA_4X
	_view.own_world_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.disable_3d = true
	root.add_child(_view)
	_camera.fov = 30.0
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.72, 0.79, 0.86)
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.72, 0.79, 0.9)
	_camera.environment.ambient_light_energy = 0.75
	_sun.rotation_degrees = Vector3(-40, -35, 0)
	_sun.light_color = Color(1, 0.96, 0.88)
	_sun.shadow_enabled = true
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	var ground: CSGBox3D = CSGBox3D.new()
	ground.size = Vector3(400, 1, 400)
	ground.position.y = -0.5
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	var grass: StandardMaterial3D = StandardMaterial3D.new()
	grass.albedo_color = Color(0.33, 0.37, 0.27)
	ground.material = grass
	_label.add_theme_constant_override(&"outline_size", 4)
	for node: Node in [_camera, _sun, ground, _shown, _label]:
		_view.add_child(node)


func _photograph(level: PieceModels.Lod, bounds: AABB, id: String) -> Image:
	_shown.mesh = level.mesh
	_shown.material_override = level.material
	_shown.position.y = -0.04 * bounds.size.y
	_label.text = " %s, %.0f triangles" % [id, level.mesh.get_faces().size() / 3.0]
	var distance: float = 2.65 * maxf(bounds.size.y, 0.62 * Vector2(bounds.size.x, bounds.size.z).length())
	_sun.directional_shadow_max_distance = 2.0 * distance
	_camera.look_at_from_position(bounds.get_center() + Vector3(0.36, 0.26, 0.9) * distance, bounds.get_center())
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return _view.get_texture().get_image()


func _sheet_of(tiles: Array[Image]) -> Image:
	var size: Vector2i = tiles[0].get_size()
	var columns: int = mini(floori(_WIDTH_PX / float(size.x)), tiles.size())
	var sheet: Image = Image.create_empty(columns * size.x, ceili(tiles.size() / float(columns)) * size.y, false, tiles[0].get_format())
	for index: int in tiles.size():
		sheet.blit_rect(tiles[index], Rect2i(Vector2i.ZERO, size), Vector2i(index % columns, floori(index / float(columns))) * size)
	return sheet
