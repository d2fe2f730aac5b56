extends Node3D
## Prints what must be the same in every export of make_level.gd's scene.


func _ready():
	var scatter = get_child(3)
	var map = get_child(4)
	while not scatter.is_settled():
		await scatter.settled
	var counts = scatter.surfaces.map(func(surface): return scatter.placements_in(Rect2(-50, -50, 100, 100), surface).size())
	var meshes = map.find_children("*", "MeshInstance3D", true, false).size()
	var problems = scatter.get_problems() + map.get_problems()
	print("level: ", [counts, scatter.get_fingerprint(), meshes, problems])
	get_tree().quit(0 if counts.min() > 0 and meshes > 1 and problems.is_empty() else 1)
