@tool
extends RefCounted
## Loads one piece's meshes, materials and scene, on any thread.

const Foliage := preload("../wind/foliage.gd")
const Glb := preload("../common/glb.gd")
const Globals := preload("../common/globals.gd")
const Impostor := preload("../impostor/impostor.gd")
const PieceSource := preload("piece_source.gd")
const Resources := preload("../common/resources.gd")
const Stone := preload("../stone/stone.gd")

var _kit: UnderfootNativeKit
## As the native kit lists it, with its `looks` as a Dictionary.
var _piece: Dictionary
var _plant_shader: Shader
## Its colours and its normals, if the library has read them.
var _impostor_maps: Array = []


class Lod:
	extends RefCounted
	var mesh: Mesh
	## In place of the mesh's own, if it is not null.
	var material: Material
	var casts_shadow: bool
	## How far the mesh reaches from its origin, as it sways.
	var reach: float

	## [param swap] takes each surface's material and [param level], and gives the one to draw.
	func swap_materials(swap: Callable, level: int) -> void:
		if mesh.get_surface_count() == 1:
			material = swap.call(material if material != null else mesh.surface_get_material(0), level)
			return
		# The mesh may be the project's own, and in use elsewhere.
		mesh = mesh.duplicate()
		for surface: int in mesh.get_surface_count():
			mesh.surface_set_material(surface, swap.call(mesh.surface_get_material(surface), level))


class Model:
	extends RefCounted
	## None if it cannot be loaded.
	var lods: Array[Lod] = []
	var scene: PackedScene
	## From the scene's space to the piece's.
	var scene_place: Transform3D
	var problems: PackedStringArray = []


## On the main thread.
func _init(kit: UnderfootNativeKit, piece: Dictionary) -> void:
	_kit = kit
	# The stream may be a tenth and a step late with a piece, which must still be out of sight then.
	_piece = piece.merged({"far_m": maxf(0.9 * piece["seen_m"] - 8.0, 0.5 * piece["seen_m"])})
	Globals.declare()
	if piece["sway"] != null:
		_plant_shader = Foliage.load_shader(piece["sway"]["by"])


## Gives the [code]model[/code].
func load_model() -> Dictionary:
	var model: Model = Model.new()
	var looks: Dictionary = _piece["looks"]
	var foliage: Foliage = _foliage(model.problems)
	var stone: Stone = Stone.new() if _piece["is_stone"] and foliage == null else null
	if stone != null:
		stone.foot_m = clampf(0.3 * _piece["size_m"].y, 0.05, 0.7)
	var meshes: Array[Mesh] = Resources.make(_project_meshes.bind(model.problems))
	var swaps: Array[Callable] = []
	if meshes.is_empty() and not looks.has("source"):
		meshes = _read_meshes(stone, foliage, model.problems)
	elif stone != null or foliage != null:
		swaps.append(stone.swap.bind(0) if stone != null else foliage.swap)
	if looks.has("material") or looks.has("materials"):
		swaps.append(_chosen_material.bind(looks, foliage))
	for mesh: Mesh in meshes:
		var is_impostor: bool = _piece["has_impostor"] and model.lods.size() + 1 == _piece["nodes"].size() and not looks.has("source")
		model.lods.append(Resources.make(_impostor_of.bind(mesh)) if is_impostor else _lod_of(mesh, model.lods.size(), swaps))
	if foliage != null and not meshes.is_empty():
		foliage.set_for_all(&"height_m", meshes[0].get_aabb().end.y)
	model.scene = PieceSource.resolve(looks.get("scene")) as PackedScene
	model.scene_place = PieceSource.placing(looks.get("scale", 1.0), looks.get("lift_m", 0.0))
	if looks.has("scene") and model.scene == null:
		model.problems.append(_missing(looks["scene"]))
	return {"model": model}


## Which files are missing or lack a LOD. It makes no mesh where it can tell without.
func check() -> PackedStringArray:
	var problems: PackedStringArray = []
	var looks: Dictionary = _piece["looks"]
	for resource: Variant in [looks.get("source"), looks.get("material"), looks.get("scene")] + looks.get("materials", {}).values():
		if resource is String and not ResourceLoader.exists(resource):
			problems.append(_missing(resource))
	var model: Dictionary = {} if looks.has("source") else _kit.model(_piece["id"])
	if model.has("error") and model["error"] != "cancelled":
		if Resources.make(PieceSource.named_meshes.bind(_piece["model"], _piece["nodes"])).is_empty():
			problems.append(model["error"])
	_sway_map(problems)
	return problems


