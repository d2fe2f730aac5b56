@tool
extends RefCounted
## Selects the piece under a click. One that the rule grew is replaced by a marker in its very place, which can then be
## moved, tilted, lifted or deleted. If nothing is done to it, the rule gets it back.

const Bench := preload("bench.gd")
const Marking := preload("../../markers/marking.gd")
const PieceModels := preload("../../scatter/piece_models.gd")

const _REACH_M: float = 2000.0

var _bench: Bench
## The marker that stands in for a piece, that piece's key, and the version of the scene's history then.
var _stand_in: UnderfootPlacement
var _holder: Node3D
var _key: String = ""
var _version: int = 0


func _init(bench: Bench) -> void:
	_bench = bench


## Returns whether the ray met a piece of the bench's scatter.
func pick(from: Vector3, way: Vector3) -> bool:
	var ground: Dictionary = _bench.cast(from, way, false)
	var nearest_m: float = from.distance_to(ground["at"]) + 0.1 if not ground.is_empty() else _REACH_M
	var found: Dictionary = {}
	for surface: Bench.Surface in _bench.scatter.get_view().surfaces.values():
		if not surface.entry.is_empty() or not surface.is_in_scene():
			continue
		var into: Transform3D = surface.space().affine_inverse()
		for placement: Dictionary in _bench.native().placements_along(surface.id, into * from, (into.basis * way).normalized(), nearest_m).get("result", []):
			var distance_m: float = _distance_to(placement, surface.space() * placement["transform"], from, way)
			if distance_m < nearest_m:
				nearest_m = distance_m
				found = placement
	if found.is_empty():
		return false
	var marker: Node3D = _marker_of(found)
	if marker == null:
		marker = _take_over(found)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(marker)
	return true


## Call it when the selection has changed.
func follow_selection() -> void:
	if not is_instance_valid(_stand_in) or _stand_in in EditorInterface.get_selection().get_selected_nodes():
		return
	if _stand_in.is_inside_tree() and _history().get_version() == _version and not _history().has_redo():
		_give_back()
	_stand_in = null


func _distance_to(placement: Dictionary, place: Transform3D, from: Vector3, way: Vector3) -> float:
	var model: PieceModels.Model = _bench.scatter.get_view().models.models.get(placement["piece"])
	var into: Transform3D = place.affine_inverse()
	if model == null or model.lods.is_empty() or model.lods[0].mesh.get_aabb().intersects_ray(into * from, into.basis * way) == null:
		return INF
	var hit: Dictionary = model.lods[0].mesh.generate_triangle_mesh().intersect_ray(into * from, (into.basis * way).normalized())
	return from.distance_to(place * hit["position"]) if not hit.is_empty() else INF


# The marker of this scene that has stood it, or null.
func _marker_of(placement: Dictionary) -> Node3D:
	var at: Vector3 = _bench.scatter.get_surface_transform(placement["surface"]) * placement["at"]
	var markers: Array = _bench.holder.get_tree().get_nodes_in_group(Marking.GROUP) if "@" in placement["key"] else []
	for marker: Node3D in markers:
		if marker is UnderfootPlacement and marker.piece.nocasecmp_to(placement["piece"]) == 0 and Marking.scatter_of(marker) == _bench.scatter:
			if Vector2(marker.global_position.x - at.x, marker.global_position.z - at.z).length() < 0.01:
				return marker
	return null


func _take_over(placement: Dictionary) -> UnderfootPlacement:
	var surface: Bench.Surface = _bench.scatter.get_view().find(placement["surface"])
	_stand_in = _bench.marker_for(placement["piece"], surface, placement["at"], deg_to_rad(placement["yaw_deg"]), placement["scale"])
	_stand_in.pose = placement["pose"]
	_holder = _bench.holder
	_key = placement["key"]
	var removed: PackedStringArray = _holder.get(&"removed_pieces")
	_bench.begin_adding("Select " + _stand_in.piece, _stand_in, _bench.parent_on(surface))
	_bench.undo.add_do_property(_holder, &"removed_pieces", removed + PackedStringArray([_key]))
	_bench.undo.add_undo_property(_holder, &"removed_pieces", removed)
	_bench.undo.commit_action()
	_version = _history().get_version()
	return _stand_in


func _give_back() -> void:
	var removed: PackedStringArray = _holder.get(&"removed_pieces")
	var left: PackedStringArray = removed.duplicate()
	left.erase(_key)
	_bench.undo.create_action("Deselect " + _stand_in.piece, UndoRedo.MERGE_DISABLE, _holder)
	_bench.undo.add_do_method(_stand_in.get_parent(), &"remove_child", _stand_in)
	_bench.undo.add_do_property(_holder, &"removed_pieces", left)
	_bench.undo.add_undo_method(_stand_in.get_parent(), &"add_child", _stand_in, true)
	_bench.undo.add_undo_property(_stand_in, &"owner", _stand_in.owner)
	_bench.undo.add_undo_property(_holder, &"removed_pieces", removed)
	_bench.undo.add_undo_reference(_stand_in)
	_bench.undo.commit_action()


func _history() -> UndoRedo:
	return _bench.undo.get_history_undo_redo(_bench.undo.get_object_history_id(_stand_in))
