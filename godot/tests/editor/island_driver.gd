@tool
extends "driver.gd"
## The visits that make an island.


func _button(name):
	return EditorInterface.get_base_control().find_child("UnderfootIslandTools", true, false).get_node(name)


func _wait_for(island):
	await _pause(0.2)
	while not island.is_settled():
		await get_tree().process_frame


func _add_shape(kind, parent, name, properties):
	var node = _add(kind.new(), parent, name)
	for property in properties:
		node.set(property, properties[property])
	return node


func _frame(node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await _zoom_out(10)


func _hull_count(body):
	return body.find_children("*", "CollisionShape3D", false, false).size()


## Only an island that counts as finalized has the warnings of its hulls.
func _check_scrubbing(island, level):
	var reset = Animation.new()
	reset.track_set_path(reset.add_track(Animation.TYPE_VALUE), "%s:position" % level.get_path_to(island.body))
	reset.track_insert_key(0, 0.0, island.body.position)
	var player = AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("RESET", reset)
	island.body.position.y += 20
	_check("raise max_count" not in "".join(island.get_problems()), "a body that is moved away needs finalizing again")
	level.add_child(player)
	_check("raise max_count" in "".join(island.get_problems()), "one that an animation has moved does not")
	island.body.position.y -= 20
	player.free()
	await _wait_for(island)


func _make_island(level):
	var island = _add(UnderfootIsland.new(), level, "Island")
	await _wait_for(island)
	_check("is empty" in "".join(island.get_problems()), "an empty whitebox: %s" % island.get_problems())
	_add_shape(CSGBox3D, island, "Plateau", {"size": Vector3(14, 3, 11), "position": Vector3(0, -1, 0)})
	var hill = _add_shape(CSGSphere3D, island, "Hill", {"radius": 3, "position": Vector3(-4, 1, 0)})
	_add_shape(CSGBox3D, hill, "Trim", {"size": Vector3(7, 4.5, 7), "operation": CSGShape3D.OPERATION_INTERSECTION})
	_add_shape(CSGCylinder3D, island, "Well", {"radius": 1.5, "height": 7, "position": Vector3(3, 0, 2), "operation": CSGShape3D.OPERATION_SUBTRACTION})
	_add_shape(CSGBox3D, island, "Buried", {"position": Vector3(4, -1, -3)})
	await _frame(hill)
	await _wait_for(island)
	_check(Array(island.get_problems()).map(func(each): return each.left(6)) == ["Buried"], "the linter: %s" % island.get_problems())

	var meshes = {}
	for step in 12:
		_change(hill, "position", Vector3(-4, 1 + 0.1 * step, -0.2 * step))
		await get_tree().process_frame
		meshes[island.get_mesh()] = true
	await _wait_for(island)
	_check(meshes.size() > 3, "the preview follows a drag: %d meshes" % meshes.size())
	_check(absf(island.get_mesh().get_aabb().end.y - 4.35) < 0.2, "the newest edit wins: %s" % island.get_mesh().get_aabb())
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(island.get_node("Well"))
	await _photograph("island_preview")
	_button("Linter").pressed.emit()
	await _wait_for(island)
	await _photograph("island_linter")
	_history().undo()

	_button("Finalize").pressed.emit()
	_button("Cancel").pressed.emit()
	await _wait_for(island)
	_check(island.body == null, "cancelling leaves no body")
	var second = _add(UnderfootIsland.new(), level, "Raft")
	second.settings = UnderfootIslandSettings.new()
	second.settings.hull_max_count = 1
	second.position = Vector3(0, 0, -12)
	second.body = _add(RigidBody3D.new(), level, "RaftBody")
	_add_shape(CSGBox3D, second, "Deck", {"size": Vector3(5, 2, 5)})
	_add_shape(CSGBox3D, second, "Mast", {"size": Vector3(1.5, 5, 1.5), "position": Vector3.UP * 2})
	_button("FinalizeAll").pressed.emit()
	await _wait_for(island)
	await _wait_for(second)
	_check(island.body is StaticBody3D and _hull_count(island.body) > 3 and second.body.mass > 5e4, "finalizing all")
	await _pause(0.5)
	_check("raise max_count" in "".join(second.get_problems()), "a miss is reported: %s" % second.get_problems())
	await _check_scrubbing(second, level)
	_history().undo()
	_history().undo()
	_check(island.body == null and _hull_count(second.body) == 0 and second.body.mass == 1, "undoing it")
	_history().redo()
	_history().redo()
	_check(island.body != null and _hull_count(second.body) > 0, "redoing it")
	var material = island.get_mesh_instance().material_override
	var finished = island.get_mesh()
	_change(hill, "radius", 2.5)
	_button("Finalize").pressed.emit()
	await _wait_for(island)
	_check(island.get_mesh() != finished and island.get_mesh_instance().material_override == material, "finalizing again keeps the material")
	_history().undo()
	_history().undo()
	_check(island.get_mesh() == finished, "and can be undone")
	for quality in ["HIGH", "LOW"]:
		_change(material, "quality", UnderfootIslandMaterial.Quality[quality])
		await _photograph("island_" + quality.to_lower())
	EditorInterface.save_scene()
	_check(island.get_mesh().resource_path.begins_with("res://islands/") and "ArrayMesh\" id=" not in FileAccess.get_file_as_string("res://level.tscn"), "its mesh has a file")
	var is_known = func(): return EditorInterface.get_resource_filesystem().get_file_type(island.get_mesh().resource_path) == "ArrayMesh"
	# The editor takes a scan's result some frames after it has ended.
	var idle_frames = 0
	while not is_known.call() and idle_frames < 60:
		await get_tree().process_frame
		idle_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else idle_frames + 1
	_check(is_known.call(), "which the editor knows of")
	FileAccess.open("user://hulls.txt", FileAccess.WRITE).store_string(str(_hull_count(island.body)))
	_check(await island.save("res://exported.glb") == "", "exporting")


func _reopen_island(level):
	var island = level.get_node("Island")
	await _wait_for(island)
	var hulls = FileAccess.get_file_as_string("user://hulls.txt").to_int()
	_check(_hull_count(island.body) == hulls and island.get_mesh_instance().material_override.quality == UnderfootIslandMaterial.Quality.LOW, "the same after reopening")
	_check(island.get_children(true)[-1].mesh == null, "and nothing was built")
	await _pause(2)
	var drawn = Engine.get_frames_drawn()
	await _pause(2)
	_check(Engine.get_frames_drawn() - drawn < 3, "an idle editor stays idle: %d frames" % (Engine.get_frames_drawn() - drawn))
	var imported = load("res://exported.glb").instantiate()
	var shapes = imported.find_children("*", "CollisionShape3D").filter(func(node): return node.shape is ConvexPolygonShape3D)
	_check(shapes.size() == hulls and shapes[0].get_parent() is StaticBody3D, "the editor imports %d hulls" % shapes.size())
	imported.free()
