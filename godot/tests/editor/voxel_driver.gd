@tool
extends "driver.gd"
## The visits that fit a material's collision with the tester.

const DATABASE = "res://demo/voxels/materials.json"


func _lines_of(tester):
	return tester.find_children("*", "MeshInstance3D", true, false).filter(
		func(each): return each.mesh.surface_get_primitive_type(0) == Mesh.PRIMITIVE_LINES)


func _fit_voxel(level):
	var tester = _add(UnderfootVoxelTester.new(), level, "Tester")
	_change(tester, "materials_file", DATABASE)
	_change(tester, "material", "boulder")
	_check(tester.shape == "half" and tester._get_configuration_warnings().is_empty(), "it shows the database's shape")
	_change(tester, "shape", "slant")
	_change(tester, "collision_rotation", 2)
	_check(_lines_of(tester).size() == 1, "the collision is drawn")
	tester.copy_button.call()
	_check(DisplayServer.clipboard_get() == tester.json and "slant" in tester.json, "the keys are copied")
	tester.write_button.call()
	_check("// These are drawn" in FileAccess.get_file_as_string(DATABASE), "the database keeps its comments")
	var ruin = _add(UnderfootVoxels.new(), level, "Ruin")
	ruin.position = Vector3(0, -1, -10)
	_change(ruin, "voxel_file", "res://demo/voxels/ruin.json")
	_check(ruin.describe(ruin.get_voxel(Vector3i(3, 1, -1))).shape == "slant", "volumes read what was written")
	ruin.set_voxel(Vector3i(3, 9, -1), ruin.make_voxel("boulder"), 5)
	EditorInterface.edit_node(tester)
	await _photograph("voxel_tester")
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string("res://level.tscn").count("[node ") == 3, "nothing that was built is in the scene")


func _reopen_voxel(level):
	var tester = level.get_node("Tester")
	_check(tester.collision_rotation == 2 and _lines_of(tester).size() == 1, "the tester is as it was left")
	_check(level.get_node("Ruin").get_child_count() == 4, "the ruin is drawn")
	_check(level.get_node("Ruin").get_data(Vector3i(3, 9, -1)) == 5, "with its edit")
