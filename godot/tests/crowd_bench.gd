extends "finders_case.gd"
## What enemies cost the main thread, as they chase a player through a door of 2 m. It sleeps in each frame, where a game would draw.


class Driver:
	extends Node

	var tick
	var number = 0

	func _physics_process(_delta):
		number += 1
		tick.call(Vector3(25, 0, 0) + Vector3(10, 0, 0).rotated(Vector3.UP, number / 200.0), number)


func _level():
	var level = add(Node3D.new())
	_box(level, Vector3(0, -0.5, 0), Vector3(160, 1, 100))
	for side in [-1, 1]:
		_box(level, Vector3(0, 1.5, side * 25.5), Vector3(0.4, 3, 49))
	return level


func _start_of(index, count):
	var side = ceili(sqrt(count))
	@warning_ignore("integer_division")
	return Vector3(-5 - 1.3 * (index / side), 0.01, 1.3 * (index % side - side / 2.0))


# It gives `tick` where the player is, and then says how many of `places` are through. All the scene's ticks are timed.
func _measure(title, tick, places):
	var costs = add(load("res://demo/costs.gd").new())
	costs.visible = false
	var driver = add(Driver.new())
	driver.tick = tick
	var usec = []
	while driver.number < 900:
		await get_tree().process_frame
		OS.delay_usec(4000)
		usec.append_array(costs.bodies_usec.slice(-1))
	costs.free()
	driver.free()
	usec.sort()
	var mean = usec.reduce(func(sum, one): return sum + one) / float(usec.size())
	var through = places.call().filter(func(at): return at.x > 0).size()
	print("%-44s mean %.2f ms, 99th percentile %.2f; %d through in 15 s" % [title, mean / 1000, usec[int(0.99 * usec.size())] / 1000.0, through])
	check(through > 0)


func test_a_crowd_in_a_multimesh():
	var navigation = await add_navigation(_level(), [UnderfootAgentProfile.new()])
	for count in [300, 1000]:
		var crowd = add(UnderfootCrowd.new())
		crowd.navigation = navigation
		crowd.multimesh = add(MultiMeshInstance3D.new(), crowd)
		crowd.multimesh.multimesh = MultiMesh.new()
		crowd.multimesh.multimesh.mesh = CapsuleMesh.new()
		var ids = range(count).map(func(index): return crowd.add_agent(_start_of(index, count)))
		var tick = func(player, _number):
			crowd.set_all_targets(player)
		await _measure("%d in a MultiMesh" % count, tick, func(): return ids.map(crowd.get_agent_position))
		crowd.free()


func test_300_with_nodes():
	var navigation = await add_navigation(_level(), [UnderfootAgentProfile.new()])
	var crowd = add(UnderfootCrowd.new())
	crowd.navigation = navigation
	var player = add(Node3D.new())
	var nodes = range(300).map(func(index):
		var node = add(Node3D.new())
		node.position = _start_of(index, 300)
		add(UnderfootAgent.new(), node).chases = player
		return node)
	var tick = func(at, _number):
		player.position = at
	await _measure("300 with an UnderfootAgent", tick, func(): return nodes.map(func(node): return node.position))


func test_300_followers():
	var navigation = await add_navigation(_level(), [UnderfootAgentProfile.new()])
	var bodies = []
	var followers = range(300).map(func(index):
		var body = CharacterBody3D.new()
		body.position = _start_of(index, 300)
		UnderfootAgentProfile.new().set_up(body)
		bodies.append(add(body))
		return UnderfootFollower.new(body, UnderfootAgentProfile.new()))
	var tick = func(player, number):
		for index in 300:
			if (index + number) % 15 == 0:
				followers[index].follow(navigation.find_path(bodies[index].position, player))
			followers[index].move(1.0 / 60)
	await _measure("300 capsules with an UnderfootFollower", tick, func(): return bodies.map(func(body): return body.position))
