@tool
@icon("underfoot_voxel_tester.svg")
class_name UnderfootVoxelTester
extends Node3D
## Shows one voxel's collision over its mesh, to find the shape and rotations that suit a material.

const _Files := preload("../common/files.gd")

## The material database.
@export_file("*.json") var materials_file: String = "":
	set(value):
		materials_file = value
		_voxels.voxel_file = value
		notify_property_list_changed()
		_show()
## The material to show. Choosing one takes its shape and rotations from the database.
@export var material: String = "":
	set(value):
		material = value
		if is_node_ready():
			_take_from_database()
		_show()
## The voxel's shape.
@export_enum("full", "half", "quarter", "slant", "outer", "inner") var shape: String = "full":
	set(value):
		shape = value
		_show()
## The rotation of its collision: quarter turns, plus 4 times the tip.
@export_range(0, 23) var collision_rotation: int = 0:
	set(value):
		collision_rotation = value
		_show()
## The rotation of what is drawn.
@export_range(0, 23) var visual_rotation: int = 0:
	set(value):
		visual_rotation = value
		_show()
## Whether it is solid.
@export var collides: bool = true:
	set(value):
		collides = value
		_show()
## These keys, for the material's entry in the database.
@export_custom(PROPERTY_HINT_MULTILINE_TEXT, "", PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY) var json: String:
	get:
		return JSON.stringify(_keys(), "", false)
## The inspector's button for [method copy_json].
@export_tool_button("Copy JSON", "ActionCopy") var copy_button: Callable = copy_json
## The inspector's button for [method write_to_database].
@export_tool_button("Write to database", "Save") var write_button: Callable = write_to_database

var _voxels: UnderfootVoxels = UnderfootVoxels.new()
var _problem: String = ""


func _init() -> void:
	_voxels.show_collision = true
	_voxels.collision_on_top = true
	add_child(_voxels, false, Node.INTERNAL_MODE_BACK)


func _ready() -> void:
	_show()


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "material":
		property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
		property["hint_string"] = ",".join(_voxels.get_material_names())


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray() if _problem == "" else PackedStringArray([_problem])


## Copies [member json] to the clipboard.
func copy_json() -> void:
	DisplayServer.clipboard_set(json)


## Changes these keys of this material, and leaves the rest of the file as it was typed.
func write_to_database() -> Error:
	var path: String = _Files.find(materials_file)
	var bytes: Variant = _Files.new().read(path)
	var edited: Dictionary = {"error": "the file cannot be read"}
	if bytes != null:
		edited = UnderfootNativeVoxels.new().edit_material(bytes, material, json)
	if not edited.has("error") and _Files.write_all({path: edited["bytes"]}) != OK:
		edited = {"error": "the file cannot be written"}
	if edited.has("error"):
		push_warning("UnderfootVoxelTester: ", path, ": ", edited["error"])
		return FAILED
	_voxels.edits = []
	_show()
	return OK


func _keys() -> Dictionary:
	return {"shape": shape, "collision_rotation": collision_rotation, "visual_rotation": visual_rotation, "collides": collides}


func _take_from_database() -> void:
	if material not in _voxels.get_material_names():
		return
	var usual: Dictionary = _voxels.describe(_voxels.make_voxel(material))
	if usual["shape"] != "none":
		for key: String in _keys():
			set(key, usual[key])


func _show() -> void:
	if not is_node_ready():
		return
	_voxels.clear()
	_problem = ""
	if materials_file == "":
		_problem = "Set materials_file to a material database."
	elif _voxels.get_material_names().is_empty():
		_problem = _voxels.get_last_error() if _voxels.get_last_error() != "" else "The database has no materials."
	elif material == "":
		_problem = "Choose a material."
	else:
		var voxel: int = _voxels.make_voxel(material, _keys())
		if voxel < 0 or not _voxels.set_voxel(Vector3i.ZERO, voxel):
			_problem = _voxels.get_last_error()
	_voxels.flush()
	update_configuration_warnings()
