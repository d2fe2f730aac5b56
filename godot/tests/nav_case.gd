extends "case.gd"
## What the navigation tests share. Sizes are in a map's units, 32 to the metre, with Y up.


func quake_player():
	var profile = UnderfootAgentProfile.new()
	profile.radius_m = 0.5
	profile.height_m = 1.75
	profile.step_m = 18.0 / 32
	return profile


func add_block(parent, from, to, kind = StaticBody3D):
	var body = kind.new()
	body.position = (from + to) / 64.0
	if body is CSGBox3D:
		body.size = (to - from) / 32.0
		body.use_collision = true
	else:
		var collision = add(CollisionShape3D.new(), body)
		collision.shape = BoxShape3D.new()
		collision.shape.size = (to - from) / 32.0
	return add(body, parent)


func add_navigation(source, profiles = [quake_player()]):
	var navigation = UnderfootNavigation.new()
	navigation.source = source
	navigation.profiles.assign(profiles)
	add(navigation)
	check_equal(await navigation.built, "")
	await served()
	return navigation


func add_map(path):
	var map = UnderfootMap.new()
	map.map_file = path
	return add(map)


## Makes the server take in changes at once, so that [method served] knows how long to wait.
func serve_in_step():
	ProjectSettings.set_setting("navigation/world/map_use_async_iterations", false)
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)
	NavigationServer3D.map_set_use_async_iterations(get_world_3d().navigation_map, false)


func served():
	await ticks(4)


func server_joins(navigation, from, to, profile = 0):
	if NavigationServer3D.map_get_iteration_id(navigation.get_navigation_map(profile)) == 0:
		return false
	var query = NavigationPathQueryParameters3D.new()
	query.map = navigation.get_navigation_map(profile)
	query.start_position = from
	query.target_position = to
	query.path_search_max_polygons = 0
	var result = NavigationPathQueryResult3D.new()
	NavigationServer3D.query_path(query, result)
	return not result.path.is_empty() and result.path[-1].distance_to(to) < 0.01


## Asks both the node and Godot's server.
func check_joined(navigation, from, to, expected, what, profile = 0):
	check_equal(navigation.find_path(from, to, profile).found, expected, what)
	check_equal(navigation.is_reachable(from, to, profile), expected, what)
	check_equal(server_joins(navigation, from, to, profile), expected, what + " on the server")


## From a map's own axes and units.
func of_map(x, y, z):
	return Vector3(y, z, x) / 32.0
