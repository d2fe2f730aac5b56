extends "nav_case.gd"
## A map's entities, doors and faces as a game gets them.


func _brush(low, high, texture = "stone"):
	var text = "{\n"
	for axis in 3:
		for corner in [low, high]:
			var ways = [Basis.IDENTITY[(axis + 1) % 3], Basis.IDENTITY[(axis + 2) % 3]]
			if corner == high:
				ways.reverse()
			for point in [corner, corner + ways[0], corner + ways[1]]:
				text += "( %d %d %d ) " % [point.x, point.y, point.z]
			text += texture + " 0 0 30 -1 1\n"
	return text + "}\n"


func _entity(keys, brushes = ""):
	return "{\n%s%s}\n" % ["".join(keys.keys().map(func(key): return '"%s" "%s"\n' % [key, keys[key]])), brushes]


func _yard(entities):
	var map = add_map(write("yard.map", _entity({"classname": "worldspawn"}, _brush(Vector3(-256, -256, -16), Vector3(256, 256, 0))) + entities))
	check_equal(map.get_problems(), PackedStringArray())
	return map


func test_an_entity_faces_along_minus_z():
	var slant = sqrt(0.5)
	var facings = {
		["info_null", "spawnflags", "0"]: of_map(32, 0, 0),
		["info_null", "angle", "90"]: of_map(0, 32, 0),
		["info_null", "angle", "-1"]: Vector3.UP,
		["info_null", "angle", "-2"]: Vector3.DOWN,
		["info_null", "angles", "45 180 0"]: of_map(-32 * slant, 0, -32 * slant),
		["info_null", "mangle", "45 180 0"]: of_map(-32 * slant, 0, -32 * slant),
		["light", "mangle", "90 -45 0"]: of_map(0, 32 * slant, -32 * slant),
	}
	for keys in facings:
		var place = _yard(_entity({"classname": keys[0], "origin": "32 64 96", keys[1]: keys[2]})).get_entities()[-1].transform
		check_near(-place.basis.z, facings[keys], 0.0001, str(keys))
		check_near(place.origin, of_map(32, 64, 96), 0.0001)
		check_near(place.basis.determinant(), 1, 0.0001)
	var scaled = _yard(_entity({"classname": "info_null", "origin": "0 0 0", "scale": "2 3 4"})).get_entities()[-1]
	check_near(scaled.transform.basis.get_scale(), of_map(2, 3, 4) * 32, 0.0001)


func test_a_door_is_at_its_origin_brush_and_goes_with_a_moved_map():
	var leaf = _brush(Vector3(0, 0, 0), Vector3(16, 64, 96)) + _brush(Vector3(0, -8, 40), Vector3(16, 8, 56), "origin")
	var map = _yard(_entity({"classname": "func_door", "targetname": "gate"}, leaf))
	check_near(map.get_entities()[-1].transform.origin, of_map(8, 0, 48), 0.0001)
	var is_shut_at = func(x): return not ray(Vector3(x + 1, 1, -2), Vector3(x + 1, 1, 2)).is_empty()
	await ticks(2)
	check(is_shut_at.call(0))
	map.position.x = 40
	await ticks(2)
	check(is_shut_at.call(40) and not is_shut_at.call(0))
	map.get_bodies("gate")[0].position.y += 3
	await ticks(2)
	check(not is_shut_at.call(40))


func test_tangents_are_those_that_godot_makes_from_the_uvs():
	var mesh = _yard("").find_children("*", "MeshInstance3D", true, false)[0].mesh
	var tool = SurfaceTool.new()
	tool.create_from(mesh, 0)
	tool.deindex()
	var ours = tool.commit_to_arrays()[Mesh.ARRAY_TANGENT]
	tool.generate_tangents()
	var godots = tool.commit_to_arrays()[Mesh.ARRAY_TANGENT]
	check_equal(ours.size(), 36 * 4)
	for index in ours.size():
		check_near(ours[index], godots[index], 0.01)
