@tool
extends RefCounted
## Keeps one agent's far paths prepared, a few sectors to a job, so that other work gets its turns.

## All is prepared, at first and after each change, or it has failed and stopped.
signal prepared(error: String)

## Nobody is waiting for it, so it comes after everything else.
const _PRIORITY: float = 1e9

## From 0 to 1.
var done: float = 0.0

var _job: UnderfootNativeJob
var _is_awaited: bool = false
var _has_failed: bool = false


func start() -> Signal:
	_is_awaited = true
	_has_failed = false
	return prepared


## One frame's work. [param paths] are the agent's, as they now are.
func follow(paths: UnderfootNativePaths) -> void:
	if _job != null and _job.is_done():
		var made: Dictionary = _job.finish()
		_job = null
		done = made.get("done", done)
		if made.has("error"):
			_has_failed = true
			_answer(made["error"])
	if _job != null or _has_failed:
		return
	if paths.lacks_far_paths():
		done = minf(done, 0.999)
		_is_awaited = true
		_job = UnderfootNativeJob.new()
		_job.start(_prepare.bind(paths), true, _PRIORITY)
	elif done == 1.0 and _is_awaited:
		_answer("")


# Whoever awaits the answer may free the world.
func _answer(error: String) -> void:
	_is_awaited = false
	prepared.emit.call_deferred(error)


static func _prepare(paths: UnderfootNativePaths) -> Dictionary:
	return paths.prepare_far_paths()
