@tool
class_name UnderfootPiece
extends UnderfootEntry
## A piece made from a Mesh or a PackedScene or, with no source, changes to a piece of the kit.
##
## The source is measured once, and the result is saved here, so a server needs no model.

const _PieceSource := preload("../scatter/piece_source.gd")

## What placements and the world file call it. Without one, it is the source's file name.
@export var id: String = "":
	set(value):
		id = value
		_note_change()
## A scene, an imported model or a mesh. Its materials, levels and collision shapes are kept.
@export_file("*.tscn", "*.scn", "*.glb", "*.gltf", "*.blend", "*.fbx", "*.obj", "*.res", "*.tres", "*.mesh")
var source: String = "":
	set(value):
		source = value
		_note_change()

## Its class, which gives its spacing, its LOD distances and whether it is solid.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "rock,tree,landform,clutter,plant") var piece_class: String = "rock":
	set(value):
		piece_class = value
		emit_changed()
## Multiplies the size of the source.
@export_range(0.001, 100, 0.001, "exp") var source_scale: float = 1.0:
	set(value):
		source_scale = value
		emit_changed()
## Keys of its manifest, such as [code]tip[/code], [code]sink_m[/code] or [code]family[/code], in
## place of those that are measured.
@export var manifest_keys: Dictionary[String, Variant] = {}:
	set(value):
		manifest_keys = value
		emit_changed()

@export_group("Looks")
## A material in place of all its own.
@export var material: Material:
	set(value):
		material = value
		emit_changed()
## Materials in place of its own that have these names.
@export var materials: Dictionary[String, Material] = {}:
	set(value):
		materials = value
		emit_changed()
## Near a viewer, an instance of this scene stands in for the drawn piece. It has the placement in
## its metadata, as [code]underfoot_placement[/code].
@export_file("*.tscn", "*.scn") var scene: String = "":
	set(value):
		scene = value
		emit_changed()
## How near a viewer [member scene] stands in for it.
@export_range(1, 200, 0.1, "or_greater", "suffix:m") var scene_within_m: float = 20.0:
	set(value):
		scene_within_m = value
		emit_changed()
@export_group("")

## In place of [member source], for a Mesh or a PackedScene made in code. It is not saved.
var source_resource: Resource:
	set(value):
		source_resource = value
		_measured = {}
		emit_changed()

## The manifest, and the `stamp` of what it was measured from.
@export_storage var _measured: Dictionary = {}

## How often it is chosen, against the rest of its class. With 0 it stands only where you place it. Default: 1.
var weight: Variant:
	get: return _values.get(&"weight")
	set(value): _put(&"weight", value)
## The steepest ground for it, in degrees. Default: 90.
var slope_max: Variant:
	get: return _values.get(&"slope_max")
	set(value): _put(&"slope_max", value)
## A [Vector2]. The depths of water in which it may stand, in place of the manifest's.
var water_depth_m: Variant:
	get: return _values.get(&"water_depth_m")
	set(value): _put(&"water_depth_m", value)
## A [PackedStringArray]. Where it may stand. Default: all.
var biomes: Variant:
	get: return _values.get(&"biomes")
	set(value): _put(&"biomes", value)


func _keys() -> Dictionary[StringName, Array]:
	return {
		&"weight": ["weight", 1.0, PROPERTY_HINT_RANGE, "0,10,0.01,or_greater"],
		&"slope_max": ["slope_max", 90.0, PROPERTY_HINT_RANGE, "0,90,0.1"],
		&"water_depth_m": ["water_depth_m", Vector2(0, 1)],
		&"biomes": ["biomes", PackedStringArray()],
	}


## Its [member id], or else the source's file name.
func get_id() -> String:
	return id if id != "" else _source_path().get_file().get_basename()


## Whether it is made from a [member source] or a [member source_resource], and is not a piece of the kit.
func has_source() -> bool:
	return source != "" or source_resource != null


## Its manifest, or [code]{"error": message}[/code].
func get_manifest() -> Dictionary:
	var stamp: Array = [source, piece_class, source_scale]
	# Only the editor sees a source change. A game may not have the file at all.
	var checksum: String = _checksum() if Engine.is_editor_hint() else ""
	if _measured.get("stamp") != stamp or (checksum != "" and checksum != _measured.get("checksum")):
		var measured: Dictionary = _PieceSource.measure(_source(), piece_class, source_scale)
		if measured.has("error"):
			return measured
		_measured = measured.merged({"stamp": stamp, "checksum": checksum, "path": _source_path()})
		if Engine.is_editor_hint():
			Engine.get_singleton(&"EditorInterface").set_object_edited(self, true)
	return (_measured["manifest"] as Dictionary).merged(manifest_keys, true)


## Internal. How Godot draws it, with each resource as itself or as its path.
func get_looks() -> Dictionary:
	var looks: Dictionary = {}
	if has_source():
		looks = {"source": _source(), "scale": source_scale, "lift_m": _measured.get("lift_m", 0.0)}
	if material != null:
		looks["material"] = material
	if not materials.is_empty():
		looks["materials"] = materials
	if scene != "":
		looks.merge({"scene": ResourceUID.ensure_path(scene), "scene_within_m": scene_within_m})
	return looks


func _source() -> Variant:
	if source_resource != null:
		return source_resource
	return _source_path()


func _source_path() -> String:
	# A server that has no models does not know their UIDs either.
	if source.begins_with("uid://") and not ResourceUID.has_id(ResourceUID.text_to_id(source)):
		return _measured.get("path", source)
	return ResourceUID.ensure_path(source)


# Of the source, the files that it uses and their import settings. Empty if it is not there.
func _checksum() -> String:
	if not FileAccess.file_exists(_source_path()):
		return ""
	var sums: String = ""
	for used: String in PackedStringArray([_source_path()]) + ResourceLoader.get_dependencies(_source_path()):
		var path: String = used.get_slice("::", used.get_slice_count("::") - 1)
		sums += FileAccess.get_md5(path) + FileAccess.get_md5(path + ".import")
	return sums.md5_text()


func _note_change() -> void:
	resource_name = get_id()
	emit_changed()
