@tool
extends RefCounted
## A search on a worker: first of the tiles that are built and then, if others might give another answer, of those too.
## It goes on while the tree is paused, and ends when nobody holds it.

@warning_ignore("unused_signal")
signal answered(path: Dictionary)

## Somebody is waiting for it, so it comes before any tile that nobody is.
const _PRIORITY: float = 1.0

var _search: Callable
var _job: UnderfootNativeJob
var _first: Dictionary = {}


func _init(search: Callable) -> void:
	_search = search
	_start(false)
	(Engine.get_main_loop() as SceneTree).process_frame.connect(_follow)


## Starts one, which [param requests] then holds in place of those that have been answered.
static func start(search: Callable, requests: Array) -> Signal:
	requests.assign(requests.filter(func(request: Variant) -> bool: return request.is_waiting()))
	requests.append(new(search))
	return requests[-1].answered


func is_waiting() -> bool:
	return _job != null


func _follow() -> void:
	if not _job.is_done():
		return
	var path: Dictionary = _job.finish()
	if path.erase("meets_unbuilt") and _first.is_empty():
		_first = path
		_start(true)
		return
	_job = null
	_search = Callable()
	(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_follow)
	# The second search fails at a tile that cannot be built. Whoever awaits the answer may free its holder.
	_answer.call_deferred(self, _first if _first.get("found", false) and not path["found"] else path)


static func _answer(request: RefCounted, path: Dictionary) -> void:
	request.emit_signal(&"answered", path)


func _start(builds: bool) -> void:
	_job = UnderfootNativeJob.new()
	_job.start(_search.bind(builds), builds, _PRIORITY)
