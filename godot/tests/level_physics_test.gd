extends "nav_case.gd"
## Navigation and the audit against what physics itself has. A corridor runs along x, and something may stand across it.

const FROM = Vector3(-4, 0, 0)
const TO = Vector3(4, 0, 0)
const WALL = Vector3(1, 4, 4)

var _rids = []


func _exit_tree():
	for rid in _rids:
		PhysicsServer3D.free_rid(rid)


func _box(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return shape


func _solid(parent, at, size, body = StaticBody3D.new()):
	add(CollisionShape3D.new(), body).shape = _box(size)
	body.position = at
	return add(body, parent)


func _with(node, properties):
	for key in properties:
		node.set(key, properties[key])
	return node


func _level(has_floor = true):
	var level = add(Node3D.new())
	if has_floor:
		_solid(level, Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	for pair in [["player_start", FROM], ["goal", TO]]:
		add(_with(Marker3D.new(), {"position": pair[1]}), level).add_to_group(pair[0])
	return level


func _server_body(holder, kind, data, place = Transform3D.IDENTITY, is_disabled = false):
	var shape = PhysicsServer3D.call(kind + "_shape_create")
	PhysicsServer3D.shape_set_data(shape, data)
	var body = PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	PhysicsServer3D.body_add_shape(body, shape, place, is_disabled)
	if holder != null:
		PhysicsServer3D.body_attach_object_instance_id(body, holder.get_instance_id())
	_rids.append_array([body, shape])


func _grid(level, has_shapes):
	var grid = _with(GridMap.new(), {"mesh_library": MeshLibrary.new(), "cell_size": Vector3(1, 4, 2), "cell_center_x": false})
	grid.mesh_library.create_item(7)
	grid.mesh_library.set_item_mesh(7, BoxMesh.new())
	if has_shapes:
		grid.mesh_library.set_item_shapes(7, [_box(Vector3(2, 4, 1)), Transform3D.IDENTITY])
	for z in [-1, 0]:
		grid.set_cell_item(Vector3i(0, 0, z), 7, grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2)))
	return add(grid, level)


func _check_way(level, is_open, what):
	var navigation = UnderfootNavigation.new()
	navigation.source = level
	check_equal(await add(navigation).built, "", what)
	check_equal(navigation.is_reachable(level.to_global(FROM), level.to_global(TO)), is_open, what + " for navigation")
	navigation.queue_free()
	var report = await UnderfootAudit.new().run(level)
	check_equal([report.error, report.findings.any(func(each): return each.kind == "unreachable")], ["", not is_open], what + " for the audit")


func test_what_stops_a_ray_stops_a_path_and_nothing_else_does():
	var middle = Vector3(0, 2, 0)
	var off = {"process_mode": Node.PROCESS_MODE_DISABLED}
	var walls = {
		"cells": [true, func(level): _grid(level, true)],
		"cells with no shapes": [false, func(level): _grid(level, false)],
		"cells on no layer": [false, func(level): _grid(level, true).collision_layer = 0],
		"a frozen body": [true, func(level): _solid(level, middle, WALL, _with(RigidBody3D.new(), {"freeze": true}))],
		"a disabled body": [false, func(level): _solid(level, middle, WALL, _with(StaticBody3D.new(), off))],
		"a body under a disabled node": [false, func(level): _solid(add(_with(Node3D.new(), off), level), middle, WALL)],
		"a disabled body that stays active": [true, func(level): _solid(level, middle, WALL, _with(StaticBody3D.new(), off.merged({"disable_mode": CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE})))],
		"a rigid body that is made static": [true, func(level): _solid(level, middle, WALL, _with(RigidBody3D.new(), off.merged({"disable_mode": CollisionObject3D.DISABLE_MODE_MAKE_STATIC})))],
		"a disabled shape": [false, func(level): _solid(level, middle, WALL).get_child(0).disabled = true],
		"a hidden body": [true, func(level): _solid(level, middle, WALL).hide()],
		"a body in another world": [false, func(level): _solid(add(_with(SubViewport.new(), {"own_world_3d": true}), level), middle, WALL)],
		"CSG": [true, func(level): add(_with(CSGBox3D.new(), {"size": WALL, "position": middle, "use_collision": true}), level)],
		"CSG with no collision": [false, func(level): add(_with(CSGBox3D.new(), {"size": WALL, "position": middle}), level)],
		"a box on the server": [true, func(level): _server_body(level, "box", WALL / 2, Transform3D(Basis.IDENTITY, middle))],
		"a cylinder of nobody's": [true, func(_level): _server_body(null, "cylinder", {"radius": 2.5, "height": 8.0})],
		"a disabled box on the server": [false, func(level): _server_body(level, "box", WALL / 2, Transform3D(Basis.IDENTITY, middle), true)],
	}
	for what in walls:
		var level = _level()
		walls[what][1].call(level)
		await ticks(2)
		check_equal(not ray(FROM + Vector3(0, 1, 0.5), TO + Vector3(0, 1, 0.5)).is_empty(), walls[what][0], what + " for physics")
		await _check_way(level, not walls[what][0], what)
		level.free()
		_exit_tree()
		_rids.clear()


