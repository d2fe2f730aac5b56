extends "case.gd"
## Hits, removal, saves and servers.


func _keys(scatter, region = Rect2(-60, -60, 320, 120)):
	return scatter.placements_in(region).map(func(each): return [each.key, each.piece, each.transform])


func _first(scatter, piece_class):
	return scatter.placements_in(Rect2(-25, -25, 50, 50)).filter(func(each): return each["class"] == piece_class)[0]


func _hit(placement):
	return ray(placement.at + Vector3.UP * 20, placement.at)


func _plant_on_cell_border(scatter):
	for z in range(-40, 40):
		var planted = scatter.plant("boulder_small", Vector2(0, z), 1.0, 0.8)
		if not planted.is_empty():
			return planted


func test_a_felled_tree_stays_gone_and_a_planted_piece_stands():
	var world = write_world({})
	var scatter = add_scatter(world)
	await settle(scatter)
	var before = _keys(scatter)
	var tree = scatter.placement_from_hit(_hit(_first(scatter, "tree")))
	check_equal(tree, _first(scatter, "tree"))
	var heard = []
	scatter.removed.connect(heard.append)
	check(scatter.remove(tree.key) and not scatter.remove(tree.key))
	check_equal(heard, [tree])
	check_equal(_keys(scatter), before.filter(func(each): return each[0] != tree.key), "nothing else moves")
	check(not scatter.can_place("boulder_small", _first(scatter, "rock").at))
	var planted = _plant_on_cell_border(scatter)
	check_equal(_keys(scatter).size(), before.size(), "planting displaces nothing")
	scatter.viewer.position.x = 5000
	await settle(scatter)
	var saved = JSON.stringify(scatter.get_state())
	var expected = _keys(scatter)
	scatter.free()
	await ticks(1)

	scatter = add_scatter(world)
	scatter.viewer.position.x = 5000
	check_equal(scatter.set_state(JSON.parse_string(saved)), {"error": "", "stale_keys": PackedStringArray()})
	await settle(scatter)
	scatter.viewer.position.x = 0
	await settle(scatter)
	check_equal(_keys(scatter), expected)
	check_equal(_hit(tree), {})
	check_equal(scatter.placement_from_hit(_hit(planted)), planted)
	var drawn_at = func(each): return drawn(scatter).filter(func(instance): return instance.transform.origin.distance_to(each.at) < 0.01).size()
	check_equal([drawn_at.call(tree), drawn_at.call(planted)], [0, 1])


func test_a_late_joiner_has_the_hosts_world_and_refuses_a_damaged_state():
	var world = write_world({})
	var host = add_scatter(world)
	host.remove(_first(host, "rock").key)
	host.remove(host.place("arch", Vector2(100.12345, 7), 0.123456, 1.23456).key)
	host.place("spire", Vector2(192, 0))
	var joiner = add_scatter(world)
	await settle(joiner)
	joiner.place("slab", Vector2(5, 5))
	check_equal(joiner.set_state(bytes_to_var(var_to_bytes(host.get_state()))).error, "")
	await settle(joiner)
	await settle(host)
	check_equal(_keys(joiner), _keys(host))
	check_equal(drawn(joiner).size(), drawn(host).size())
	check_equal(joiner.get_fingerprint(), host.get_fingerprint())

	var moved = host.get_state()
	moved.added[0].x_mm += 1
	var short = host.get_state()
	short.removed.pop_back()
	for damaged in [moved, short, {}, null, "text", host.get_state().merged({"format": 2}, true)]:
		check(joiner.set_state(damaged).error != "")
		check_equal(joiner.get_state(), host.get_state())
	check_equal(_keys(joiner), _keys(host))


func test_after_a_patch_a_stale_key_is_reported_and_not_applied():
	var host = add_scatter(write_world({}))
	var rock = _first(host, "rock")
	host.remove(rock.key)
	var patched = add_scatter(write("patched.json", {"scatter": {"pieces": {rock.piece: {"weight": 0}}}}))
	var untouched = _keys(patched)
	check_equal(patched.set_state(host.get_state()).stale_keys, PackedStringArray([rock.key]))
	check_equal(_keys(patched), untouched)
	check(patched.get_fingerprint() != host.get_fingerprint())