func _lod_of(mesh: Mesh, level: int, swaps: Array[Callable]) -> Lod:
	var lod: Lod = Lod.new()
	var bounds: AABB = mesh.get_aabb()
	lod.mesh = mesh
	lod.casts_shadow = _piece["shadows"][mini(level, _piece["shadows"].size() - 1)]
	lod.reach = bounds.position.abs().max(bounds.end.abs()).length() + (_piece["sway"]["amount_m"] if _piece["sway"] != null else 0.0)
	for swap: Callable in swaps:
		Resources.make(lod.swap_materials.bind(swap, level))
	return lod


func _impostor_of(card: Mesh) -> Lod:
	var lod: Lod = _lod_of(card, _piece["nodes"].size() - 1, [])
	var own: BaseMaterial3D = card.surface_get_material(0) as BaseMaterial3D
	var maps: Array = _impostor_maps if not _impostor_maps.is_empty() or own == null else [own.albedo_texture, own.normal_texture]
	if not maps.is_empty():
		lod.material = Impostor.material_for(card, _piece, maps)
	return lod


# Null unless the piece sways.
func _foliage(problems: PackedStringArray) -> Foliage:
	var sway: Variant = _piece["sway"]
	if sway == null:
		return null
	var foliage: Foliage = Foliage.new(_plant_shader)
	foliage.uniforms = {&"amount_m": sway["amount_m"], &"far_m": _piece["far_m"]}
	foliage.ranges_m = _piece["ranges_m"] if _piece["has_impostor"] else []
	var map: Image = _sway_map(problems)
	if map != null:
		foliage.uniforms[&"sway_map"] = Resources.texture_of(map)
	return foliage


func _sway_map(problems: PackedStringArray) -> Image:
	if _piece["sway"] == null or _piece["sway"]["by"] != Foliage.BY_TEXTURE:
		return null
	var answer: Dictionary = _kit.sway_map(_piece["id"])
	if answer.has("error"):
		problems.append(answer["error"])
		return null
	var map: Image = Glb.image_of(answer)
	map.convert(Image.FORMAT_R8)
	return map


# Its source's, or else those that Godot has imported, which have the project's own settings.
func _project_meshes(problems: PackedStringArray) -> Array[Mesh]:
	var looks: Dictionary = _piece["looks"]
	if not looks.has("source"):
		return PieceSource.named_meshes(_piece["model"], _piece["nodes"])
	var meshes: Array[Mesh] = PieceSource.authored_meshes(looks["source"], looks.get("scale", 1.0), looks.get("lift_m", 0.0))
	if meshes.is_empty():
		problems.append(_missing(looks["source"]))
	return meshes


func _read_meshes(stone: Stone, foliage: Foliage, problems: PackedStringArray) -> Array[Mesh]:
	var model: Dictionary = _kit.model(_piece["id"])
	if model.has("error"):
		problems.append(model["error"])
		return []
	if _piece["has_impostor"]:
		_impostor_maps = Impostor.textures_of(model["maps"].pop_back()[0], problems)
	if foliage != null:
		foliage.take_maps(model["maps"])
		return Glb.meshes_of(model["glb"], foliage.swap, false)
	if stone == null:
		return Glb.meshes_of(model["glb"])
	for problem: String in stone.take_maps(model["maps"]):
		problems.append("%s: %s" % [_piece["model"], problem])
	return Glb.meshes_of(model["glb"], stone.swap, false)


func _chosen_material(own: Material, level: int, looks: Dictionary, foliage: Foliage) -> Material:
	var by_name: Variant = looks.get("materials", {}).get(own.resource_name if own != null else "")
	var chosen: Material = PieceSource.resolve(by_name if by_name != null else looks.get("material")) as Material
	if chosen == null:
		return own
	return foliage.swap(chosen, level) if foliage != null else chosen


func _missing(resource: Variant) -> String:
	return '%s: the piece "%s" cannot load this; put it back, or choose another' % [resource, _piece["id"]]
