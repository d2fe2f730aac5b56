@tool
extends RefCounted
## One call on a worker thread. Its owner must call [method finish] before letting it go.

## A worker holds this while it makes meshes, since the headless renderer cannot make two at once.
static var making_meshes: Mutex = Mutex.new()

var _task: int
var _result: Variant


func _init(work: Callable, description: String) -> void:
	_task = WorkerThreadPool.add_task(_run.bind(work), true, description)


func is_done() -> bool:
	return WorkerThreadPool.is_task_completed(_task)


## Waits for the call, and returns what it returned.
func finish() -> Variant:
	while not is_done():
		# A worker that makes meshes may itself be waiting for the main thread to serve the renderer.
		RenderingServer.force_sync()
		OS.delay_usec(100)
	WorkerThreadPool.wait_for_task_completion(_task)
	return _result


func _run(work: Callable) -> void:
	_result = work.call()
