extends "nav_case.gd"
## Real capsules follow random paths, many at once and through each other. None is ever given a second path.

const DEMO = "examples/demo/world.json"

var _lifts = []
var dice = RandomNumberGenerator.new()
var tally = {"walks": 0, "arrived": 0, "fell": 0, "hopped": 0, "metres": 0.0, "faults": []}


func _init():
	dice.seed = 10


## Each trip is a profile and a path.
func walk_all(trips):
	var walkers = []
	for trip in trips:
		var body = add(CharacterBody3D.new())
		body.collision_layer = 0
		trip[0].set_up(body)
		# A capsule's foot is higher than a cylinder's on a slope.
		body.position = trip[1].points[0] + Vector3.UP * minf(trip[0].radius_m * 0.45, _room_over(trip))
		var follower = UnderfootFollower.new(body, trip[0])
		follower.speed_m_s = 5
		follower.follow(trip[1])
		var lowest = Array(trip[1].points).reduce(func(least, point): return minf(least, point.y), INF)
		walkers.append({"body": body, "follower": follower, "path": trip[1], "profile": trip[0], "lowest": lowest})
	while not walkers.is_empty():
		await get_tree().physics_frame
		walkers = walkers.filter(_goes_on)


func _room_over(trip):
	var head = trip[1].points[0] + Vector3.UP * (trip[0].height_m - 0.01)
	return maxf(ray(head, head + Vector3.UP).get("position", head + Vector3.UP).y - head.y - 0.02, 0.001)


func _goes_on(walker):
	for lift in _lifts:
		var is_up = walker.body.position.y > lift.top - 0.3 and walker.follower._link_kind != "lift"
		walker.body.set_collision_mask_value(lift.layer, is_up)
	walker.follower.move(1.0 / 60)
	var at = walker.body.position
	var has_fallen = at.y < walker.lowest - 2 and ray(at + Vector3.UP * 0.3, at + Vector3.DOWN * 500).is_empty()
	if not (has_fallen or walker.follower.is_finished() or walker.follower.is_stuck()):
		return true
	var has_arrived = walker.follower.is_finished() and at.distance_to(walker.path.points[-1]) < 2 * walker.profile.radius_m + walker.profile.step_m
	tally.walks += 1
	tally.arrived += int(has_arrived)
	tally.hopped += int(walker.follower.hops > 0)
	tally.fell += int(has_fallen)
	tally.metres += walker.path.length_m
	if not has_arrived:
		var next = mini(walker.follower._next, walker.path.points.size() - 1)
		var met = range(walker.body.get_slide_collision_count()).slice(0, 2).map(walker.body.get_slide_collision).map(func(hit): return [hit.get_collider(), hit.get_normal().snappedf(0.01)])
		tally.faults.append("%s from %s to %s is at %s, on %s from %s to %s, against %s" % [
			walker.profile.resource_name, walker.path.points[0], walker.path.points[-1], at.snappedf(0.01), walker.follower._link_kind, walker.path.points[next - 1].snappedf(0.01), walker.path.points[next].snappedf(0.01), met])
	walker.body.queue_free()
	return false


## Round the start, where most is built, and then round random places of the island.
func walk_the_demo(places, walks_at_each):
	var world = UnderfootWorld.new()
	world.world_file = in_project(DEMO)
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	world.reloads_on_save = false
	world.get_scatter().collision_only = true
	add(world)
	var door = world.get_part("cellar").get_bodies("store")[0]
	door.position.y = -2.3
	var centre = Vector3(86, 0, 88)
	for place in places:
		world.viewers[0].position = centre
		await ticks(2)
		await settle(world)
		var trips = []
		while trips.size() < walks_at_each:
			var agent = dice.randi() % world.get_agents().size()
			var ends = [0, 1].map(func(_end): return world.get_ground_point(_point_near(world, centre), agent))
			var path = world.find_path(ends[0], ends[1], agent)
			if path.found and path.length_m > 5 and Array(path.points).all(func(point): return (point - centre).slide(Vector3.UP).length() < 46):
				trips.append([world.get_agent(agent), path])
		await walk_all(trips)
		centre = Vector3.INF
		while not world.get_terrain().get_ground_at(Vector2(centre.x, centre.z)).height_m > 1:
			centre = Vector3(dice.randf_range(-200, 200), 0, dice.randf_range(-200, 200))
	world.free()


func _point_near(world, centre):
	var at = Vector2(centre.x, centre.z) + Vector2.from_angle(dice.randf() * TAU) * sqrt(dice.randf()) * 40
	return Vector3(at.x, world.get_terrain().get_ground_at(at).height_m + dice.randf_range(0.5, 6), at.y)


## The doors are out of the way, and each lift is ground at both its stops.
func walk_a_map(file, count, chosen = []):
	var map = add_map(file)
	for entity in map.get_entities():
		for body in map.get_bodies(entity.name) if entity.properties.classname.match("func_*") else []:
			if body is AnimatableBody3D and not entity.properties.classname.begins_with("func_plat"):
				body.collision_layer = 0
			elif body is AnimatableBody3D:
				_lay_decks(body, entity)
	var profile = quake_player()
	profile.drop_m = 4
	profile.ledge_m = 0.2
	var navigation = await add_navigation(map, [profile])
	var marks = map.get_entities().filter(func(entity): return entity.properties.has("origin") and entity.properties.classname != "light")
	var trips = chosen.map(func(ends): return [profile, navigation.find_path(ends[0], ends[1])])
	while trips.size() < count:
		var ends = [0, 1].map(func(_end): return navigation.get_nearest_point(marks[dice.randi() % marks.size()].transform.origin + Vector3(dice.randfn(0, 2), 0, dice.randfn(0, 2))))
		var path = navigation.find_path(ends[0], ends[1])
		if path.found and path.length_m > 5:
			trips.append([profile, path])
	for first in range(0, trips.size(), 200):
		await walk_all(trips.slice(first, first + 200))
	_lifts = []
	navigation.free()
	map.free()


# Many bodies use a lift at once, so each finds it at the stop where that body is. Those that ride it glide.
func _lay_decks(body, entity):
	var bounds = body.find_children("*", "MeshInstance3D", false, false)[0].get_aabb()
	var upper = add(StaticBody3D.new(), body.get_parent())
	_lifts.append({"top": bounds.end.y, "layer": _lifts.size() + 2})
	upper.collision_layer = 1 << _lifts.size()
	upper.create_shape_owner(upper)
	for index in body.shape_owner_get_shape_count(0):
		upper.shape_owner_add_shape(0, body.shape_owner_get_shape(0, index))
	upper.set_meta("nav_role", "ignore")
	body.position.y = -float(entity.properties.get("height", bounds.size.y * 32 - float(entity.properties.get("lip", 8)))) / 32


func report(what):
	print("%s: %d of %d arrived over %.1f km, %d needed a hop, and %d fell" % [what, tally.arrived, tally.walks, tally.metres / 1000, tally.hopped, tally.fell])
	for fault in tally.faults:
		print("  ", fault)
	check_equal(tally.fell, 0, what + " fell")
	check(tally.arrived >= 0.99 * tally.walks, what + " arrived")
	tally = {"walks": 0, "arrived": 0, "fell": 0, "hopped": 0, "metres": 0.0, "faults": []}
