@tool
extends RefCounted
## A search on a worker: first of the tiles that are built and then, if others might give another answer, of those too.

@warning_ignore("unused_signal")
signal answered(path: Dictionary)

## Somebody is waiting for it, so it comes before any tile that nobody is.
const _PRIORITY: float = 1.0

var _search: Callable
var _job: UnderfootNativeJob
var _builds: bool = false


func _init(search: Callable) -> void:
	_search = search
	_start()


## Answers those that are done, and takes them out.
static func follow_all(requests: Array) -> void:
	for waiting: Variant in requests.duplicate() if not requests.is_empty() else []:
		if waiting.follow():
			requests.erase(waiting)


## Returns whether it has been answered.
func follow() -> bool:
	if _job == null or not _job.is_done():
		return _job == null
	var path: Dictionary = _job.finish()
	if path.get("meets_unbuilt", false) and not _builds:
		_builds = true
		_start()
		return false
	_job = null
	path.erase("meets_unbuilt")
	# Whoever awaits it may free the node that is following it.
	_answer.call_deferred(self, path)
	return true


static func _answer(request: RefCounted, path: Dictionary) -> void:
	request.emit_signal(&"answered", path)


func _start() -> void:
	_job = UnderfootNativeJob.new()
	_job.start(_search.bind(_builds), _builds, _PRIORITY)
