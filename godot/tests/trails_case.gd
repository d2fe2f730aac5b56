extends "case.gd"
## Real capsules walk trails between random ends on the Mont Blanc heightmap, shrunk to 2 km with its true slopes.

const SIDE_M = 2000.0
const SPEED_M_S = 7.0
## Each trail has a copy of the ground to itself, on its own collision layer, so that no other cuts it.
const AT_ONCE = 10


func walk_trails(count):
	if lacks_shared():
		return
	var random = RandomNumberGenerator.new()
	random.seed = 20
	var file = write_world({"ground": {"kind": "heightmap", "file": in_project("../shared/heightmaps/alps-montblanc.png"), "size_m": SIDE_M, "height_m": [0, 145]}})
	var tally = {"arrived": 0, "metres": 0.0}
	for first in range(0, count, AT_ONCE):
		var walkers = []
		for index in mini(AT_ONCE, count - first):
			var ends = [0, 1].map(func(_end): return Vector2(random.randf_range(0.02, 0.98), random.randf_range(0.02, 0.98)) * SIDE_M)
			walkers.append(await _walker_on(file, ends, index))
		while not walkers.is_empty():
			await get_tree().physics_frame
			walkers = walkers.filter(_goes_on.bind(tally))
	print("%d of %d trails walked, %.0f km in all" % [tally.arrived, count, tally.metres / 1000])
	check_equal(tally.arrived, count)


func _walker_on(file, ends, index):
	var world = UnderfootWorld.new()
	world.world_file = file
	world.navigation_within_m = 0
	world.reloads_on_save = false
	world.get_terrain().exact_within_m = 0
	world.get_terrain().error_per_m = 1
	world.get_terrain().collision_layer = 1 << index
	world.get_scatter().enabled = false
	world.viewers = [add(Node3D.new(), world)] as Array[Node3D]
	check_equal(add(world).add_layer({"kind": "trail", "name": "way", "from": ends[0], "to": ends[1]}), "")
	await settle(world)
	var body = add(CharacterBody3D.new(), world)
	body.collision_layer = 0
	body.collision_mask = 1 << index
	var shape = add(CollisionShape3D.new(), body)
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1
	var line = world.get_layer_line("way")
	body.global_position = line[0] + Vector3.UP * 0.1
	return {"world": world, "body": body, "line": line, "next": 1, "ticks": 0}


# A bare move_and_slide(), with no step rule and no jump.
func _goes_on(walker, tally):
	var body = walker.body
	var way = (walker.line[walker.next] - body.global_position).slide(Vector3.UP)
	body.velocity = way.normalized() * SPEED_M_S + Vector3.UP * (0.0 if body.is_on_floor() else body.velocity.y - 0.2)
	body.move_and_slide()
	walker.ticks += 1
	var is_there = way.length() < 0.3 and absf(walker.line[walker.next].y - body.global_position.y) < 0.5
	if is_there:
		tally.metres += walker.line[walker.next].distance_to(walker.line[walker.next - 1])
		walker.next += 1
		walker.ticks = 0
	var has_arrived = walker.next == walker.line.size()
	if not has_arrived and walker.ticks < 120:
		return true
	check(has_arrived, "stuck at %s" % body.global_position)
	tally.arrived += int(has_arrived)
	walker.world.queue_free()
	return false
