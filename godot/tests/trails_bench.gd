extends "trails_case.gd"
## Whether trails can be walked.


func test_a_capsule_walks_each_of_100_trails():
	await walk_trails(100)
