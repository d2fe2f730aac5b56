extends "nav_case.gd"
## For tests that are run on an UnderfootNavigation and on an UnderfootWorld.

const FROM = Vector3(-5, 0, 0)
const TO = Vector3(5, 0, 0)


func _ready():
	serve_in_step()


func _box(parent, at, size, kind = StaticBody3D):
	return add_block(parent, 32 * (at - size / 2), 32 * (at + size / 2), kind)


func _floor():
	var level = add(Node3D.new())
	_box(level, Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	return level


func _world(agents = {"first": {}, "second": {}}):
	var world = UnderfootWorld.new()
	world.world_file = write_world({"scatter": {"classes": NO_CHANCES}, "agents": agents})
	world.viewers = [add(Node3D.new())] as Array[Node3D]
	await settle(add(world))
	return world


## Has [param furnish] fill a level of each kind, and gives [param test] the finder and what that returned.
func _on_both(furnish, test):
	var level = _floor()
	var profiles = [UnderfootAgentProfile.new(), UnderfootAgentProfile.new()]
	var made = furnish.call(level, profiles)
	var navigation = await add_navigation(level, profiles)
	await test.call(navigation, made)
	navigation.free()
	level.free()
	var world = await _world()
	made = furnish.call(world, world.get_agents())
	await ticks(2)
	await settle(world)
	await test.call(world, made)
