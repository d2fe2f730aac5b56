@tool
extends RefCounted
## Turns the native library's models into meshes, on any thread.


## The meshes of a .glb that the library wrote, in order. None if Godot cannot read it.
static func meshes_of(glb: PackedByteArray) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	var state: GLTFState = GLTFState.new()
	# In the editor, the default would write the textures into the project.
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	if GLTFDocument.new().append_from_buffer(glb, "", state) != OK:
		return meshes
	for entry: GLTFMesh in state.get_meshes():
		meshes.append(entry.mesh.get_mesh())
	return meshes
