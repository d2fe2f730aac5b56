@tool
extends RefCounted
## Loads each piece's meshes, materials and scene when they are first needed, on any thread.

const Glb := preload("../common/glb.gd")
const PieceSource := preload("piece_source.gd")
const Stone := preload("../stone/stone.gd")

var _native: UnderfootNativeScatter
## As the native library lists them, each with its `looks`.
var _pieces: Array
var _models: Dictionary[int, Model] = {}
var _mutex: Mutex = Mutex.new()


class Level:
	extends RefCounted
	var mesh: Mesh
	var casts_shadow: bool
	## How far the mesh reaches from its origin.
	var reach: float


class Model:
	extends RefCounted
	## None if it cannot be loaded.
	var levels: Array[Level] = []
	var scene: PackedScene
	## From the scene's space to the piece's.
	var scene_place: Transform3D
	var problems: PackedStringArray = []


func _init(native: UnderfootNativeScatter, pieces: Array) -> void:
	_native = native
	_pieces = pieces


func model_of(piece: int) -> Model:
	_mutex.lock()
	if not _models.has(piece):
		_models[piece] = _load(piece)
	var model: Model = _models[piece]
	_mutex.unlock()
	return model


## Which files are missing or lack a level. It makes no mesh where it can tell without.
func check() -> PackedStringArray:
	var problems: PackedStringArray = []
	for piece: int in _pieces.size():
		var looks: Dictionary = _pieces[piece]["looks"]
		for resource: Variant in [looks.get("source"), looks.get("material"), looks.get("scene")] + looks.get("materials", {}).values():
			if resource is String and not ResourceLoader.exists(resource):
				problems.append(_missing(piece, resource))
		var model: Dictionary = {} if looks.has("source") else _native.piece_model(piece)
		if model.has("error") and PieceSource.named_meshes(_pieces[piece]["model"], _pieces[piece]["nodes"]).is_empty():
			problems.append(model["error"])
	return problems


func _load(piece: int) -> Model:
	var model: Model = Model.new()
	var looks: Dictionary = _pieces[piece]["looks"]
	var shadows: Array = _pieces[piece]["shadows"]
	for mesh: Mesh in _load_meshes(piece, model.problems):
		var level: Level = Level.new()
		var bounds: AABB = mesh.get_aabb()
		level.mesh = mesh
		level.casts_shadow = shadows[mini(model.levels.size(), shadows.size() - 1)]
		level.reach = bounds.position.abs().max(bounds.end.abs()).length()
		model.levels.append(level)
	model.scene = PieceSource.resolve(looks.get("scene")) as PackedScene
	model.scene_place = PieceSource.placing(looks.get("scale", 1.0), looks.get("lift_m", 0.0))
	if looks.has("scene") and model.scene == null:
		model.problems.append(_missing(piece, looks["scene"]))
	return model


func _load_meshes(piece: int, problems: PackedStringArray) -> Array[Mesh]:
	var entry: Dictionary = _pieces[piece]
	var looks: Dictionary = entry["looks"]
	var stone: Stone = Stone.new() if entry["is_stone"] else null
	var meshes: Array[Mesh]
	if looks.has("source"):
		meshes = PieceSource.authored_meshes(looks["source"], looks.get("scale", 1.0), looks.get("lift_m", 0.0))
		if meshes.is_empty():
			problems.append(_missing(piece, looks["source"]))
	else:
		# What Godot has imported has the project's own settings, and compressed textures.
		meshes = PieceSource.named_meshes(entry["model"], entry["nodes"])
	if meshes.is_empty() and not looks.has("source"):
		meshes = _read_meshes(piece, stone, problems)
	elif stone != null:
		meshes.assign(meshes.map(_swapped.bind(stone.swap.bind(0, 0))))
	if looks.has("material") or looks.has("materials"):
		meshes.assign(meshes.map(_swapped.bind(_chosen_material.bind(looks))))
	return meshes


func _read_meshes(piece: int, stone: Stone, problems: PackedStringArray) -> Array[Mesh]:
	var model: Dictionary = _native.piece_model(piece)
	if model.has("error"):
		problems.append(model["error"])
		return []
	if stone == null:
		return Glb.meshes_of(model["result"])
	stone.maps = model["maps"]
	var meshes: Array[Mesh] = Glb.meshes_of(model["result"], stone.swap)
	for problem: String in stone.problems:
		problems.append("%s: %s" % [_pieces[piece]["model"], problem])
	return meshes


# The mesh may be the project's own, and in use elsewhere.
func _swapped(mesh: Mesh, swap: Callable) -> Mesh:
	var copy: Mesh = mesh.duplicate()
	for surface: int in mesh.get_surface_count():
		copy.surface_set_material(surface, swap.call(mesh.surface_get_material(surface)))
	return copy


func _chosen_material(own: Material, looks: Dictionary) -> Material:
	var by_name: Variant = looks.get("materials", {}).get(own.resource_name if own != null else "")
	var chosen: Material = PieceSource.resolve(by_name if by_name != null else looks.get("material")) as Material
	return chosen if chosen != null else own


func _missing(piece: int, resource: Variant) -> String:
	return '%s: the piece "%s" cannot load this; put it back, or choose another' % [resource, _pieces[piece]["id"]]
