@tool
extends RefCounted
## What has been dug and built in a world's volumes while they are not loaded. See [member UnderfootTerrain.volume_edits].

## By a volume's name in lower case: its `file`, its `edits`, and the `bounds` that it had with them.
var idle: Dictionary = {}
## The bounds of those that have been handed over, for as long as their volumes are loading.
var taken_bounds: Dictionary = {}


## Keeps those of a volume that is about to go.
func keep(part_name: String, volume: UnderfootVoxels, is_loading: bool) -> void:
	var edits: Array = volume.edits
	if not edits.is_empty():
		idle[part_name] = {"file": volume.voxel_file, "edits": edits, "bounds": taken_bounds.get(part_name) if is_loading else volume.get_bounds()}


## Hands over those of the volume's name, or else those of its file under a name that is not among [param entries].
func take(volume: Dictionary, entries: Dictionary[String, Dictionary]) -> Array[PackedByteArray]:
	var own_name: String = (volume["name"] as String).to_lower()
	var edits: Array[PackedByteArray] = []
	for part_name: String in [own_name] + idle.keys():
		if idle.has(part_name) and (part_name == own_name or not entries.has(part_name) and idle[part_name]["file"] == volume["file"]):
			edits.assign(idle[part_name]["edits"])
			taken_bounds[own_name] = idle[part_name].get("bounds")
			idle.erase(part_name)
			break
	return edits


## Another world's edits go by a name that no volume has. In the editor, they so come back to a volume of the same file,
## as when the choice is undone.
func set_aside(world_file: String) -> void:
	var earlier: Dictionary = idle if Engine.is_editor_hint() else {}
	idle = {}
	for part_name: String in earlier:
		idle[part_name if part_name.contains("/") else world_file.path_join(part_name)] = earlier[part_name]
