@tool
extends RefCounted
## Makes and loads Godot's own resources, for a worker or the main thread.


## What [param work] returns. Meshes, materials and textures are made through this, since the headless renderer's tables
## of them have no lock: there a worker hands the call to the main thread. So keep slow work out of it.
static func make(work: Callable) -> Variant:
	if _is_main_thread() or DisplayServer.get_name() != "headless":
		return work.call()
	var made: Array = [null]
	UnderfootNativeTools.new().call_on_main_thread(func() -> void: made[0] = work.call())
	return made[0]


static func texture_of(image: Image) -> ImageTexture:
	return make(func() -> ImageTexture: return ImageTexture.create_from_image(image))


static func load_file(path: String) -> Resource:
	return make(_load.bind(path))


# From a thread of its worker pool, Godot hands a load to a second task. That is the suspected cause of a rare leak at
# exit, so such a thread starts a plain one for it.
static func _load(path: String) -> Resource:
	if _is_main_thread():
		return load(path)
	var thread: Thread = Thread.new()
	thread.start(ResourceLoader.load.bind(path))
	return thread.wait_to_finish()


static func _is_main_thread() -> bool:
	return OS.get_thread_caller_id() == OS.get_main_thread_id()
