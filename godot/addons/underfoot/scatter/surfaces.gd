@tool
extends RefCounted
## A loaded world on its surfaces: the native library's scatters, and a stream for each.

## By a stream.
signal problem_found(message: String)

const GroundCallables := preload("ground_callables.gd")
const PieceModels := preload("piece_models.gd")
const Stream := preload("stream.gd")
const Triangles := preload("../common/triangles.gd")
const WorldText := preload("world_text.gd")

const GROUND: String = "ground"

var native: UnderfootNativeScatter = UnderfootNativeScatter.new()
var callables: GroundCallables = GroundCallables.new()
var models: PieceModels
var pieces: Array = []
## The main surface is the first.
var all: Array[Surface] = []
## Those of [method open].
var warnings: PackedStringArray = []

var _error: String = ""


class Surface:
	extends RefCounted
	var index: int
	var id: String
	## Its pieces are in this node's space, less the node's scale unless it is the ground.
	var node: Node3D
	## The node in the scatter's surfaces, if that is another.
	var named_by: Node3D
	var bounds: Rect2
	var stream: Stream

	func space() -> Transform3D:
		return node.global_transform * (Transform3D.IDENTITY if id == GROUND else Triangles.unscaling(node))


## What a saved game calls the surface: its [code]underfoot_id[/code] metadata, or else its name.
static func id_of(node: Node) -> String:
	return str(node.get_meta(&"underfoot_id", node.name))


## Returns "", or why it cannot. The ground belongs to [param holder].
func open(text: WorldText, holder: Node3D, nodes: Array[Node3D]) -> String:
	var loaded: Dictionary = {"error": text.error} if text.error != "" else native.load(text.path, text.files)
	if not _is_good(loaded):
		return _error
	pieces = loaded["pieces"]
	for piece: Dictionary in pieces:
		piece["looks"] = text.looks.get((piece["id"] as String).to_lower(), {})
	models = PieceModels.new(native, pieces)
	for biome: String in loaded["biomes"]:
		callables.biome_indices[biome.to_lower()] = callables.biome_indices.size()

	# Endless flat ground is only the default, and gives way to the game's own surfaces.
	if nodes.is_empty() or not callables.heights.is_null() or text.has_ground:
		if not _add(GROUND, holder, null):
			return _error
		all[0].bounds = loaded["bounds"]
	for node: Node3D in nodes:
		if find(id_of(node)) != null or id_of(node) == GROUND:
			warnings.append('surfaces: the name "%s" is taken; rename the node, or give it underfoot_id metadata' % id_of(node))
		elif not _add_node(node):
			return _error
	for island: Dictionary in loaded["islands"]:
		if find(island["name"]) == null and not _add_island(island, holder):
			return _error
	for id: String in text.named_surfaces:
		var is_island: bool = loaded["islands"].any(func(island: Dictionary) -> bool: return id.nocasecmp_to(island["name"]) == 0)
		if id != "" and find(id) == null and not is_island:
			warnings.append('%s: nothing is placed on the unknown surface "%s"; add it to the surfaces' % [text.path, id])
	return ""


## By id or by node, or the main one for null. Null if there is none.
func find(which: Variant) -> Surface:
	for surface: Surface in all:
		if which == null or is_same(which, surface.node) or is_same(which, surface.named_by) or (which is String or which is StringName) and which == surface.id:
			return surface
	return null


## Gives each surface a new stream, and returns them. Any earlier ones must have been halted.
func start(draws: bool, solids_within_m: float, classes: Dictionary[String, UnderfootClass]) -> Array:
	var streams: Array = []
	var live_within_m: PackedFloat32Array = []
	for piece: Dictionary in pieces:
		var is_live: bool = piece["looks"].has("scene") and not Engine.is_editor_hint()
		live_within_m.append(piece["looks"].get("scene_within_m", 20.0) if is_live else 0.0)
	for surface: Surface in all:
		if not is_instance_valid(surface.node):
			continue
		native.start_stream(surface.index, draws, solids_within_m, live_within_m)
		surface.stream = Stream.new(native, surface.index, models)
		streams.append(surface.stream)
		surface.stream.problem_found.connect(problem_found.emit)
		surface.stream.bodies.classes = classes
		if surface.id == GROUND:
			surface.node.add_child(surface.stream)
			continue
		var carrier: Node = surface.node
		while carrier != null and carrier is not PhysicsBody3D:
			carrier = carrier.get_parent()
		surface.stream.bodies.carrier = carrier
		surface.stream.bodies.moves = true
		surface.stream.transform = Triangles.unscaling(surface.node)
		surface.node.add_child(surface.stream, false, Node.INTERNAL_MODE_BACK)
	return streams


# An island's pieces ride with its finished mesh, wherever its body goes. One that is not built yet has none.
func _add_node(node: Node3D) -> bool:
	var island: UnderfootIsland = node as UnderfootIsland
	if island == null:
		return _add(id_of(node), node, Triangles.of_surface(node))
	var mesh: Mesh = island.get_mesh()
	var carrier: Node3D = island.get_mesh_instance()
	if carrier == null:
		carrier = island
	if not _add(id_of(node), carrier, Triangles.of_mesh(mesh) if mesh != null else PackedVector3Array([Vector3.ZERO, Vector3.ZERO, Vector3.ZERO])):
		return false
	all[-1].named_by = island
	return true


# A world file's island has a node of its own under the holder. The next load finds that node again.
func _add_island(island: Dictionary, holder: Node3D) -> bool:
	var node_name: String = "Island_" + (island["name"] as String).md5_text()
	var node: Node3D = holder.get_node_or_null(node_name)
	if node == null:
		node = Node3D.new()
		node.name = node_name
		node.transform = island["transform"]
		holder.add_child(node, false, Node.INTERNAL_MODE_BACK)
	# An UnderfootWorld carries the node of an island that moves.
	if not island["moves"]:
		node.transform = island["transform"]
	return _add(island["name"], node, null)


func _add(id: String, node: Node3D, faces: Variant) -> bool:
	if faces != null and faces.is_empty():
		warnings.append('surfaces: "%s" has no mesh or collider; once it has, call refresh()' % id)
	var heights: Variant = null
	var biomes: Variant = null
	if id == GROUND and not callables.heights.is_null():
		heights = callables.ask_heights
	if all.is_empty() and not callables.biomes.is_null():
		biomes = callables.ask_biomes
	var added: Dictionary = native.add_surface(id, faces, heights, biomes)
	if not _is_good(added):
		return false
	var surface: Surface = Surface.new()
	surface.index = all.size()
	surface.id = id
	surface.node = node
	surface.bounds = added["result"] if faces == null or not faces.is_empty() else Rect2()
	all.append(surface)
	return true


func _is_good(answer: Dictionary) -> bool:
	_error = answer.get("error", "")
	warnings.append_array(answer.get("warnings", []))
	return not answer.has("error")
