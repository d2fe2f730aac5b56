@tool
extends HBoxContainer
## The 3D view's toolbar for an [UnderfootWorld] or an [UnderfootScatter]: making a world, and saving it as one file.

const Bench := preload("tools/bench.gd")
const Presets := preload("world_presets.gd")

const _FROM_HEIGHTMAP: String = "From a Heightmap..."

var _bench: Bench
var _create: MenuButton = MenuButton.new()
var _save: Button = Button.new()
var _save_dialog: EditorFileDialog = EditorFileDialog.new()
var _heightmap_dialog: EditorFileDialog = EditorFileDialog.new()
var _size_dialog: ConfirmationDialog = ConfirmationDialog.new()
var _size: SpinBox
var _height: SpinBox


func _init(bench: Bench) -> void:
	name = "UnderfootTools"
	_bench = bench
	_create.name = "CreateWorld"
	_create.text = "Create a World"
	_create.flat = false
	for preset: String in Presets.GROUNDS.keys() + [_FROM_HEIGHTMAP]:
		_create.get_popup().add_item(preset)
	_create.get_popup().index_pressed.connect(_on_preset_chosen)
	_save.text = "Save as World File..."
	_save.flat = true
	_save.pressed.connect(_save_dialog.popup_file_dialog)
	_save_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	_save_dialog.filters = ["*.json;World files"]
	_save_dialog.file_selected.connect(_save_as)
	_heightmap_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_heightmap_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_heightmap_dialog.filters = ["*.png, *.exr, *.tif, *.tiff, *.r16, *.r32, *.raw, *.asc, *.hgt;Heightmaps"]
	_heightmap_dialog.file_selected.connect(_size_dialog.popup_centered.unbind(1))
	_size_dialog.title = "The Heightmap's Size"
	_size_dialog.add_child(GridContainer.new())
	(_size_dialog.get_child(0) as GridContainer).columns = 2
	_size = _add_metres("From side to side", 1024.0)
	_height = _add_metres("From black to white, or 0 for the file's own heights", 100.0)
	_size_dialog.confirmed.connect(_on_size_confirmed)
	for node: Node in [_create, _save, _save_dialog, _heightmap_dialog, _size_dialog]:
		add_child(node)


func _process(_delta: float) -> void:
	visible = is_instance_valid(_bench.holder)
	if visible:
		_create.visible = _bench.world != null and _bench.world.world_file == "" and _bench.world.settings == null
		_save.visible = not _create.visible


func _add_metres(words: String, value: float) -> SpinBox:
	var label: Label = Label.new()
	label.text = words
	var box: SpinBox = SpinBox.new()
	box.max_value = 100000.0
	box.value = value
	box.suffix = "m"
	_size_dialog.get_child(0).add_child(label)
	_size_dialog.get_child(0).add_child(box)
	return box


func _on_preset_chosen(index: int) -> void:
	if index < Presets.GROUNDS.size():
		_create_world(Presets.GROUNDS.values()[index])
	else:
		_heightmap_dialog.popup_file_dialog()


func _on_size_confirmed() -> void:
	_create_world(Presets.heightmap_ground(ProjectSettings.localize_path(_heightmap_dialog.current_path), _size.value, _height.value))


func _create_world(ground: Variant) -> void:
	var made: Dictionary = Presets.create(ground)
	if made.has("error"):
		_bench.complain(made["error"])
		return
	_bench.undo.create_action("Create a World", UndoRedo.MERGE_DISABLE, _bench.world)
	_bench.undo.add_do_property(_bench.world, &"world_file", made["path"])
	_bench.undo.add_undo_property(_bench.world, &"world_file", "")
	var scene: Node = EditorInterface.get_edited_scene_root()
	if ["WorldEnvironment", "DirectionalLight3D"].all(_lacks.bind(scene)):
		_add_beside_world(UnderfootSky.new(), "Sky", scene)
	if _lacks("UnderfootWind", scene):
		_add_beside_world(UnderfootWind.new(), "Wind", scene)
	_bench.undo.commit_action()
	EditorInterface.get_resource_filesystem().scan()


func _lacks(type: String, scene: Node) -> bool:
	return not scene.is_class(type) and scene.find_children("*", type, true, false).is_empty()


func _add_beside_world(node: Node, node_name: String, scene: Node) -> void:
	node.name = node_name
	_bench.undo.add_do_method(scene, &"add_child", node, true)
	_bench.undo.add_do_property(node, &"owner", scene)
	_bench.undo.add_do_reference(node)
	_bench.undo.add_undo_method(scene, &"remove_child", node)


func _save_as(path: String) -> void:
	var error: String = _bench.scatter.save_world_file(path)
	if error != "":
		EditorInterface.get_editor_toaster().push_toast(error, EditorToaster.SEVERITY_ERROR)
	EditorInterface.get_resource_filesystem().scan()