func test_a_loose_body_is_no_part_of_the_level():
	var level = _level()
	_solid(level, Vector3(0, 2, 0), WALL, _with(RigidBody3D.new(), {"gravity_scale": 0, "linear_velocity": Vector3.UP * 0.2, "linear_damp_mode": RigidBody3D.DAMP_MODE_REPLACE, "can_sleep": false}))
	await _check_way(level, true, "a loose wall that is not at rest")


func test_ground_on_the_server_is_found_among_thousands_of_bodies():
	var level = _level(false)
	for index in 2500:
		_solid(level, Vector3(20 + index % 50 * 3, 0, floorf(index / 50.0) * 3), Vector3.ONE)
	var heights = PackedFloat32Array()
	for sample in 17 * 17:
		heights.append(0.3 * absf(sample % 17 - 8) - 1.2)
	_server_body(add(Node3D.new(), level), "heightmap", {"width": 17, "depth": 17, "heights": heights, "min_height": -1.2, "max_height": 1.2})
	await _check_way(level, true, "a valley")
	var navigation = await add_navigation(level)
	check_near(navigation.get_nearest_point(Vector3(2, -0.6, 3)), ray(Vector3(2, 5, 3), Vector3(2, -5, 3)).position, 0.01)


func test_each_instance_of_a_multimesh_is_a_prop():
	for role in ["obstacle", "ignore"]:
		var level = _level()
		var crates = add(_with(MultiMeshInstance3D.new(), {"multimesh": MultiMesh.new(), "position": Vector3.UP}), level)
		crates.set_meta("nav_role", role)
		_with(crates.multimesh, {"transform_format": MultiMesh.TRANSFORM_3D, "mesh": _with(BoxMesh.new(), {"size": Vector3(1, 2, 2)}), "instance_count": 2})
		crates.multimesh.buffer = PackedFloat32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1])
		var navigation = await add_navigation(level)
		check_equal(navigation.is_reachable(FROM, TO), role == "ignore", role)
		navigation.free()
		level.free()


func test_csg_is_read_as_it_is_now():
	var level = _level()
	var wall = add(_with(CSGBox3D.new(), {"size": WALL, "position": Vector3(0, 2, 0), "use_collision": true}), level)
	var navigation = await add_navigation(level)
	var changes = [[true, func(): wall.size.z = 1], [false, func(): wall.size.z = 4],
			[true, func(): add(_with(CSGBox3D.new(), {"size": Vector3(2, 5, 2), "operation": CSGShape3D.OPERATION_SUBTRACTION}), wall)]]
	for change in changes:
		change[1].call()
		navigation.build()
		await navigation.built
		check_equal(navigation.is_reachable(FROM, TO), change[0])


func test_a_level_with_nothing_solid_is_an_error():
	var level = _level(false)
	add(MeshInstance3D.new(), level).mesh = PlaneMesh.new()
	check("collision" in await add(UnderfootNavigation.new(), level).built)
	check("collision" in (await UnderfootAudit.new().run(level)).error)


