@tool
extends EditorExportPlugin
## Keeps the shapes of meshes in an export that strips visuals, as a dedicated server's does. Pieces stand on meshes and
## navigation goes round props, so with Godot's empty placeholders a server would have another world than its clients.

## Of the file that is being exported.
var _is_stripped: bool = false


# Plugins are asked in the order of their names, and this must come before Godot's "DedicatedServer".
func _get_name() -> String:
	return "Addon Underfoot: meshes for servers"


func _get_customization_configuration_hash() -> int:
	return get_export_preset().get_customized_files().hash()


func _begin_customize_scenes(_platform: EditorExportPlatform, _features: PackedStringArray) -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_CUSTOMIZED


func _begin_customize_resources(platform: EditorExportPlatform, features: PackedStringArray) -> bool:
	return _begin_customize_scenes(platform, features)


func _customize_scene(_scene: Node, path: String) -> Node:
	_is_stripped = _mode_of(path) == EditorExportPreset.MODE_FILE_STRIP
	return null


func _customize_resource(resource: Resource, path: String) -> Resource:
	if path != "":
		_is_stripped = _mode_of(path) == EditorExportPreset.MODE_FILE_STRIP
	if not _is_stripped or resource is not Mesh:
		return null
	var has_own_file: bool = path == "" and not resource.is_built_in()
	if has_own_file and _mode_of(resource.resource_path) != EditorExportPreset.MODE_FILE_REMOVE:
		return resource
	return _shape_of(resource)


# A file's own, or else the nearest folder's.
func _mode_of(path: String) -> EditorExportPreset.FileExportMode:
	var mode: EditorExportPreset.FileExportMode = get_export_preset().get_file_export_mode(path)
	while mode == EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED and path != path.get_base_dir():
		path = path.get_base_dir()
		mode = get_export_preset().get_file_export_mode(path if path.ends_with("/") else path + "/")
	return mode


# Only its positions and indices.
func _shape_of(mesh: Mesh) -> Mesh:
	var bare: ArrayMesh = ArrayMesh.new()
	for surface: int in mesh.get_surface_count():
		var whole: Array = mesh.surface_get_arrays(surface)
		var arrays: Array = [whole[Mesh.ARRAY_VERTEX]]
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_INDEX] = whole[Mesh.ARRAY_INDEX]
		var primitive: Mesh.PrimitiveType = Mesh.PRIMITIVE_POINTS if mesh is PointMesh else Mesh.PRIMITIVE_TRIANGLES
		if mesh is ArrayMesh:
			primitive = (mesh as ArrayMesh).surface_get_primitive_type(surface)
		bare.add_surface_from_arrays(primitive, arrays)
	return bare
