extends SceneTree
## Saves a binary scene with a map, and with pieces on a mesh, an island and a bare collider.

var _level = Node3D.new()


func _add(node, parent, at = Vector3.ZERO):
	parent.add_child(node, true)
	node.owner = _level
	node.position = at
	return node


func _initialize():
	root.add_child(_level)
	await process_frame
	var lawn = _add(MeshInstance3D.new(), _level, Vector3(0, -9, 0))
	lawn.mesh = PlaneMesh.new()
	lawn.mesh.size = Vector2(80, 80)
	var island = _add(UnderfootIsland.new(), _level, Vector3(0, 30, 0))
	island.settings = UnderfootIslandSettings.new()
	island.settings.voxel_m = 1
	_add(CSGBox3D.new(), island).size = Vector3(50, 4, 50)
	await island.finalize()
	await process_frame
	var ledge = _add(StaticBody3D.new(), _level, Vector3(0, 60, 0))
	_add(CollisionShape3D.new(), ledge).shape = BoxShape3D.new()
	ledge.get_child(0).shape.size = Vector3(70, 1, 70)
	var scatter = _add(UnderfootScatter.new(), _level)
	scatter.viewer = lawn
	scatter.settings = UnderfootSettings.new()
	scatter.settings.kit = "res://kit"
	scatter.surfaces = [lawn, island, ledge] as Array[Node3D]
	_add(UnderfootMap.new(), _level).map_file = "res://maps/hall.map"
	root.remove_child(_level)
	_level.set_script(load("res://describe.gd"))
	var scene = PackedScene.new()
	scene.pack(_level)
	_level.free()
	quit(ResourceSaver.save(scene, "res://level.scn"))
