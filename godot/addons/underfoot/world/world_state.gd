@tool
extends RefCounted
## All that play has changed in a world, as plain text and whole numbers, which survive JSON, RPCs and any save file.

const Shaping := preload("shaping.gd")

const _FORMAT: int = 1


static func take(shaping: Shaping, scatter: UnderfootScatter, terrain: UnderfootTerrain) -> Dictionary:
	var volumes: Dictionary = terrain.volume_edits
	var voxels: String = Marshalls.raw_to_base64(var_to_bytes(volumes)) if not volumes.is_empty() else ""
	var layers: Array = shaping.get_added()
	return {"format": _FORMAT, "layers": layers, "voxels": voxels, "checksum": _checksum(layers, voxels), "pieces": scatter.get_state()}


## Returns [code]{"error", "stale_keys"}[/code]. After an error nothing has changed.
static func restore(state: Variant, shaping: Shaping, scatter: UnderfootScatter, terrain: UnderfootTerrain) -> Dictionary:
	var error: String = _fault_of(state)
	var volumes: Variant = bytes_to_var(Marshalls.base64_to_raw(state["voxels"])) if error == "" and state["voxels"] != "" else {}
	if volumes is not Dictionary or not volumes.values().all(_is_volume):
		error = "its voxels are damaged"
	var earlier: Array = shaping.get_added()
	if error == "":
		error = shaping.set_added(state["layers"])
	if error != "":
		push_warning("UnderfootWorld: the state is refused: ", error)
		return {"error": error, "stale_keys": PackedStringArray()}
	var result: Dictionary = scatter.set_state(state.get("pieces"))
	if result["error"] != "":
		shaping.set_added(earlier)
	elif volumes != terrain.volume_edits:
		terrain.volume_edits = volumes
	return result


static func _fault_of(state: Variant) -> String:
	if state is not Dictionary or state.get("layers") is not Array or state.get("voxels") is not String:
		return "this is not what UnderfootWorld.get_state() gives"
	if typeof(state.get("format")) not in [TYPE_INT, TYPE_FLOAT] or state["format"] != _FORMAT:
		return "this version of Underfoot has no state format %s; use a newer version" % str(state.get("format"))
	if not is_same(state.get("checksum"), _checksum(state["layers"], state["voxels"])):
		return "it is damaged, since it does not match its checksum; load an earlier save"
	return ""


static func _is_volume(volume: Variant) -> bool:
	if volume is not Dictionary or volume.get("file") is not String or volume.get("edits") is not Array:
		return false
	return volume["edits"].all(func(edit: Variant) -> bool: return edit is PackedByteArray) and typeof(volume.get("bounds")) in [TYPE_NIL, TYPE_AABB]


static func _checksum(layers: Array, voxels: String) -> String:
	return (JSON.stringify(layers) + voxels).md5_text()
