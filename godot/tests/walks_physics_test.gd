extends "walks_case.gd"
## A sample of walks_bench.gd.


func test_capsules_arrive_in_the_demo():
	await walk_the_demo(1, 100)
	report("the demo")


func test_capsules_arrive_in_a_libre_quake_map():
	if not lacks_shared():
		await walk_a_map(in_project("../shared/maps/lqdm11.map"), 30)
		report("lqdm11")
