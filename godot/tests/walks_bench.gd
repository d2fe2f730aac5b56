extends "walks_case.gd"
## How many real capsules arrive, of 2,000 times UNDERFOOT_EFFORT. UNDERFOOT_SEED gives other walks.

const MAPS = ["lq_e0m1", "lqdm11", "lqdm13", "id_dm4", "unv_plat23"]

var _effort = maxi(1, OS.get_environment("UNDERFOOT_EFFORT").to_int())


func _ready():
	dice.seed += OS.get_environment("UNDERFOOT_SEED").to_int()


func test_the_demo():
	await walk_the_demo(10 * _effort, 100)
	report("the demo")


func test_the_maps():
	for map in [] if lacks_shared() else MAPS:
		await walk_a_map(in_project("../shared/maps/%s.map" % map), 200 * _effort)
		report(map)
