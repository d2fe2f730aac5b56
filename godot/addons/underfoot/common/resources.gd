@tool
extends RefCounted
## Loads Godot's own resources, on any thread.


## From a thread of its worker pool, Godot hands a load to a second task. That is the suspected cause of a rare leak at
## exit, so such a thread starts a plain one for it.
static func load_file(path: String) -> Resource:
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		return load(path)
	var thread: Thread = Thread.new()
	thread.start(ResourceLoader.load.bind(path))
	return thread.wait_to_finish()
