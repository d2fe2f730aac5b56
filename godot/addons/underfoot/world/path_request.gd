@tool
extends RefCounted
## A search on a worker.

signal answered(path: Dictionary)

const Job := preload("../common/job.gd")

var job: Job


func _init(search: Callable) -> void:
	job = Job.new(search, "Underfoot path")


## Waits for the search, and answers.
func finish() -> void:
	answered.emit(job.finish())
