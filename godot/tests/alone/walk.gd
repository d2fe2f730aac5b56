extends SceneTree
## Walks a body with a camera onto a block. It fails if the native library is loaded.


func _initialize():
	for box in [AABB(Vector3(-5, -1, -5), Vector3(10, 1, 10)), AABB(Vector3(1, 0, -5), Vector3(4, 0.4, 10))]:
		var block = CSGBox3D.new()
		block.size = box.size
		block.position = box.get_center()
		block.use_collision = true
		root.add_child(block)
	var body = CharacterBody3D.new()
	var camera = UnderfootStepCamera.new()
	var profile = UnderfootAgentProfile.new()
	profile.set_up(body)
	body.add_child(camera)
	root.add_child(body)
	var most_lag = 0.0
	for tick in 60:
		await physics_frame
		body.velocity = Vector3(2, -0.1, 0)
		camera.hold_back(profile.slide(body))
		most_lag = maxf(most_lag, camera.get_lag())
	print("at ", body.position, ", held back ", most_lag)
	var has_climbed = absf(body.position.y - 0.4) < 0.01 and absf(most_lag - 0.4) < 0.02
	quit(0 if has_climbed and GDExtensionManager.get_loaded_extensions().is_empty() else 1)
