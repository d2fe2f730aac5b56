extends "case.gd"
## How soon the demo can be played, and what its scripts cost while the player runs across the island.
##
## The main thread sleeps for the rest of each frame, so the workers keep pace and the caches go cold.


func test_start_and_frame_cost():
	var demo = add(load("res://demo/demo.tscn").instantiate())
	await demo.playable
	print("playable %.2f s after the process started" % (Time.get_ticks_msec() / 1000.0))
	var world = demo.get_node("World")
	await settle(world)
	print("islands and navigation whole after %.2f s" % (Time.get_ticks_msec() / 1000.0))
	var walker = demo.get_node("Walker")
	var costs = demo.get_node("Costs")
	var follower = UnderfootFollower.new(walker, walker.profile)
	follower.speed_m_s = 4.5
	walker.set_physics_process(false)
	var driver = add(Driver.new())
	driver.follower = follower
	var usec = {"the world": PackedInt32Array(), "the player and five monsters": PackedInt32Array(), "both": PackedInt32Array()}
	for goal in [Vector3(90, 0.4, 101), Vector3(85, 7.3, 68), Vector3(70, 8, 50), Vector3(70, 3, 85), Vector3(100, 2, 120), Vector3(94, 1, 160)]:
		follower.follow(world.find_path(walker.position, goal, 0, 200))
		while not follower.is_finished() and not follower.is_stuck():
			OS.delay_usec(15000)
			await get_tree().process_frame
			usec["the world"].append(costs.world_usec[-1])
			usec["the player and five monsters"].append(costs.bodies_usec[-1])
			usec.both.append(costs.world_usec[-1] + costs.bodies_usec[-1])
	for what in usec:
		print("%s, over %d frames: %s" % [what, usec[what].size(), costs.summary_of(usec[what])])
	check(walker.position.distance_to(Vector3(94, 1, 160)) < 3, "the player has come to the beach")


class Driver:
	extends Node

	var follower

	func _physics_process(delta):
		follower.move(delta)
