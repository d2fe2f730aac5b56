@tool
extends RefCounted
## Reads where animations put nodes, and plays none.

const _MOVES: Array[StringName] = [&"position", &"rotation", &"rotation_degrees", &"quaternion", &"basis", &"transform"]


## For each node that the player's animation moves, the numbers of the tracks that do so.
static func tracks_of(player: AnimationPlayer, animation: Animation) -> Dictionary[Node3D, Array]:
	var root: Node = player.get_node_or_null(player.root_node)
	var tracks: Dictionary[Node3D, Array] = {}
	for track: int in animation.get_track_count() if root != null else 0:
		var moved: Node3D = root.get_node_or_null(NodePath(animation.track_get_path(track).get_concatenated_names())) as Node3D
		if moved != null and _property_of(animation, track) != ^"":
			tracks.get_or_add(moved, []).append(track)
	return tracks


## The node's own transform at each of those times.
static func sample(animation: Animation, tracks: Array, moved: Node3D, times: PackedFloat64Array) -> Array[Transform3D]:
	var readers: Dictionary[int, Callable] = {
		Animation.TYPE_POSITION_3D: animation.position_track_interpolate, Animation.TYPE_ROTATION_3D: animation.rotation_track_interpolate,
		Animation.TYPE_VALUE: animation.value_track_interpolate, Animation.TYPE_BEZIER: animation.bezier_track_interpolate,
	}
	var stand_in: Node3D = Node3D.new()
	stand_in.transform = moved.transform
	# A track may set one angle alone, and a basis does not say which three it was made from.
	stand_in.rotation_order = moved.rotation_order
	stand_in.rotation = moved.rotation
	var poses: Array[Transform3D] = []
	for time: float in times:
		for track: int in tracks:
			stand_in.set_indexed(_property_of(animation, track), readers[animation.track_get_type(track)].call(track, time))
		poses.append(stand_in.transform)
	stand_in.free()
	return poses


## The transform of [param node] in the space of [param body] once each RESET animation has set its positions and rotations.
static func at_rest_in(body: Node3D, node: Node3D) -> Transform3D:
	var scene: Node = body
	while scene.get_parent() is not Viewport:
		scene = scene.get_parent()
	var resets: Dictionary[Node3D, Transform3D] = {}
	for player: AnimationPlayer in scene.find_children("*", "AnimationPlayer", true, false):
		if player.reset_on_save and player.has_animation(&"RESET"):
			var reset: Animation = player.get_animation(&"RESET")
			var tracks: Dictionary[Node3D, Array] = tracks_of(player, reset)
			for moved: Node3D in tracks:
				resets[moved] = sample(reset, tracks[moved], moved, [0.0])[0]
	return _global_with(resets, body).affine_inverse() * _global_with(resets, node)


static func _global_with(poses: Dictionary[Node3D, Transform3D], node: Node3D) -> Transform3D:
	var parent: Node3D = node.get_parent_node_3d()
	var own: Transform3D = poses.get(node, node.transform)
	return own if parent == null else _global_with(poses, parent) * own


# Empty for a track that moves no node.
static func _property_of(animation: Animation, track: int) -> NodePath:
	var path: NodePath = animation.track_get_path(track)
	if not animation.track_is_enabled(track) or animation.track_get_key_count(track) == 0:
		return ^""
	match animation.track_get_type(track):
		Animation.TYPE_POSITION_3D when path.get_subname_count() == 0:
			return ^"position"
		Animation.TYPE_ROTATION_3D when path.get_subname_count() == 0:
			return ^"quaternion"
		Animation.TYPE_VALUE, Animation.TYPE_BEZIER when path.get_subname_count() > 0 and path.get_subname(0) in _MOVES:
			return NodePath(path.get_concatenated_subnames())
	return ^""
