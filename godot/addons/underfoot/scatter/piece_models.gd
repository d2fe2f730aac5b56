@tool
extends RefCounted
## Loads each piece's meshes and textures when they are first needed. For one worker at a time.

const Glb := preload("../common/glb.gd")

## While set, nothing more is loaded.
var is_cancelled: bool = false

var _native: UnderfootNativeScatter
## By piece, a [Level] for each level. A piece that cannot be loaded has none.
var _levels: Dictionary[int, Array] = {}


class Level:
	extends RefCounted
	var mesh: Mesh
	var casts_shadow: bool
	## How far the mesh reaches from its origin.
	var reach: float


func _init(native: UnderfootNativeScatter) -> void:
	_native = native


## Gives the batch its [code]model[/code], or null, and widens its bounds to hold the meshes.
## The reason why a piece cannot be loaded is added to [param problems], once.
func dress(batch: Dictionary, problems: PackedStringArray) -> void:
	var piece: int = batch["piece"]
	if not _levels.has(piece) and not is_cancelled:
		_levels[piece] = _load(piece, problems)
	var levels: Array = _levels.get(piece, [])
	var model: Level = levels[batch["level"]] if batch["level"] < levels.size() else null
	batch["model"] = model
	if model != null:
		var origins: AABB = batch["bounds"]
		batch["bounds"] = origins.grow(model.reach * batch["largest_scale"])


func _load(piece: int, problems: PackedStringArray) -> Array[Level]:
	var levels: Array[Level] = []
	var model: Dictionary = _native.piece_model(piece)
	if model.has("error"):
		problems.append(model["error"])
		return levels
	for mesh: Mesh in Glb.meshes_of(model["glb"]):
		var level: Level = Level.new()
		var bounds: AABB = mesh.get_aabb()
		level.mesh = mesh
		level.casts_shadow = model["shadows"][levels.size()]
		level.reach = bounds.position.abs().max(bounds.end.abs()).length()
		levels.append(level)
	return levels
