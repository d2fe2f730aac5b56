extends "case.gd"
## Makes islands of CSG nodes and of files.


func csg(kind, parent, properties = {}):
	var node = kind.new()
	for property in properties:
		node.set(property, properties[property])
	return add(node, parent)


## Not finalized. With `is_bare` it has no rounding, blur or noise.
func new_island(is_bare = false, parent = self):
	var island = UnderfootIsland.new()
	island.build_when_ready = false
	island.settings = UnderfootIslandSettings.new()
	if is_bare:
		for key in ["rounding_m", "blur_passes", "density_amplitude_m", "strata_amplitude_m"]:
			island.settings.set(key, 0)
		island.settings.offset_amplitude_m = Vector3.ZERO
	return add(island, parent)


func shared_whitebox(name):
	return in_project("../shared/whiteboxes/%s.whitebox.json" % name)


func preview(island):
	island.update_preview()
	while not island.is_settled():
		await get_tree().process_frame
	return island.get_mesh()


func volume_of(mesh):
	var faces = mesh.get_faces()
	var volume = 0.0
	for corner in range(0, faces.size(), 3):
		volume -= faces[corner].dot(faces[corner + 1].cross(faces[corner + 2])) / 6
	return volume
