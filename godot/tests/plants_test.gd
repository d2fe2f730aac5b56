extends "case.gd"

const REGION = Rect2(-30, -30, 60, 60)


func _summary(scatter):
	return scatter.placements_in(REGION).map(func(each): return [each.key, each.piece, each.at, each.get("cluster")])


func _fern_world():
	write("ferns.spawners", "entitySpawner {\nentityPattern = ^fern\nblock = 1\nclusterCount = 4,5\nclusterRadius = 3,4\nclusterMinDistance = 0.75\n}")
	return write_world({"biomes": [{"name": "wood", "spawners": "ferns.spawners"}]})


func test_a_spawner_in_the_inspector_grows_what_its_file_does():
	var from_file = add_scatter(_fern_world())
	var spawner = UnderfootSpawner.new()
	var biome = UnderfootBiome.new()
	biome.name = "wood"
	biome.spawners = [spawner] as Array[UnderfootSpawner]
	var scatter = add_scatter(write("bare.json", {}))
	scatter.settings = UnderfootSettings.new()
	scatter.settings.biomes = [biome] as Array[UnderfootBiome]
	check_equal(scatter.get_problems(), PackedStringArray(), "a blank spawner")
	spawner.entity_pattern = "^fern("
	check("biomes[0].spawners[0]: entityPattern" in scatter.get_problems()[0], scatter.get_problems()[0])
	spawner.entity_pattern = "^fern"
	spawner.block = 1
	for key in ["cluster_count", "cluster_radius_m", "cluster_min_distance_m", "density", "weights"]:
		spawner.set(key, spawner._keys()[key][1])
	check(_summary(scatter).filter(func(each): return each[3] != null).size() > 200)
	check_equal(_summary(scatter), _summary(from_file))
	for other in [scatter, from_file]:
		check_equal(other.save_world_file(scratch("saved/world.json")), "")
		check_equal(add_scatter(scratch("saved/world.json")).get_fingerprint(), from_file.get_fingerprint())
	biome.spawners = [] as Array[UnderfootSpawner]
	biome.spawners_file = scratch("ferns.spawners")
	check_equal(_summary(scatter), _summary(from_file))


func _ferns(scatter):
	return drawn(scatter).filter(func(each): return "fern" in each.node.multimesh.mesh.resource_name and each.transform.origin.length() < 25)


func test_plants_are_removed_planted_and_cleared_as_they_are_drawn():
	var scatter = add_scatter(_fern_world())
	await settle(scatter)
	var before = _ferns(scatter).size()
	var fern = scatter.placements_in(Rect2(-15, -15, 30, 30)).filter(func(each): return each.has("spawner"))[0]
	check(scatter.remove(fern.key))
	await settle(scatter)
	check_equal(_ferns(scatter).size(), before - 1)
	check(not scatter.plant("fern_low", fern.at).is_empty())
	await settle(scatter)
	check_equal(_ferns(scatter).size(), before)
	var rock = scatter.place("boulder_round", Vector2(40, 0), 0.0, 25.0)
	await settle(scatter)
	check(_ferns(scatter).all(func(each): return each.transform.origin.distance_to(Vector3(40, 0, 0)) > rock.radius_m))
	check(_ferns(scatter).size() < before)


func test_plants_grow_on_a_games_own_ground():
	var flat = add_scatter(_fern_world())
	var scatter = add_scatter(flat.world_file)
	scatter.height_source = func(points):
		var heights = PackedFloat32Array()
		heights.resize(points.size())
		return heights
	scatter.source_budget_ms = 100
	check_equal(_summary(scatter), _summary(flat))
	await settle(scatter)
	await settle(flat)
	check_equal(_ferns(scatter).size(), _ferns(flat).size())
