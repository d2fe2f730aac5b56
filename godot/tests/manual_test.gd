extends "case.gd"
## Runs each GDScript example of the manual, as it stands on its page.

const MATERIALS = {"materials": [{"id": 1, "name": "stone"}]}


# A block that declares no function becomes the body of `run`. Its res:// is the scratch folder.
func _example(page, index, members = "", base = "Node3D"):
	var code = FileAccess.get_file_as_string(in_project("docs/" + page)).split("```gdscript\n")[index + 1].get_slice("```", 0)
	if "func " not in code:
		code = "func run() -> void:\n" + code.indent("\t")
	var script = GDScript.new()
	var head = "" if code.begins_with("extends") else "extends %s\n%s\n" % [base, members]
	script.source_code = head + code.replace("res://", scratch("").trim_suffix("/") + "/")
	check_equal(script.reload(), OK, page)
	return script.new()


func _named(node, node_name, parent = self):
	node.name = node_name
	return add(node, parent)


func _box(size, at, parent = self):
	var body = StaticBody3D.new()
	body.position = at
	add(CollisionShape3D.new(), body).shape = BoxShape3D.new()
	body.get_child(0).shape.size = size
	return add(body, parent)


func test_heights_from_a_terrain_addon():
	var game = _example("in-your-game.md", 0, "var scatter: UnderfootScatter\nvar my_terrain: Object")
	game.scatter = add_scatter(write_world({}))
	game.my_terrain = self
	add(game)
	check_equal(game.scatter.height_at(Vector2(3, 0)), 7.0)
	set_meta("height", 9.0)
	game._on_terrain_changed(Rect2(-9, -9, 18, 18))
	check_equal(game.scatter.height_at(Vector2(3, 0)), 9.0)


func get_height(_point):
	return get_meta("height", 7.0)


func test_felling_a_tree_and_lighting_a_fire():
	var game = add(_example("in-your-game.md", 1, "var scatter: UnderfootScatter\nvar query: PhysicsRayQueryParameters3D\nvar aim: Vector3"))
	write("kit/campfire.piece.json", {"class": "clutter"})
	game.scatter = add_scatter(bare_world([{"piece": "pine"}]))
	game.query = PhysicsRayQueryParameters3D.create(Vector3(5, 1, 0), Vector3(-5, 1, 0))
	await settle(game.scatter)
	game.run()
	check_equal(game.scatter.placements_in(Rect2(-9, -9, 18, 18)).map(func(each): return each.piece), ["campfire"])


func test_waiting_before_a_spawn():
	var game = add(_example("in-your-game.md", 2, "var scatter: UnderfootScatter\nvar player: Node3D\nvar spawn_point: Vector3"))
	game.scatter = add_scatter(bare_world([{"piece": "pine", "at": [900, 0]}]))
	game.player = Node3D.new()
	game.spawn_point = Vector3(900, 0, 2)
	await game.run()
	check(game.player.is_inside_tree() and not ray(Vector3(905, 1, 0), Vector3(895, 1, 0)).is_empty(), "the tree is solid")


func test_an_island_at_run_time():
	await add(_example("islands.md", 0)).run()
	await ticks(2)
	check_near(ray(Vector3.UP * 9, Vector3.DOWN * 9).position.y, 1.5, 0.3)


func test_navigation_for_an_ogre():
	var level = _example("navigation.md", 0)
	_box(Vector3(20, 1, 20), Vector3.DOWN * 0.5, level)
	var door = _box(Vector3(1, 6, 20), Vector3.UP * 3, level)
	door.name = "CellarDoor"
	door.add_to_group("nav_door")
	var navigation = _named(UnderfootNavigation.new(), "UnderfootNavigation", level)
	navigation.profiles.assign([UnderfootAgentProfile.new(), UnderfootAgentProfile.new()])
	var agent = _named(NavigationAgent3D.new(), "NavigationAgent3D", _named(Node3D.new(), "Ogre", level))
	_named(Node3D.new(), "Player", level).position.x = -5
	_named(Node3D.new(), "Chest", level).position.x = 5
	add(level)
	await navigation.built
	check_equal(agent.get_navigation_map(), navigation.get_navigation_map(1))
	check(navigation.is_reachable(Vector3(-5, 0, 0), Vector3(-5, 0, 5)) and not navigation.is_reachable(Vector3(-5, 0, 0), Vector3(5, 0, 0)), "the door is shut")


