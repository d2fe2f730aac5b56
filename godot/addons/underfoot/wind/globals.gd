@tool
extends RefCounted
## The global shader parameters that wind.gdshaderinc reads.

const WIND: StringName = &"underfoot_wind"
const GUSTS: StringName = &"underfoot_gusts"
const PLAYER: StringName = &"underfoot_player"
const ALL: Array[StringName] = [WIND, GUSTS, PLAYER]

# The renderer refuses a second of the same name, and scripts forget their static variables when they are reloaded.
const _DECLARED: StringName = &"underfoot_has_wind_globals"


## Tells the renderer of those that the project's settings have not. From the main thread.
static func declare() -> void:
	if Engine.has_meta(_DECLARED):
		return
	Engine.set_meta(_DECLARED, true)
	for global: StringName in ALL:
		if not ProjectSettings.has_setting("shader_globals/" + global):
			RenderingServer.global_shader_parameter_add(global, RenderingServer.GLOBAL_VAR_TYPE_VEC4, Vector4.ZERO)


## Adds them to the project's settings, so that a shader which reads them compiles before any node has run.
static func save_in_project() -> void:
	declare()
	var missing: Array = ALL.filter(func(global: StringName) -> bool: return not ProjectSettings.has_setting("shader_globals/" + global))
	for global: StringName in missing:
		ProjectSettings.set_setting("shader_globals/" + global, {"type": "vec4", "value": Vector4.ZERO})
	if not missing.is_empty():
		ProjectSettings.save()
