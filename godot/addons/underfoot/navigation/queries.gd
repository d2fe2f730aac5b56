@tool
extends RefCounted
## What an [UnderfootWorld] and an [UnderfootNavigation] share in answering questions.


static func no_path(reason: String) -> Dictionary:
	return {"found": false, "partial": false, "points": PackedVector3Array(), "length_m": 0.0, "links": [], "reason": reason}


## For any thread. [param builds] says whether to build the tiles that it lacks, and [param arguments] are the two ends,
## the detour, the instance id of the node that was asked, and the agent's index.
## [param carriers] is what [method carried_by] gives for each platform, by its instance id, and
## [param carrier] the same for a path that is not all on one.
static func find(builds: bool, paths: UnderfootNativePaths, arguments: Array, carriers: Dictionary[int, Dictionary], carrier: Dictionary) -> Dictionary:
	var path: Dictionary = paths.find_path(arguments[0], arguments[1], arguments[2], builds)
	if path.has("error"):
		return no_path(path["error"])
	path.merge(carriers.get(path.get("platform", 0), carrier))
	path.erase("platform")
	path["ground"] = arguments.slice(3)
	return path


## The keys that tell an [UnderfootFollower] how the ground of a path has moved since it was found.
static func carried_by(node: Node3D) -> Dictionary:
	return {"space": node, "space_transform": node.global_transform}


static func random_point(paths: UnderfootNativePaths, centre: Vector3, radius_m: float, random_seed: int) -> Vector3:
	return paths.random_point(centre, radius_m, random_seed if random_seed >= 0 else randi())


static func distance_field(paths: UnderfootNativePaths, targets: PackedVector3Array, within_m: float) -> UnderfootDistanceField:
	var field: UnderfootNativeField = UnderfootNativeField.new()
	paths.take_field(targets, within_m, field)
	return UnderfootDistanceField.new(field)
