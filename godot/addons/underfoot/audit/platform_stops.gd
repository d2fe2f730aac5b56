@tool
extends RefCounted
## Finds where the bodies of a scene are carried to, by animations, by paths, and by their [code]stops[/code].

const Poses := preload("../common/poses.gd")

const _SAMPLES: int = 64
## Stops are this far apart, but for the ends of a move.
const _SPACING_M: float = 0.75
const _MOST_STOPS: int = 48

## For each node that is moved: its global transform at each sample.
var _places: Dictionary[Node, Array] = {}


## Takes note of what the node moves, if anything.
func note(node: Node) -> void:
	if node is AnimationPlayer:
		_note_animations(node)
	elif node is PathFollow3D and node.get_parent() is Path3D and (node.get_parent() as Path3D).curve != null:
		_note_path(node)
	elif node is Node3D and node.has_meta(&"stops") and node.get_meta(&"stops") is not String:
		_note_offsets(node, node.get_meta(&"stops"))


## The body's global transform at each of its stops. None if nothing is known to move it.
func stops_of(body: Node3D) -> Array[Transform3D]:
	var mover: Node = body
	while mover != null and not _places.has(mover):
		mover = mover.get_parent()
	var stops: Array[Transform3D] = []
	if mover == null:
		return stops
	var held: Transform3D = (mover as Node3D).global_transform.affine_inverse() * body.global_transform
	var places: Array = _places[mover].map(func(place: Transform3D) -> Transform3D: return place * held)
	var length_m: float = 0.0
	for index: int in range(1, places.size()):
		length_m += _apart_m(places[index - 1], places[index])
	var spacing_m: float = maxf(_SPACING_M, length_m / _MOST_STOPS)
	for index: int in places.size():
		var place: Transform3D = places[index]
		var before: Vector3 = place.origin - (places[maxi(index - 1, 0)] as Transform3D).origin
		var is_end: bool = before.dot((places[mini(index + 1, places.size() - 1)] as Transform3D).origin - place.origin) <= 0.0
		var least_m: float = 0.05 if is_end else spacing_m
		if stops.all(func(stop: Transform3D) -> bool: return _apart_m(stop, place) > least_m) and stops.size() < 2 * _MOST_STOPS:
			stops.append(place)
	return stops


func _apart_m(one: Transform3D, other: Transform3D) -> float:
	return maxf(one.origin.distance_to(other.origin), (one * Vector3.ONE).distance_to(other * Vector3.ONE))


func _note_offsets(node: Node3D, offsets: Variant) -> void:
	var corners: Array = [Vector3.ZERO] + (Array(offsets) if offsets is Array or offsets is PackedVector3Array else [offsets])
	corners = corners.filter(func(offset: Variant) -> bool: return offset is Vector3)
	for index: int in range(1, corners.size()):
		for sample: int in _SAMPLES + 1:
			var offset: Vector3 = (corners[index - 1] as Vector3).lerp(corners[index], float(sample) / _SAMPLES)
			_places.get_or_add(node, []).append(_space_over(node) * node.transform.translated(offset))


func _note_path(follower: PathFollow3D) -> void:
	var path: Path3D = follower.get_parent()
	var length_m: float = path.curve.get_baked_length()
	var places: Array[Transform3D] = []
	for sample: int in _SAMPLES + 1 if length_m > 0.0 else 0:
		places.append(path.global_transform * Transform3D(follower.basis, path.curve.sample_baked(length_m * sample / _SAMPLES)))
	if places.is_empty():
		return
	_places[follower] = places
	for remote: RemoteTransform3D in follower.find_children("*", "RemoteTransform3D", false, false):
		var moved: Node3D = remote.get_node_or_null(remote.remote_path) as Node3D
		if moved != null:
			_places[moved] = places.map(func(place: Transform3D) -> Transform3D: return Transform3D(moved.global_basis, place * remote.position))


# One that plays by itself is taken to be the only one. Copies of a node often keep animations that they never play.
func _note_animations(player: AnimationPlayer) -> void:
	for title: StringName in player.get_animation_list():
		if title == &"RESET" or player.has_animation(player.autoplay) and title != player.autoplay:
			continue
		var animation: Animation = player.get_animation(title)
		var tracks: Dictionary[Node3D, Array] = Poses.tracks_of(player, animation)
		for moved: Node3D in tracks:
			_places.get_or_add(moved, []).append_array(_samples_of(animation, tracks[moved], moved))


func _samples_of(animation: Animation, tracks: Array, moved: Node3D) -> Array[Transform3D]:
	var times: PackedFloat64Array = []
	for sample: int in _SAMPLES:
		times.append(animation.length * sample / _SAMPLES)
	for track: int in tracks:
		for key: int in mini(animation.track_get_key_count(track), _SAMPLES):
			times.append(animation.track_get_key_time(track, key))
	times.sort()
	var places: Array[Transform3D] = []
	for pose: Transform3D in Poses.sample(animation, tracks, moved, times):
		places.append(_space_over(moved) * pose)
	return places


func _space_over(node: Node3D) -> Transform3D:
	var parent: Node3D = node.get_parent_node_3d()
	return parent.global_transform if parent != null else Transform3D.IDENTITY
