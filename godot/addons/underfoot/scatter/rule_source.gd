@tool
extends RefCounted
## What an [UnderfootScatter] adds to its world file: its settings, its markers, its surfaces and its callables.

const Files := preload("../common/files.gd")
const GroundCallables := preload("ground_callables.gd")
const MarkerList := preload("../markers/marker_list.gd")
const Triangles := preload("../common/triangles.gd")
const WorldSaver := preload("world_saver.gd")

const GROUND: String = "ground"

## These three are as they were at the last request.
var callables: GroundCallables
## The game's own surfaces by id: the node in the scatter's `surfaces`, and the one whose space the pieces are in.
var surfaces: Dictionary[String, Array] = {}
## By id in lower case: how the settings draw a piece.
var looks: Dictionary[String, Dictionary] = {}

var _scatter: Node3D
var _markers: MarkerList
var _piece_ids: Array = []
var _pieces_left_out: PackedStringArray = []
## Why those and any markers were left out, and what is wrong with the surfaces.
var _left_out_for: PackedStringArray = []
var _warnings: PackedStringArray = []
var _is_trying_again: bool = false


func _init(scatter: Node3D) -> void:
	_scatter = scatter


## What a saved game calls the surface: its [code]underfoot_id[/code] metadata, or else its name.
static func id_of(node: Node) -> String:
	return str(node.get_meta(&"underfoot_id", node.name))


func has_settings() -> bool:
	return _scatter.settings != null


## Something has changed, so what was at fault gets another chance.
func note_change() -> void:
	_is_trying_again = false


## Returns "", or why there is nothing to load.
func add_to_request(request: Dictionary, files: Files) -> String:
	if request["path"] == "" and not has_settings():
		return "Set world_file to a world's JSON file, or make new settings."
	if request["path"] == "":
		request["path"] = WorldSaver.NO_FILE
		files.overlay[WorldSaver.NO_FILE] = "{}".to_utf8_buffer()
	if not _is_trying_again:
		_markers = _read_markers()
		_markers.clear_problems()
		_pieces_left_out = []
		_left_out_for = []
	_is_trying_again = false
	_add_settings(request)
	_add_surfaces(request)
	callables = GroundCallables.new(_scatter.height_source, _scatter.biome_source)
	request["heights"] = callables.answerer(callables.heights, &"ask_heights")
	request["biomes"] = callables.answerer(callables.biomes, &"ask_biomes")
	return ""


## If a load has failed for a marker or a piece of the settings, it leaves that out and returns true.
func leave_out_fault(result: Dictionary) -> bool:
	var error: String = result["error"]
	if error == "" or _markers == null:
		return false
	var blamed: PackedStringArray = _markers.blame(error, result["merged_text"], true)
	for id: String in _piece_ids:
		if ["scatter.pieces.%s:" % id, "scatter.pieces.%s." % id, "/%s.piece.json:" % id].any(error.contains):
			_pieces_left_out.append(id)
			blamed.append(error)
			break
	_left_out_for += blamed
	_is_trying_again = not blamed.is_empty()
	return _is_trying_again


## A load's messages, with those about markers shown on them, and with what this has left out.
func explain(messages: PackedStringArray, result: Dictionary) -> PackedStringArray:
	var all: PackedStringArray = _left_out_for + _warnings
	for message: String in messages:
		var blamed: PackedStringArray = _markers.blame(message, result["merged_text"], false) if _markers != null else PackedStringArray()
		all += blamed if not blamed.is_empty() else PackedStringArray([message])
	return all


## Returns "", or what went wrong.
func save(path: String) -> String:
	return WorldSaver.new(_scatter.world_file, _scatter.settings, path).save(_read_markers())


## See [method WorldSaver.save_copy]. It has the markers of the last load, so those at fault are left out here too.
func save_copy(path: String) -> String:
	return WorldSaver.new(_scatter.world_file, _scatter.settings, path).save_copy(_markers) if _markers != null else ""


func _add_settings(request: Dictionary) -> void:
	var overlay: Dictionary = _scatter.settings.to_json() if has_settings() else {}
	looks = {}
	request["manifests"] = {}
	for piece: UnderfootPiece in _scatter.settings.named_pieces() if has_settings() else []:
		var id: String = piece.get_id()
		var manifest: Dictionary = WorldSaver.manifest_of(piece) if piece.has_source() and id not in _pieces_left_out else {}
		if manifest.has("error"):
			_pieces_left_out.append(id)
			_left_out_for.append(manifest["error"])
		if id in _pieces_left_out:
			overlay["scatter"]["pieces"].erase(id)
			continue
		if not manifest.is_empty():
			request["manifests"][id] = JSON.stringify(manifest, "", false)
		looks[id.to_lower()] = piece.get_looks()
	_piece_ids = overlay.get("scatter", {}).get("pieces", {}).keys()
	_markers.add_to(overlay)
	request["strokes"] = _markers.unsaved_strokes()
	request["overlay"] = JSON.stringify(overlay, "", false) if not overlay.is_empty() else ""


# An island's pieces ride with its finished mesh, wherever its body goes. One that is not built yet has none.
func _add_surfaces(request: Dictionary) -> void:
	surfaces = {}
	_warnings = []
	request["meshes"] = {}
	for node: Node3D in _surface_nodes():
		var id: String = id_of(node)
		if surfaces.has(id) or id == GROUND:
			_warnings.append('surfaces: the name "%s" is taken; rename the node, or give it underfoot_id metadata' % id)
			continue
		var island: UnderfootIsland = node as UnderfootIsland
		surfaces[id] = [node, island.get_mesh_instance() if island != null and island.get_mesh_instance() != null else node]
		if island == null:
			request["meshes"][id] = Triangles.of_surface(node)
		else:
			request["meshes"][id] = Triangles.of_mesh(island.get_mesh()) if island.get_mesh() != null else PackedVector3Array()
		if island == null and request["meshes"][id].is_empty():
			_warnings.append('surfaces: "%s" has no mesh or collider; once it has, call refresh()' % id)


func _surface_nodes() -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for node: Variant in _scatter.surfaces:
		if is_instance_valid(node):
			nodes.append(node)
		if is_instance_valid(node) and node is UnderfootIsland and not node.surface_changed.is_connected(_scatter.refresh):
			node.surface_changed.connect(_scatter.refresh)
	return nodes


# Whether the world file has ground of its own decides which surface the markers are on.
func _read_markers() -> MarkerList:
	var nodes: Array[Node3D] = _surface_nodes()
	var is_on_nodes: bool = not nodes.is_empty() and _scatter.height_source.is_null() and not _has_ground()
	return MarkerList.new(_scatter, nodes, nodes[0] if is_on_nodes else _scatter, id_of)


func _has_ground() -> bool:
	return _scatter.world_file != "" and UnderfootNativeTools.new().has_ground(Files.find(_scatter.world_file), Files.new())
