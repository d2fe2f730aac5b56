extends "trails_case.gd"
## A few of the walks that the benchmark makes.


func test_a_capsule_walks_each_trail():
	await walk_trails(5)
