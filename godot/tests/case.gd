extends Node3D
## What every test script extends: checks, scratch files and waiting.

const EXAMPLE = "res://demo/world/world.json"
const NO_CHANCES = {"rock": {"chance": 0}, "tree": {"chance": 0}, "landform": {"chance": 0}, "clutter": {"chance": 0}}

var _checks = 0
var _failures = 0
var _is_skipped = false
var _scratch: DirAccess


func outcome():
	if _is_skipped:
		return "skipped"
	return "passed" if _checks > 0 and _failures == 0 else "failed"


func check(condition, what = ""):
	_checks += 1
	if not condition:
		_failures += 1
		if _failures <= 10:
			push_error("check failed: ", what)
	return condition


func check_equal(found, expected, what = ""):
	return check(found == expected, "%s: %s is not %s" % [what, str(found).left(300), str(expected).left(300)])


func check_near(found, expected, within, what = ""):
	var error = found.distance_to(expected) if found is Vector3 else absf(found - expected)
	return check(error <= within, "%s: %s is not within %s of %s" % [what, found, within, expected])


func in_project(path):
	return ProjectSettings.globalize_path("res://").path_join("..").path_join(path).simplify_path()


## Marks the test as skipped if other people's files are not beside the checkout.
func lacks_shared():
	_is_skipped = not DirAccess.dir_exists_absolute(in_project("../shared/models"))
	return _is_skipped


## Marks the test as skipped on Windows.
func lacks_a_shell():
	_is_skipped = OS.has_feature("windows")
	return _is_skipped


## A path in a folder that goes when the test ends.
func scratch(path):
	if _scratch == null:
		_scratch = DirAccess.create_temp("underfoot")
	var full = _scratch.get_current_dir().path_join(path)
	DirAccess.make_dir_recursive_absolute(full.get_base_dir())
	return full


func write(path, content):
	var file = FileAccess.open(scratch(path), FileAccess.WRITE)
	file.store_string(content if content is String else JSON.stringify(content))
	return scratch(path)


## Copies the example's kit to the scratch folder, and writes a world beside it.
func write_world(world):
	for file in DirAccess.get_files_at("res://demo/world/kit"):
		DirAccess.copy_absolute("res://demo/world/kit/" + file, scratch("kit/" + file))
	return write("world.json", world)


## Flat ground on which the dice place nothing.
func bare_world(placed = []):
	return write_world({"scatter": {"classes": NO_CHANCES, "placed": placed}})


func underfoot(arguments):
	var output = []
	var program = "build-windows/underfoot.exe" if OS.has_feature("windows") else "build/underfoot"
	check_equal(OS.execute(in_project(program), arguments, output), 0, "exit status")
	return output[0]


func add(node, parent = self):
	parent.add_child(node)
	return node


## A paused player, whose animation of one second sets a property, and whose RESET is where that begins.
func add_animation(parent, path, from, to):
	var library = AnimationLibrary.new()
	for title in ["RESET", "move"]:
		var animation = Animation.new()
		animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), path)
		animation.track_insert_key(0, 0.0, from)
		if title == "move":
			animation.track_insert_key(0, 1.0, to)
		library.add_animation(title, animation)
	var player = add(AnimationPlayer.new(), parent)
	player.add_animation_library("", library)
	player.assigned_animation = "move"
	return player


## With a viewer of its own at the origin.
func add_scatter(world_file):
	var scatter = UnderfootScatter.new()
	scatter.world_file = world_file
	scatter.viewer = add(Node3D.new())
	return add(scatter)


func add_terrain(world_file):
	var terrain = UnderfootTerrain.new()
	terrain.world_file = world_file
	return add(terrain)


func settle(scatter):
	if not scatter.is_settled():
		await scatter.settled
	await ticks(2)


func ticks(count):
	for tick in count:
		await get_tree().physics_frame


## Of real time, which is what files are watched by.
func seconds(count):
	var end = Time.get_ticks_msec() + 1000 * count
	while Time.get_ticks_msec() < end:
		await get_tree().process_frame
		OS.delay_usec(500)


func ray(from, to):
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func picture():
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


## Each drawn instance, as its `transform` in the scene and its `node`.
func drawn(scatter):
	var instances = []
	for node in scatter.find_children("*", "MultiMeshInstance3D", true, false):
		if not node.is_visible_in_tree():
			continue
		var b = node.multimesh.buffer
		for i in range(0, b.size(), 12):
			var columns = [0, 1, 2, 3].map(func(c): return Vector3(b[i + c], b[i + 4 + c], b[i + 8 + c]))
			var local = Transform3D(columns[0], columns[1], columns[2], columns[3])
			instances.append({"transform": node.global_transform * local, "node": node})
	return instances
