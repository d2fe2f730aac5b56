@tool
extends Node3D
## One profile's regions and links, on one map of Godot's NavigationServer3D.

const Gates := preload("gates.gd")

# The server joins edges whose ends fall in the same cells, and makes none smaller than this share of its map's.
const _MERGE_CELL_SCALE: float = 0.01

var map: RID

var _earlier_scale: float
## By the names of the gates that shut them.
var _regions: Dictionary[Array, NavigationRegion3D] = {}
var _links: Dictionary[Array, NavigationLink3D] = {}
var _gated: Dictionary[Node3D, Array] = {}


func _init(navigation_map: RID) -> void:
	map = navigation_map


func _enter_tree() -> void:
	_earlier_scale = NavigationServer3D.map_get_merge_rasterizer_cell_scale(map)
	NavigationServer3D.map_set_merge_rasterizer_cell_scale(map, _MERGE_CELL_SCALE)


func _exit_tree() -> void:
	# Regions are merged after this, so the fine cells stay while any of ours may be left.
	if NavigationServer3D.map_get_regions(map).is_empty():
		NavigationServer3D.map_set_merge_rasterizer_cell_scale(map, _earlier_scale)


## Gives each of the regions that the native library has [param made] its [code]mesh[/code]. That is slow, and is for a worker.
static func add_polygons(made: Dictionary) -> void:
	for entry: Dictionary in made.get("regions", []):
		var mesh: NavigationMesh = NavigationMesh.new()
		mesh.set_vertices(entry["vertices"])
		mesh.set(&"polygons", entry["polygons"])
		entry["mesh"] = mesh


## A region that is there already only gets a new mesh, so that the server answers from the old one until it is ready.
func serve(made: Dictionary, gate_names: Array, layers: int) -> void:
	var names_of: Callable = func(entry: Dictionary) -> Array: return Array(entry["gates"]).map(func(gate: int) -> String: return gate_names[gate])
	var earlier: Array = _gated.keys()
	_gated = {}
	for entry: Dictionary in made["regions"]:
		var gates: Array = names_of.call(entry)
		var mesh: NavigationMesh = entry["mesh"]
		mesh.cell_size = NavigationServer3D.map_get_cell_size(map)
		mesh.cell_height = NavigationServer3D.map_get_cell_height(map)
		var key: Array = [gates, 0]
		while _regions.has(key) and _gated.has(_regions[key]):
			key[1] += 1
		if not _regions.has(key):
			_regions[key] = NavigationRegion3D.new()
			# These would join the two sides of a doorway that is too narrow.
			_regions[key].use_edge_connections = false
		_regions[key].navigation_mesh = mesh
		_keep(_regions[key], gates, layers)
	for entry: Dictionary in made["links"]:
		var key: Array = [entry["from"], entry["to"], entry["two_way"], entry["kind"], entry["name"]]
		if not _links.has(key):
			_links[key] = _link_of(entry)
		_keep(_links[key], names_of.call(entry), layers)
	for parts: Dictionary in [_regions, _links]:
		for key: Array in parts.keys().filter(func(own: Array) -> bool: return not _gated.has(parts[own])):
			parts.erase(key)
	for part: Node3D in earlier.filter(func(own: Node3D) -> bool: return not _gated.has(own)):
		part.free()


## Turns off what the shut gates take away.
func follow_gates(gates: Gates) -> void:
	for part: Node3D in _gated:
		part.set(&"enabled", not _gated[part].any(gates.is_shut))


static func _link_of(entry: Dictionary) -> NavigationLink3D:
	var link: NavigationLink3D = NavigationLink3D.new()
	link.start_position = entry["from"]
	link.end_position = entry["to"]
	link.bidirectional = entry["two_way"]
	link.travel_cost = 0.001 if entry["kind"] == "teleporter" else 1.0
	for key: String in ["kind", "name", "arc"]:
		link.set_meta(key, entry[key])
	return link


func _keep(part: Node3D, gates: Array, layers: int) -> void:
	_gated[part] = gates
	part.set(&"navigation_layers", layers)
	if part.get_parent() == null:
		part.call(&"set_navigation_map", map)
		add_child(part)
