@tool
extends RefCounted
## Turns the native library's models and pictures into meshes and images, on any thread.


## The meshes of a .glb that the library wrote, in order. None if Godot cannot read it.
## [param swap] takes a material with the index of its mesh and surface, and gives the one to use. A material that is
## swapped here is never compiled.
static func meshes_of(glb: PackedByteArray, swap: Callable = Callable()) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	var state: GLTFState = GLTFState.new()
	# In the editor, the default would write the textures into the project.
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	if GLTFDocument.new().append_from_buffer(glb, "", state) != OK:
		return meshes
	for entry: GLTFMesh in state.get_meshes():
		for surface: int in entry.mesh.get_surface_count() if swap.is_valid() else 0:
			entry.mesh.set_surface_material(surface, swap.call(entry.mesh.get_surface_material(surface), meshes.size(), surface))
		meshes.append(entry.mesh.get_mesh())
	return meshes


## A picture that the library gave.
static func image_of(picture: Dictionary) -> Image:
	return Image.create_from_data(picture["columns"], picture["rows"], false, Image.FORMAT_RGB8, picture["texels"])


## A model's PNG, JPEG or WebP. Null if it is damaged.
static func decode(encoded: PackedByteArray) -> Image:
	var image: Image = Image.new()
	var loaders: Dictionary[int, Callable] = {0x89: image.load_png_from_buffer, 0xff: image.load_jpg_from_buffer}
	return image if loaders.get(encoded[0], image.load_webp_from_buffer).call(encoded) == OK else null
