extends "case.gd"


func _mossy_world():
	var attachments = {"moss": {"socket": "top", "pieces": "moss"}}
	var placed = [{"piece": "boulder_large", "at": [3, 4], "yaw_deg": 70, "scale": 2}]
	return write_world({"scatter": {"classes": NO_CHANCES, "placed": placed, "attachments": attachments}})


func _drawn_moss(scatter):
	return drawn(scatter).filter(func(instance): return "moss" in instance.node.multimesh.mesh.resource_name)


func test_sockets_lie_on_the_solid_in_the_scenes_space():
	var scatter = add_scatter(_mossy_world())
	scatter.position = Vector3(5, 1, -2)
	scatter.rotation.y = 1.0
	await settle(scatter)
	var key = "ground:boulder_large:@3000:4000"
	check_equal(scatter.get_sockets(key).size(), 5)
	check_equal(scatter.get_sockets(key, "Top").size(), 1)
	check_equal(scatter.get_sockets("ground:nothing:0:0"), [])
	for socket in scatter.get_sockets(key):
		check_near(ray(socket.at + socket.dir, socket.at - socket.dir).get("position", Vector3.INF), socket.at, 0.25, socket.kind)
	check_near(_drawn_moss(scatter)[0].transform.origin, scatter.get_sockets(key, "top")[0].at, 0.05, "the moss")


func test_moss_comes_and_goes_with_its_boulder():
	var scatter = add_scatter(_mossy_world())
	var second = scatter.place("boulder_tall", Vector2(-20, 0), 0.0, 3.0, 1)
	await settle(scatter)
	check_equal(_drawn_moss(scatter).size(), 2)
	check_equal(scatter.get_placement(second.key + "/0").host, second.key)
	check(scatter.remove(second.key))
	await settle(scatter)
	check_equal(_drawn_moss(scatter).size(), 1)
	check(scatter.remove("ground:boulder_large:@3000:4000/0"))
	await settle(scatter)
	check_equal(drawn(scatter).size(), 1, "the boulder stays")
	var other = add_scatter(_mossy_world())
	check_equal(other.set_state(scatter.get_state()), {"error": "", "stale_keys": PackedStringArray()})
	check_equal(other.placements_in(Rect2(-50, -50, 100, 100)).size(), 1)