func test_collisions_give_placements_and_classes_have_their_own_layers():
	var scatter = add_scatter(bare_world([{"piece": "boulder_large", "at": [0, 0]}, {"piece": "pine", "at": [9, 0]}]))
	var trees = UnderfootClass.new()
	trees.name = "tree"
	trees.collision_layer = 4
	trees.collision_mask = 8
	trees.physics_material = PhysicsMaterial.new()
	scatter.settings = UnderfootSettings.new()
	scatter.settings.classes = [trees] as Array[UnderfootClass]
	await settle(scatter)
	var body = _hit(_first(scatter, "tree")).collider
	check_equal([body.collision_layer, body.collision_mask, body.physics_material_override], [4, 8, trees.physics_material])
	var ball = CharacterBody3D.new()
	add(CollisionShape3D.new(), ball).shape = SphereShape3D.new()
	ball.position = Vector3(20, 0.8, 0)
	check_equal(scatter.placement_from_hit(add(ball).move_and_collide(Vector3(-30, 0, 0))).piece, "boulder_large")
	for nothing in [{}, null, ray(Vector3(0, 9, 0), Vector3(0, 8, 0)), {"collider": ball, "shape": 0}]:
		check_equal(scatter.placement_from_hit(nothing), {})


func test_a_piece_that_comes_straight_back_is_solid():
	var scatter = add_scatter(write_world({}))
	await settle(scatter)
	var rock = _first(scatter, "rock")
	var earlier = scatter.get_state()
	scatter.remove(rock.key)
	scatter.set_state(earlier)
	await settle(scatter)
	check_equal(scatter.placement_from_hit(_hit(rock)), rock)


func test_waiting_for_solids_ends_while_paused_and_while_things_change():
	var scatter = add_scatter(bare_world([{"piece": "boulder_large", "at": [900, 0]}]))
	var disturb = func(): scatter.invalidate(Rect2(0, 0, 1, 1))
	get_tree().process_frame.connect(disturb)
	get_tree().paused = true
	await scatter.wait_for_solids(Vector3(900, 0, 0))
	get_tree().paused = false
	get_tree().process_frame.disconnect(disturb)
	await ticks(1)
	check(not ray(Vector3(900, 9, 0), Vector3(900, 0, 0)).is_empty())


func _solids(scatter):
	var solids = []
	for body in scatter.find_children("*", "StaticBody3D", true, false):
		for shape_owner in body.get_shape_owners():
			solids.append(str(body.transform * body.shape_owner_get_transform(shape_owner), body.shape_owner_get_shape(shape_owner, 0).points).hash())
	solids.sort()
	return solids


func test_a_server_with_no_models_has_the_same_solids_round_32_viewers():
	var world = write_world({})
	var players: Array[Node3D] = []
	for index in 32:
		players.append(add(Node3D.new()))
		players[-1].position = Vector3(index * 170, 0, 0).rotated(Vector3.UP, index)
	var client = add_scatter(world)
	client.viewers = players
	client.frame_budget_ms = 50
	await settle(client)
	var expected = _solids(client)
	client.free()
	for file in DirAccess.get_files_at(scratch("kit")):
		if ".glb" in file:
			DirAccess.remove_absolute(scratch("kit/" + file))
	var server = add_scatter(world)
	server.collision_only = true
	server.viewers = players
	server.frame_budget_ms = 50
	await settle(server)
	check(expected.size() > 3000)
	check_equal(_solids(server), expected)
	check_equal([drawn(server), server.get_problems()], [[], PackedStringArray()])

	var rock = server.placements_in(Rect2(90000, 0, 30, 30)).filter(func(each): return each["class"] == "rock")[0]
	await server.wait_for_solids(Vector3(90015, 0, 15))
	check_equal(server.placement_from_hit(_hit(rock)).get("key"), rock.key)
