@tool
extends RefCounted
## Loads each piece's meshes, materials and scene when they are first needed, on any thread.

const Foliage := preload("../wind/foliage.gd")
const Glb := preload("../common/glb.gd")
const Job := preload("../common/job.gd")
const PieceSource := preload("piece_source.gd")
const Stone := preload("../stone/stone.gd")

var _native: UnderfootNativeScatter
## As the native library lists them, each with its `looks`.
var _pieces: Array
var _models: Dictionary[int, Model] = {}
## By way to sway.
var _plant_shaders: Dictionary[int, Shader] = {}


class Level:
	extends RefCounted
	var mesh: Mesh
	## In place of the mesh's own, if it is not null.
	var material: Material
	var casts_shadow: bool
	## How far the mesh reaches from its origin, as it sways.
	var reach: float

	## [param swap] takes each surface's material, and gives the one to draw.
	func swap_materials(swap: Callable) -> void:
		if mesh.get_surface_count() == 1:
			material = swap.call(material if material != null else mesh.surface_get_material(0))
			return
		# The mesh may be the project's own, and in use elsewhere.
		mesh = mesh.duplicate()
		for surface: int in mesh.get_surface_count():
			mesh.surface_set_material(surface, swap.call(mesh.surface_get_material(surface)))


class Model:
	extends RefCounted
	## None if it cannot be loaded.
	var levels: Array[Level] = []
	var scene: PackedScene
	## From the scene's space to the piece's.
	var scene_place: Transform3D
	var problems: PackedStringArray = []


## On the main thread.
func _init(native: UnderfootNativeScatter, pieces: Array) -> void:
	_native = native
	_pieces = pieces
	for piece: Dictionary in pieces:
		if piece["sway"] != null:
			_plant_shaders[piece["sway"]["by"]] = Foliage.load_shader(piece["sway"]["by"])


func model_of(piece: int) -> Model:
	Job.making_meshes.lock()
	if not _models.has(piece):
		_models[piece] = _load(piece)
	var model: Model = _models[piece]
	Job.making_meshes.unlock()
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
		_sway_map(piece, problems)
	return problems


func _load(piece: int) -> Model:
	var model: Model = Model.new()
	var entry: Dictionary = _pieces[piece]
	var looks: Dictionary = entry["looks"]
	var foliage: Foliage = _foliage(piece, model.problems)
	var stone: Stone = Stone.new() if entry["is_stone"] and foliage == null else null
	var meshes: Array[Mesh] = _project_meshes(piece, model.problems)
	var swaps: Array[Callable] = []
	if meshes.is_empty() and not looks.has("source"):
		meshes = _read_meshes(piece, stone, foliage, model.problems)
	elif stone != null or foliage != null:
		swaps.append(stone.swap.bind(0, 0) if stone != null else foliage.swap)
	if looks.has("material") or looks.has("materials"):
		swaps.append(_chosen_material.bind(looks, foliage))
	for mesh: Mesh in meshes:
		var level: Level = Level.new()
		var bounds: AABB = mesh.get_aabb()
		level.mesh = mesh
		level.casts_shadow = entry["shadows"][mini(model.levels.size(), entry["shadows"].size() - 1)]
		level.reach = bounds.position.abs().max(bounds.end.abs()).length() + (entry["sway"]["amount_m"] if foliage != null else 0.0)
		for swap: Callable in swaps:
			level.swap_materials(swap)
		model.levels.append(level)
	if foliage != null and not meshes.is_empty():
		foliage.set_for_all(&"height_m", meshes[0].get_aabb().end.y)
	model.scene = PieceSource.resolve(looks.get("scene")) as PackedScene
	model.scene_place = PieceSource.placing(looks.get("scale", 1.0), looks.get("lift_m", 0.0))
	if looks.has("scene") and model.scene == null:
		model.problems.append(_missing(piece, looks["scene"]))
	return model


# Null unless the piece sways.
func _foliage(piece: int, problems: PackedStringArray) -> Foliage:
	var sway: Variant = _pieces[piece]["sway"]
	if sway == null:
		return null
	var foliage: Foliage = Foliage.new(_plant_shaders[sway["by"]])
	var seen_m: float = _pieces[piece]["seen_m"]
	# The stream may be a tenth and a step late with a piece, which must still be out of sight then.
	foliage.uniforms = {&"amount_m": sway["amount_m"], &"far_m": maxf(0.9 * seen_m - 8.0, 0.5 * seen_m)}
	var map: Image = _sway_map(piece, problems)
	if map != null:
		foliage.uniforms[&"sway_map"] = ImageTexture.create_from_image(map)
	return foliage


func _sway_map(piece: int, problems: PackedStringArray) -> Image:
	if _pieces[piece]["sway"] == null or _pieces[piece]["sway"]["by"] != Foliage.BY_TEXTURE:
		return null
	var answer: Dictionary = _native.sway_map(piece)
	if answer.has("error"):
		problems.append(answer["error"])
		return null
	var map: Image = Glb.image_of(answer["result"])
	map.convert(Image.FORMAT_R8)
	return map


# Its source's, or else those that Godot has imported, which have the project's own settings.
func _project_meshes(piece: int, problems: PackedStringArray) -> Array[Mesh]:
	var looks: Dictionary = _pieces[piece]["looks"]
	if not looks.has("source"):
		return PieceSource.named_meshes(_pieces[piece]["model"], _pieces[piece]["nodes"])
	var meshes: Array[Mesh] = PieceSource.authored_meshes(looks["source"], looks.get("scale", 1.0), looks.get("lift_m", 0.0))
	if meshes.is_empty():
		problems.append(_missing(piece, looks["source"]))
	return meshes


func _read_meshes(piece: int, stone: Stone, foliage: Foliage, problems: PackedStringArray) -> Array[Mesh]:
	var model: Dictionary = _native.piece_model(piece)
	if model.has("error"):
		problems.append(model["error"])
		return []
	if foliage != null:
		foliage.maps = model["maps"]
		return Glb.meshes_of(model["result"], foliage.swap)
	if stone == null:
		return Glb.meshes_of(model["result"])
	stone.maps = model["maps"]
	var meshes: Array[Mesh] = Glb.meshes_of(model["result"], stone.swap)
	for problem: String in stone.problems:
		problems.append("%s: %s" % [_pieces[piece]["model"], problem])
	return meshes


func _chosen_material(own: Material, looks: Dictionary, foliage: Foliage) -> Material:
	var by_name: Variant = looks.get("materials", {}).get(own.resource_name if own != null else "")
	var chosen: Material = PieceSource.resolve(by_name if by_name != null else looks.get("material")) as Material
	if chosen == null:
		return own
	return foliage.swap(chosen) if foliage != null else chosen


func _missing(piece: int, resource: Variant) -> String:
	return '%s: the piece "%s" cannot load this; put it back, or choose another' % [resource, _pieces[piece]["id"]]
