extends "walks_case.gd"
## How many real capsules arrive.


func test_the_demo():
	await walk_the_demo(10, 100)
	report("the demo")


func test_the_libre_quake_maps():
	for map in [] if lacks_shared() else LIBRE_QUAKE:
		await walk_a_map(in_project("../shared/maps/%s.map" % map), 200)
		report(map)
