extends SceneTree
## Runs the test_* methods of the script named after "--", each in a fresh node. A second argument picks some by name.


func _initialize():
	_run.call_deferred()


func _run():
	var arguments = OS.get_cmdline_user_args()
	var script = load("res://tests/".path_join(arguments[0]))
	var counts = {"passed": 0, "failed": 0, "skipped": 0}
	for method in script.get_script_method_list():
		if not method.name.begins_with("test_") or (arguments.size() > 1 and arguments[1] not in method.name):
			continue
		var case = script.new()
		root.add_child(case)
		await case.call(method.name)
		var outcome = case.outcome()
		counts[outcome] += 1
		print(outcome, ": ", method.name)
		case.queue_free()
		await process_frame
		await process_frame
	if counts.passed + counts.failed == 0 and counts.skipped > 0:
		print("ALL SKIPPED")
	print("godot: %d passed, %d failed, %d skipped" % counts.values())
	# Godot can hang if it quits with pipelines still queued to compile. This task waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): pass))
	quit(1 if counts.failed > 0 or counts.passed + counts.skipped == 0 else 0)
