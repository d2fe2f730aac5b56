extends "walks_case.gd"
## How many real capsules arrive, of 4,000 times UNDERFOOT_EFFORT. UNDERFOOT_SEED gives other walks.

## The demo has 100. A level has fewer where a walk takes long to simulate. The other maps have no entities
## to walk between.
const WALKS = {"lq_e0m1": 200, "lqdm11": 240, "lqdm13": 800, "id_dm4": 1600, "unv_plat23": 60, "ericw_q2_liquids": 1000}

var _effort = maxi(1, OS.get_environment("UNDERFOOT_EFFORT").to_int())


func _ready():
	dice.seed += OS.get_environment("UNDERFOOT_SEED").to_int()


func test_the_demo():
	await walk_the_demo(2 * _effort, 50)
	report("the demo")


func test_the_maps():
	for map in {} if lacks_shared() else WALKS:
		await walk_a_map(in_project("../shared/maps/%s.map" % map), WALKS[map] * _effort)
		report(map)
