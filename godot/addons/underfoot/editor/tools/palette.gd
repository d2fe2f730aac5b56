@tool
extends ItemList
## The pieces of a kit, each with a picture of its model.

const PieceModels := preload("../../scatter/piece_models.gd")

const _PICTURE_PX: int = 56

var _models: PieceModels
var _studio: SubViewport = SubViewport.new()
var _shown: MeshInstance3D = MeshInstance3D.new()
var _camera: Camera3D = Camera3D.new()
## The next item to get a picture, and whether the studio is drawing it.
var _next: int = 0
var _is_drawing: bool = false


func _init() -> void:
	name = "UnderfootPalette"
	select_mode = SELECT_MULTI
	icon_mode = ICON_MODE_TOP
	max_columns = 0
	fixed_icon_size = Vector2.ONE * _PICTURE_PX * EditorInterface.get_editor_scale()
	fixed_column_width = int(fixed_icon_size.x * 2.0)
	custom_minimum_size.y = fixed_icon_size.y * 3.1
	_studio.size = fixed_icon_size * 2
	_studio.own_world_3d = true
	_studio.transparent_bg = true
	_studio.render_target_update_mode = SubViewport.UPDATE_DISABLED
	_camera.fov = 25.0
	_camera.environment = Environment.new()
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.9, 0.9, 0.95)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-45.0, 10.0, 0.0)
	for node: Node in [_shown, _camera, sun]:
		_studio.add_child(node)
	add_child(_studio)


func _process(_delta: float) -> void:
	if _is_drawing or _models == null or _next >= item_count or not is_visible_in_tree():
		return
	for index: int in range(_next, mini(_next + 4, item_count)):
		_models.load_model(get_item_text(index))
	if _models.models.has(get_item_text(_next)):
		_draw_picture(_next, _models.models[get_item_text(_next)])


## Lists that kit, and keeps what was chosen.
func show_kit(models: PieceModels) -> void:
	var is_same_kit: bool = _models != null and models.fingerprint == _models.fingerprint and models.pieces.keys() == _models.pieces.keys()
	_models = models
	if is_same_kit:
		return
	var earlier: PackedStringArray = chosen()
	clear()
	_next = 0
	# Without this, the items would move as their pictures arrive.
	var blank: ImageTexture = ImageTexture.create_from_image(Image.create_empty(1, 1, false, Image.FORMAT_RGBA8))
	for id: String in models.pieces:
		set_item_tooltip(add_item(id, blank), id)
		if id in earlier or earlier.is_empty() and item_count == 1:
			select(item_count - 1, false)


func chosen() -> PackedStringArray:
	return Array(get_selected_items()).map(get_item_text)


func _draw_picture(index: int, model: PieceModels.Model) -> void:
	_next += 1
	if model.lods.is_empty():
		return
	var id: String = get_item_text(index)
	var bounds: AABB = model.lods[0].mesh.get_aabb()
	_shown.mesh = model.lods[0].mesh
	_shown.material_override = model.lods[0].material
	_camera.look_at_from_position(bounds.get_center() + Vector3(0.5, 0.35, 0.8) * bounds.size.length() * 1.9, bounds.get_center())
	_studio.render_target_update_mode = SubViewport.UPDATE_ONCE
	_is_drawing = true
	queue_redraw()
	await RenderingServer.frame_post_draw
	_is_drawing = false
	if index < item_count and get_item_text(index) == id:
		set_item_icon(index, ImageTexture.create_from_image(_studio.get_texture().get_image()))
