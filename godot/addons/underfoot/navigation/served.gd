@tool
extends Node3D
## One profile's regions and links, on one map of Godot's NavigationServer3D.

# The server joins edges whose ends fall in the same cells. Our vertices are at least 2 mm apart.
const _MERGE_CELL_M: float = 0.00103

var map: RID

var _earlier_scale: float
var _gated: Dictionary[Node3D, PackedInt32Array] = {}


func _init(made: Dictionary, navigation_map: RID, layers: int) -> void:
	map = navigation_map
	for entry: Dictionary in made["regions"]:
		var region: NavigationRegion3D = NavigationRegion3D.new()
		var mesh: NavigationMesh = NavigationMesh.new()
		mesh.cell_size = NavigationServer3D.map_get_cell_size(map)
		mesh.cell_height = NavigationServer3D.map_get_cell_height(map)
		mesh.set_vertices(entry["vertices"])
		for polygon: PackedInt32Array in entry["polygons"]:
			mesh.add_polygon(polygon)
		region.navigation_mesh = mesh
		# These would join the two sides of a doorway that is too narrow.
		region.use_edge_connections = false
		_add(region, entry["gates"], layers)
	for entry: Dictionary in made["links"]:
		var link: NavigationLink3D = NavigationLink3D.new()
		link.start_position = entry["from"]
		link.end_position = entry["to"]
		link.bidirectional = entry["two_way"]
		link.travel_cost = 0.001 if entry["kind"] == "teleporter" else 1.0
		for key: String in ["kind", "name", "arc"]:
			link.set_meta(key, entry[key])
		_add(link, entry["gates"], layers)


func _enter_tree() -> void:
	_earlier_scale = NavigationServer3D.map_get_merge_rasterizer_cell_scale(map)
	var cell_m: float = maxf(NavigationServer3D.map_get_cell_size(map), NavigationServer3D.map_get_cell_height(map))
	NavigationServer3D.map_set_merge_rasterizer_cell_scale(map, _MERGE_CELL_M / cell_m)


func _exit_tree() -> void:
	# Regions are merged after this, so the fine cells stay while any of ours may be left.
	if NavigationServer3D.map_get_regions(map).is_empty():
		NavigationServer3D.map_set_merge_rasterizer_cell_scale(map, _earlier_scale)


## Turns off what the shut gates take away.
func follow_gates(is_shut: Array[bool]) -> void:
	for part: Node3D in _gated:
		part.set(&"enabled", not Array(_gated[part]).any(func(gate: int) -> bool: return is_shut[gate]))


func _add(part: Node3D, gates: PackedInt32Array, layers: int) -> void:
	part.set(&"navigation_layers", layers)
	part.call(&"set_navigation_map", map)
	if not gates.is_empty():
		_gated[part] = gates
	add_child(part)
