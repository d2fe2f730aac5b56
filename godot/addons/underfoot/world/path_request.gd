@tool
extends RefCounted
## A search on a worker.

signal answered(path: Dictionary)

## Somebody is waiting for it, so it comes before any tile that nobody is.
const _PRIORITY: float = 1.0

var job: UnderfootNativeJob = UnderfootNativeJob.new()


func _init(search: Callable) -> void:
	job.start(search, false, _PRIORITY)


## The search must be done.
func answer() -> void:
	answered.emit(job.finish())
