@tool
extends RefCounted
## Turns the native library's models and pictures into meshes and images, on any thread.

const Resources := preload("resources.gd")


## The meshes of a .glb that the library wrote, in order. None if Godot cannot read it.
## [param swap] takes a material with the index of its mesh and surface, and gives the one to use. A material that is
## swapped here is never compiled, and one whose swap brings its own textures can do without [param keeps_textures].
static func meshes_of(glb: PackedByteArray, swap: Callable = Callable(), keeps_textures: bool = true) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	var state: GLTFState = GLTFState.new()
	# In the editor, the default would write the textures into the project.
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED if keeps_textures else GLTFState.HANDLE_BINARY_DISCARD_TEXTURES)
	var read: Callable = func() -> Error: return GLTFDocument.new().append_from_buffer(glb, "", state)
	if (Resources.make(read) if keeps_textures else read.call()) != OK:
		return meshes
	for entry: GLTFMesh in state.get_meshes():
		meshes.append(Resources.make(_mesh_of.bind(entry.mesh, meshes.size(), swap)))
	return meshes


## A picture that the library gave.
static func image_of(picture: Dictionary) -> Image:
	return Image.create_from_data(picture["columns"], picture["rows"], false, Image.FORMAT_RGB8, picture["texels"])


## A model's PNG, JPEG or WebP. Null if it is damaged.
static func decode(encoded: PackedByteArray) -> Image:
	var image: Image = Image.new()
	var loaders: Dictionary[int, Callable] = {0x89: image.load_png_from_buffer, 0xff: image.load_jpg_from_buffer}
	return image if loaders.get(encoded[0], image.load_webp_from_buffer).call(encoded) == OK else null


static func _mesh_of(mesh: ImporterMesh, index: int, swap: Callable) -> Mesh:
	for surface: int in mesh.get_surface_count() if swap.is_valid() else 0:
		mesh.set_surface_material(surface, swap.call(mesh.get_surface_material(surface), index, surface))
	return mesh.get_mesh()