func test_a_scaled_level_is_measured_in_metres():
	for factor in [0.5, 1.0, 3.0]:
		var level = _level()
		var world = add(_with(UnderfootWorld.new(), {"world_file": write_world({"scatter": {"classes": NO_CHANCES}}), "viewers": [level] as Array[Node3D]}), level)
		var navigation = add(UnderfootNavigation.new(), level)
		for side in [-1, 1]:
			_solid(world, Vector3(0, 4, side * 100.6), Vector3(1, 8, 200))
		level.scale = Vector3.ONE * factor
		await settle(world)
		navigation.build()
		await navigation.built
		await ticks(1)
		var ends = [level.to_global(FROM), level.to_global(TO)]
		check_equal(navigation.find_path(ends[0], ends[1]).length_m < 50, factor > 0.5, "navigation at %s" % factor)
		check_equal(world.find_path(ends[0], ends[1], 0, 10).found, factor > 0.5, "the world at %s" % factor)
		if factor > 0.5:
			check_near(world.find_path(ends[0], ends[1]).length_m, 8 * factor, 0.001)
		level.free()


func test_no_step_bars_a_path_wherever_it_bars_a_body():
	for marked in ["nothing", "body", "parent", "shape", "own group", "layer"]:
		var level = _level()
		var bed = _solid(add(Node3D.new(), level), Vector3(0, 0.15, 0), Vector3(3, 0.3, 4))
		var profile = _with(UnderfootAgentProfile.new(), {"no_step_groups": [&"beds"] as Array[StringName], "no_step_layers": 4})
		{"body": bed, "parent": bed.get_parent(), "shape": bed.get_child(0)}.get(marked, level.get_child(1)).add_to_group("no_step")
		if marked == "own group":
			bed.add_to_group("beds")
		bed.collision_layer = 5 if marked == "layer" else 1
		var body = add(_with(CharacterBody3D.new(), {"position": Vector3(-2.5, 0, 0)}), level)
		profile.set_up(body)
		for tick in 40:
			await ticks(1)
			body.velocity = Vector3(3, -1, 0)
			profile.slide(body)
		check_equal(body.position.y > 0.25, marked == "nothing", marked + " for a body")
		var navigation = await add_navigation(level, [profile])
		check_equal(navigation.is_reachable(FROM, TO), marked == "nothing", marked + " for navigation")
		var audit = _with(UnderfootAudit.new(), {"profiles": [profile] as Array[UnderfootAgentProfile]})
		check_equal((await audit.run(level)).ok, marked == "nothing", marked + " for the audit")
		navigation.free()
		level.free()


func test_a_stepping_body_pushes_a_light_crate_and_climbs_a_heavy_one():
	for mass in [1, 500]:
		var level = _level()
		var crate = _solid(level, Vector3(0, 0.2, 0), Vector3(1.5, 0.4, 1.5), _with(RigidBody3D.new(), {"mass": mass}))
		var body = add(_with(CharacterBody3D.new(), {"position": Vector3(-2, 0, 0)}), level)
		UnderfootAgentProfile.new().set_up(body)
		var highest = 0.0
		for tick in 50:
			await ticks(1)
			body.velocity = Vector3(3, -1, 0)
			StepRule.slide(body, 0.5)
			highest = maxf(highest, body.position.y)
			for index in body.get_slide_collision_count():
				if body.get_slide_collision(index).get_collider() == crate:
					crate.apply_central_impulse(Vector3.RIGHT * 0.5)
		check_equal([crate.position.x > 0.3, highest > 0.3], [mass == 1, mass == 500], "%s kg" % mass)
		level.free()


func test_no_way_leads_through_an_area_or_over_a_floor_that_kills():
	for width in [4, 1]:
		for is_area in [true, false]:
			var level = _level()
			var hazards = add(Node3D.new(), level)
			hazards.add_to_group("kill")
			if is_area:
				_solid(hazards, Vector3(0, 2, 0), Vector3(1, 4, width), Area3D.new())
			else:
				add(_with(CSGBox3D.new(), {"size": Vector3(6, 0.1, width), "use_collision": true}), hazards)
			var report = await UnderfootAudit.new().run(level)
			check_equal(report.findings.map(func(each): return each.kind), ["unreachable"] if width == 4 else [], str(is_area))
			level.free()


func test_a_map_that_stands_after_a_failed_reload_is_still_ground():
	var map = add_map(write("floor.map", FileAccess.get_file_as_string(in_project("tests/fuzz/corpus/map/floor"))))
	write("floor.map", "{")
	map.reload()
	var reader = load("res://addons/underfoot/level/level_reader.gd").new(map, Transform3D.IDENTITY, 1, [] as Array[UnderfootAgentProfile])
	reader.read(map)
	check(reader.errors.size() == 1 and not reader.found.solids.is_empty())
