@tool
extends Node3D
## Keeps a map of the ground round the camera in the shaders' globals, and with it draws the grass and the view from
## under water.

const Globals := preload("../common/globals.gd")
const Grass := preload("../grass/grass.gd")
const GroundMaterials := preload("ground_materials.gd")
const Viewpoint := preload("../common/viewpoint.gd")

const _REACH_M: float = 84.0
## The map is made again when the camera is this far from its middle.
const _SLACK_M: float = 10.0

## Only one can have the globals: the last of those that have a map and are shown.
static var _mapped: Array[Node3D] = []

var grass: Grass = Grass.new()
## Of the camera, over the ground or the water.
var eye_height_m: float = 0.0
## Whether the ground is drawn in the map's colours, so that what stands on it may take them.
var has_true_colors: bool = true:
	set(value):
		has_true_colors = value
		_is_stale = true

var _materials: GroundMaterials
var _looks: UnderfootNativeGroundLooks
var _is_stale: bool = false
var _job: UnderfootNativeJob
var _middle: Vector2 = Vector2.INF
var _heights: Image
var _textures: Array[ImageTexture] = []
## From a column, a height and a row to this node's space.
var _place: Transform3D
var _underwater: MeshInstance3D = MeshInstance3D.new()


func _init(materials: GroundMaterials) -> void:
	name = "NearGround"
	_materials = materials
	_materials.changed.connect(func() -> void: _is_stale = true)
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_underwater.mesh = QuadMesh.new()
	_underwater.material_override = ShaderMaterial.new()
	_underwater.material_override.render_priority = Material.RENDER_PRIORITY_MAX
	_underwater.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_underwater.extra_cull_margin = 16.0
	_underwater.visible = false
	add_child(_underwater)
	add_child(grass)
	set_notify_transform(true)


func _process(_delta: float) -> void:
	if _looks == null or not is_visible_in_tree():
		return
	var eye: Vector3 = to_local(Viewpoint.of(self))
	if _job != null and _job.is_done():
		_show(_job.finish())
		_job = null
	if _job == null and _needs_map(eye):
		_is_stale = false
		_middle = Vector2(eye.x, eye.z)
		_job = UnderfootNativeJob.new()
		_job.start(_make_map.bind(_looks, _middle, _materials.colors), false, 3.0)
	var is_mapped: bool = not _mapped.is_empty() and _mapped[-1] == self
	var texel: Color = _texel_under(eye) if is_mapped else Color(-INF, -INF, 0.0)
	eye_height_m = eye.y - maxf(texel.r, texel.g) if texel.r > -1e5 else eye.y
	grass.follow(eye, is_mapped and _materials.has_grass, texel.r)
	# A cave under a lake is dry.
	_show_water(eye, texel.g if eye.y > texel.r - 1.0 else -INF)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED or what == NOTIFICATION_VISIBILITY_CHANGED or what == NOTIFICATION_ENTER_TREE:
		_claim(is_visible_in_tree())
	elif what == NOTIFICATION_EXIT_TREE:
		_claim(false)


## Over the terrain that has the globals, or 0 if none has.
static func camera_height_m() -> float:
	return 0.0 if _mapped.is_empty() else _mapped[-1].eye_height_m


## Call it whenever the ground has changed. Null takes it away.
func take(looks: UnderfootNativeGroundLooks) -> void:
	_is_stale = _is_stale or looks == null or _looks == null or not looks.has_same_world(_looks)
	_looks = looks
	if looks == null:
		_job = null
		_heights = null
		grass.visible = false
		_underwater.visible = false
		_claim(false)


func is_settled() -> bool:
	if _looks == null or not is_inside_tree() or not can_process() or not is_visible_in_tree():
		return true
	return _job == null and not _needs_map(to_local(Viewpoint.of(self))) and grass.is_settled()


## Sets the shaders' globals to its map.
func send() -> void:
	RenderingServer.global_shader_parameter_set(Globals.GROUND_MAP, _textures[0].get_rid())
	RenderingServer.global_shader_parameter_set(Globals.GROUND_COLORS, _textures[1].get_rid())
	RenderingServer.global_shader_parameter_set(Globals.GROUND_PLACE, Projection((global_transform * _place).affine_inverse()))
	var size: Vector2i = _heights.get_size()
	var step_m: Vector3 = _place.basis.get_scale() * (1.0 if has_true_colors else -1.0)
	RenderingServer.global_shader_parameter_set(Globals.GROUND_SIZE, Vector4(size.x, size.y, step_m.x, step_m.z))


func _needs_map(eye: Vector3) -> bool:
	return _is_stale or _middle.distance_to(Vector2(eye.x, eye.z)) > _SLACK_M


func _claim(wants_globals: bool) -> void:
	var had_them: bool = self in _mapped
	_mapped.erase(self)
	if wants_globals and _heights != null:
		_mapped.append(self)
	if not _mapped.is_empty():
		_mapped[-1].send()
	elif had_them:
		RenderingServer.global_shader_parameter_set(Globals.GROUND_SIZE, Vector4.ZERO)
		for global: StringName in [Globals.GROUND_MAP, Globals.GROUND_COLORS]:
			RenderingServer.global_shader_parameter_set(global, RID())


func _show(map: Dictionary) -> void:
	if map.has("error"):
		return
	if _heights == null or _heights.get_size() != map["heights"].get_size():
		# The globals let go of the earlier ones before those are freed.
		_claim(false)
		_textures = [ImageTexture.create_from_image(map["heights"]), ImageTexture.create_from_image(map["colors"])]
	else:
		_textures[0].update(map["heights"])
		_textures[1].update(map["colors"])
	_heights = map["heights"]
	_place = map["place"]
	_claim(true)


func _texel_under(eye: Vector3) -> Color:
	var at: Vector3 = (_place.affine_inverse() * eye).round()
	return _heights.get_pixelv(Vector2i(int(at.x), int(at.z)).clamp(Vector2i.ZERO, _heights.get_size() - Vector2i.ONE))


func _show_water(eye: Vector3, level_m: float) -> void:
	var is_under: bool = eye.y < level_m
	if is_under:
		_underwater.position = eye
		_underwater.material_override.shader = preload("underwater.gdshader")
		_underwater.material_override.set_shader_parameter(&"depth_m", level_m - eye.y)
	if _underwater.visible != is_under:
		_underwater.visible = is_under


static func _make_map(looks: UnderfootNativeGroundLooks, middle: Vector2, colors: PackedVector3Array) -> Dictionary:
	var map: Dictionary = looks.map(middle, _REACH_M, colors)
	if map.has("error"):
		return map
	return {
		"heights": Image.create_from_data(map["columns"], map["rows"], false, Image.FORMAT_RGBAF, map["texels"]),
		"colors": Image.create_from_data(map["columns"], map["rows"], false, Image.FORMAT_RGBA8, map["colors"]),
		"place": Transform3D(Basis.from_scale(Vector3(map["step_m"].x, 1.0, map["step_m"].y)), Vector3(map["origin"].x, 0.0, map["origin"].y)),
	}
