@tool
extends RefCounted
## The global shader parameters that the addon's shaders read. Each is explained where it is declared.

const WIND: StringName = &"underfoot_wind"
const GUSTS: StringName = &"underfoot_gusts"
const PLAYER: StringName = &"underfoot_player"
const AMBIENT: StringName = &"underfoot_ambient"
const HAZE: StringName = &"underfoot_haze"
const GROUND_MAP: StringName = &"underfoot_ground_map"
const GROUND_COLORS: StringName = &"underfoot_ground_colors"
const GROUND_PLACE: StringName = &"underfoot_ground_place"
const GROUND_SIZE: StringName = &"underfoot_ground_size"

const _VECTOR: Array = [RenderingServer.GLOBAL_VAR_TYPE_VEC4, "vec4", Vector4.ZERO]
const _TEXTURE: Array = [RenderingServer.GLOBAL_VAR_TYPE_SAMPLER2D, "sampler2D", ""]
## Each one's type, as the renderer and as the project's settings name it, and its first value.
const _ALL: Dictionary[StringName, Array] = {
	WIND: _VECTOR, GUSTS: _VECTOR, PLAYER: _VECTOR, AMBIENT: _VECTOR, HAZE: _VECTOR, GROUND_SIZE: _VECTOR,
	GROUND_MAP: _TEXTURE, GROUND_COLORS: _TEXTURE,
	GROUND_PLACE: [RenderingServer.GLOBAL_VAR_TYPE_MAT4, "mat4", Projection.IDENTITY],
}
# The renderer refuses a second of the same name, and scripts forget their static variables when they are reloaded.
const _DECLARED: StringName = &"underfoot_has_shader_globals"


## Tells the renderer of those that the project's settings have not. Call it before a shader that reads them is used.
static func declare() -> void:
	if Engine.has_meta(_DECLARED):
		return
	Engine.set_meta(_DECLARED, true)
	for global: StringName in _missing():
		RenderingServer.global_shader_parameter_add(global, _ALL[global][0], RID() if _ALL[global] == _TEXTURE else _ALL[global][2])


## Adds them to the project's settings, so that a shader which reads them compiles before any node has run.
static func save_in_project() -> void:
	declare()
	var missing: Array = _missing()
	for global: StringName in missing:
		ProjectSettings.set_setting("shader_globals/" + global, {"type": _ALL[global][1], "value": _ALL[global][2]})
	if not missing.is_empty():
		ProjectSettings.save()


static func _missing() -> Array:
	return _ALL.keys().filter(func(global: StringName) -> bool: return not ProjectSettings.has_setting("shader_globals/" + global))