func test_a_controller_that_takes_steps_and_is_rolled_back():
	_box(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
	_box(Vector3(20, 0.8, 8), Vector3(0, 0, -5))
	var player = _example("steps.md", 0)
	_named(UnderfootStepCamera.new(), "Camera", player)
	UnderfootAgentProfile.new().set_up(add(player))
	Input.action_press("ui_up")
	await ticks(60)
	Input.action_release("ui_up")
	check_near(player.position.y, 0.4, 0.02)

	var rolled = _example("steps.md", 1, "var saved_global_transform: Transform3D\nvar saved_velocity: Vector3\nvar saved_is_on_floor: bool = true", "CharacterBody3D")
	UnderfootAgentProfile.new().set_up(add(rolled))
	rolled.saved_global_transform = Transform3D(Basis.IDENTITY, Vector3(5, 0, 5))
	rolled.run()
	check(rolled.is_on_floor() and rolled.position.is_equal_approx(Vector3(5, 0, 5)), "it is back")


func test_standing_a_player_on_terrain():
	write("island.json", {"seed": 3, "ground": {"kind": "generated", "water": true}})
	var game = add(_example("terrain.md", 0, "var player: Node3D"))
	game.player = add(Node3D.new())
	game.run()
	await ticks(2)
	check_near(ray(game.player.position, game.player.position + Vector3.DOWN * 9).position.y, game.player.position.y - 1, 0.01)


func test_digging_voxels():
	write("materials.json", MATERIALS)
	var game = add(_example("voxels.md", 0))
	game.run()
	var voxels = game.get_child(0)
	check_equal([voxels.get_voxel(Vector3i(2, 0, 2)), voxels.get_voxel(Vector3i(3, 0, 2))], [UnderfootVoxels.AIR, voxels.make_voxel("stone")])
	check_equal(DirAccess.remove_absolute("user://dug.voxels"), OK)


func test_a_monster_that_comes_to_the_player():
	var world = UnderfootWorld.new()
	world.world_file = write_world({"agents": {"ogre": {"radius_m": 1, "height_m": 3}}, "scatter": {"classes": NO_CHANCES}})
	var player = _named(Node3D.new(), "Player")
	player.position.x = 6
	world.viewers.assign([player])
	_named(world, "World")
	var ogre = add(_example("worlds.md", 0, "", "CharacterBody3D"))
	await world.settled
	while ogre.position.x < 0.1:
		await ticks(1)
	await ticks(120)
	check_near(ogre.position, player.position, 1.0)


func test_questions_about_paths():
	var world = UnderfootWorld.new()
	world.world_file = bare_world()
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	await settle(_named(world, "World"))
	var asker = add(_example("paths.md", 0))
	check_equal(asker.way_to(Vector3(5, 9, 0)), PackedVector3Array([Vector3.ZERO, Vector3(5, 0, 0)]))
	check(asker.place_to_wander().length() <= 10)


func test_a_loading_screen():
	var game = _example("worlds.md", 1, "var world: UnderfootWorld\nvar player: Node3D\nvar label: Label\nvar spawn_point: Vector3")
	game.world = UnderfootWorld.new()
	game.world.world_file = write_world({"ground": {"kind": "generated", "size_m": 200}})
	game.label = add(Label.new())
	game.player = Node3D.new()
	game.spawn_point = Vector3(100, 0, 100)
	add(game.world)
	add(game)
	var texts = []
	while not game.player.is_inside_tree():
		await ticks(1)
		texts.append(game.label.text)
	check(texts.any(func(text): return text.ends_with("%")), texts)
	check(not ray(Vector3(100, 99, 100), Vector3(100, -99, 100)).is_empty(), "the ground is solid")


func test_a_crater_and_a_late_joiner():
	var game = add(_example("layers.md", 0, "var world: UnderfootWorld"))
	var worlds = [UnderfootWorld.new(), UnderfootWorld.new()]
	for world in worlds:
		world.world_file = write_world({})
		add(world).position.x = 100
	game.world = worlds[0]
	game._on_shell_landed(Vector3(105, 0, 0))
	game.world = worlds[1]
	game._take_state(worlds[0].get_state())
	check_equal(worlds[1].get_terrain().get_ground_at(Vector2(5, 0)).height_m, -2.0)


func test_a_horde_and_a_body_that_chase_the_player():
	var game = _example("crowds.md", 0)
	_box(Vector3(30, 1, 30), Vector3.DOWN * 0.5, game)
	var crowd = _named(UnderfootCrowd.new(), "Crowd", game)
	crowd.navigation = add(UnderfootNavigation.new(), game)
	var player = _named(Node3D.new(), "Player", game)
	var body = _example("crowds.md", 1)
	body.position.x = 8
	UnderfootAgentProfile.new().set_up(body)
	add(body, game)
	_named(UnderfootAgent.new(), "UnderfootAgent", body)
	add(game)
	var id = game.spawn(Vector3(-8, 0, 0))
	await crowd.navigation.built
	await ticks(240)
	check_near(crowd.get_agent_position(id).distance_to(player.position), 1.1, 0.2)
	check_near(body.position, player.position, 0.6)


func test_footsteps():
	var game = _example("looks.md", 0, "var world: UnderfootWorld\nvar player: Node3D\nvar heard: String")
	game.get_script().source_code += "\n\theard = underfoot"
	check_equal(game.get_script().reload(true), OK)
	game.world = UnderfootWorld.new()
	game.world.world_file = write_world({"biomes": [{"name": "all", "material": "mud"}]})
	game.player = add(game.world, add(game))
	game.run()
	check_equal(game.heard, "mud")


func _flat_world(parent, agents = {}):
	var world = UnderfootWorld.new()
	world.world_file = write_world({"agents": agents, "scatter": {"classes": NO_CHANCES}})
	return _named(world, "UnderfootWorld", parent)


func test_the_tutorials_goblins_catch_the_player():
	var goblin = Node3D.new()
	var agent = _named(UnderfootAgent.new(), "UnderfootAgent", goblin)
	agent.owner = goblin
	agent.agent = "goblin"
	agent.stop_m = 1.2
	var scene = PackedScene.new()
	scene.pack(goblin)
	ResourceSaver.save(scene, scratch("goblin.tscn"))
	goblin.free()
	var level = _example("tutorials/enemies.md", 0)
	var world = _flat_world(level, {"player": {}, "goblin": {"radius_m": 0.3, "height_m": 1.2}})
	world.viewers.assign([_named(Node3D.new(), "Player", level)])
	add(UnderfootCrowd.new(), level).navigation = world
	await settle(add(level).world)
	await ticks(900)
	var goblins = level.get_children().slice(3)
	check(goblins.size() == 20 and goblins.all(func(one): return one.position.length() < 4), goblins.map(func(one): return one.position))


func test_the_tutorials_player_is_put_at_the_maps_start():
	var level = _example("tutorials/trenchbroom.md", 0)
	_named(UnderfootMap.new(), "UnderfootMap", level).map_file = in_project("examples/keep/keep.map")
	var player = _named(Node3D.new(), "Player", level)
	add(level)
	await ticks(2)
	check(player.position.length() > 1 and ray(player.position, player.position + Vector3.DOWN).has("position"), player.position)


func _peer_of_the_tutorial(title, is_server):
	var level = _example("tutorials/server.md", 0)
	level.name = title
	level.is_server = is_server
	_flat_world(level)
	_named(Node3D.new(), "Player", level)
	get_tree().set_multiplayer(MultiplayerAPI.create_default_interface(), str(get_path()).path_join(title))
	return add(level)


func test_the_tutorials_server_gives_a_late_joiner_the_craters():
	# The Godot that is cross-built for Windows has no networking.
	_is_skipped = not ClassDB.class_exists("ENetMultiplayerPeer")
	if _is_skipped:
		return
	var server = _peer_of_the_tutorial("Server", true)
	var first = _peer_of_the_tutorial("First", false)
	var depth_in = func(level): return level.world.get_terrain().get_ground_at(Vector2(0, -8)).height_m
	await _until(func(): return server.avatars.size() == 1)
	var key = InputEventKey.new()
	key.physical_keycode = KEY_F
	key.pressed = true
	first._unhandled_key_input(key)
	await _until(func(): return depth_in.call(first) < 0)
	var second = _peer_of_the_tutorial("Second", false)
	await _until(func(): return depth_in.call(second) < 0 and first.avatars.size() == 1)
	check_equal([server, first, second].map(depth_in), [-1.5, -1.5, -1.5])
	check_equal(server.world.viewers.size(), 2)
	second.multiplayer.multiplayer_peer.close()
	await _until(func(): return server.world.viewers.size() == 1 and first.avatars.is_empty())
	for level in [second, first, server]:
		level.peer.close()
		get_tree().set_multiplayer(null, level.get_path())


func _until(holds):
	while not holds.call():
		await ticks(1)


func test_the_examples_in_the_classes_help():
	var level = add(Node3D.new())
	_box(Vector3(30, 1, 30), Vector3.DOWN * 0.5, level)
	_box(Vector3(2, 0.6, 2), Vector3(0, 0, -10), level)
	var navigation = add(UnderfootNavigation.new(), level)
	await navigation.built
	var audit = add(_example("reference/classes/UnderfootAudit.md", 0, "var level: Node"))
	audit.level = level
	await audit.run()

	var game = add(_example("reference/classes/UnderfootCrowd.md", 0, "var crowd: UnderfootCrowd\nvar player: Node3D\nvar spawn_point := Vector3(9, 0, 0)"))
	game.crowd = add(UnderfootCrowd.new())
	game.crowd.navigation = navigation
	game.player = level
	game.run()
	var walker = _example("reference/classes/UnderfootFollower.md", 0, "var follower: UnderfootFollower\nvar world: Node", "CharacterBody3D")
	walker.world = navigation
	walker.follower = UnderfootFollower.new(walker, UnderfootAgentProfile.new())
	UnderfootAgentProfile.new().set_up(add(walker))
	walker.go_to(Vector3(-5, 0, 0))
	var faller = _example("reference/classes/StepRule.md", 0, "", "CharacterBody3D")
	faller.position = Vector3(0, 2, 10)
	UnderfootAgentProfile.new().set_up(add(faller))
	var climber = _example("reference/classes/UnderfootStepCamera.md", 0, "var camera: UnderfootStepCamera", "CharacterBody3D")
	climber.position.z = -7
	UnderfootAgentProfile.new().set_up(add(climber))
	climber.camera = add(UnderfootStepCamera.new(), climber)
	var most_lag_m = 0
	for tick in 200:
		await ticks(1)
		climber.velocity = Vector3(0, -1, -1)
		climber.run()
		most_lag_m = maxf(most_lag_m, climber.camera.get_lag())
	check_near(game.crowd.get_agent_position(game.crowd.get_agent_ids()[0]), Vector3.ZERO, 0.3)
	check_near(walker.position, Vector3(-5, 0, 0), 0.3)
	check(faller.is_on_floor() and most_lag_m > 0.1, most_lag_m)
