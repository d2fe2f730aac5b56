extends "course.gd"
## What the voxels' tests share.


func database():
	var kit = in_project("examples/world/kit")
	return write("materials.json", {"materials": [
		{"id": 1, "name": "stone", "color": "#808080"},
		{"id": 2, "name": "tree", "mesh": kit + "/pine.glb"},
		{"id": 3, "name": "grass", "mesh": kit + "/grass.glb", "collides": false},
		{"id": 4, "name": "water", "liquid": true},
	]})


func voxels_of(file):
	var voxels = UnderfootVoxels.new()
	voxels.voxel_file = file
	return voxels


func triangles_of(voxels):
	var count = 0
	for instance in voxels.find_children("*", "MeshInstance3D", true, false):
		if instance.mesh.surface_get_primitive_type(0) == Mesh.PRIMITIVE_TRIANGLES:
			count += instance.mesh.get_faces().size() / 3.0
	return roundi(count)
