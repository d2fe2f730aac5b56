@tool
@abstract
@icon("underfoot_sculpt.svg")
class_name UnderfootStrokesLayer
extends UnderfootLayer
## A layer that is made with brushes. Its strokes are in a file of their own, which is written when the scene is saved.

const _Files := preload("../common/files.gd")

## The first stroke chooses one, beside the world file.
@export_file("*.sculpt", "*.paint") var strokes_file: String = "":
	set(value):
		if value != strokes_file:
			_strokes = null
		strokes_file = value
		_link.note_change()

## Null until it is edited.
var _strokes: UnderfootNativeStrokes
## What its file held when that was last read or written, and the file's hash then. Null if it has yet to be written.
var _saved: UnderfootNativeStrokes
var _saved_hash: String = ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		var fault: String = save_strokes()
		if fault != "":
			push_error(name, ": ", fault)


## The strokes that its file does not have yet, or null.
func get_unsaved_strokes() -> UnderfootNativeStrokes:
	return _strokes if _strokes != null and (_saved == null or not _strokes.is_same(_saved)) else null


## For brushes: its [code]strokes[/code] as they are now, or an [code]error[/code]. With no file it takes [param empty].
func open_strokes(empty: UnderfootNativeStrokes) -> Dictionary:
	if strokes_file == "":
		strokes_file = _new_path()
		_strokes = empty
		_saved = null
	elif get_unsaved_strokes() == null and (_strokes == null or _hash_on_disk() != _saved_hash):
		var read: UnderfootNativeStrokes = UnderfootNativeStrokes.new()
		var result: Dictionary = read.load(_Files.find(strokes_file), _kind() == "paint", _Files.new())
		if result.has("error"):
			return result
		_strokes = read
		_saved = read
		_saved_hash = _hash_on_disk()
	# A duplicate of a node has the same file, until one of the two is edited.
	if _others().any(func(other: Node) -> bool: return _Files.find(other.strokes_file) == _Files.find(strokes_file)):
		_move_to(_new_path())
	return {"strokes": _strokes}


## For brushes and for undo. [param strokes] must not change afterwards.
func set_strokes(strokes: UnderfootNativeStrokes) -> void:
	_strokes = strokes
	if _link.world() != null:
		_link.world().call(&"get_scatter").refresh()


## Returns "", or what went wrong. A file that has changed or been damaged since it was read is left as it is, and the
## strokes get a new one.
func save_strokes() -> String:
	if get_unsaved_strokes() == null:
		return ""
	if FileAccess.file_exists(_Files.find(strokes_file)) and (_saved == null or _hash_on_disk() != _saved_hash):
		var earlier: String = _Files.find(strokes_file)
		_move_to(_new_path())
		push_warning("%s has changed since it was opened, so it is kept, and the strokes are saved as %s" % [earlier, strokes_file])
	var path: String = _Files.find(strokes_file)
	if _Files.write_all({path: _strokes.save(_kind() == "paint")["bytes"]}) != OK:
		return path + ": the strokes cannot be written here; give the layer another folder, and save again"
	_saved = _strokes
	_saved_hash = _hash_on_disk()
	set_strokes(_strokes)
	return ""


@abstract func _kind() -> String


func _keys_at(place: Transform3D) -> Dictionary:
	return {"kind": _kind(), "file": _Files.find(strokes_file)}.merged(_LayerLink.keys_of(place))


func _lack() -> String:
	return "" if strokes_file != "" else "It has no strokes yet. Select it, and use a brush."


func _hash_on_disk() -> String:
	return FileAccess.get_md5(_Files.find(strokes_file)) if FileAccess.file_exists(_Files.find(strokes_file)) else ""


func _move_to(path: String) -> void:
	var kept: UnderfootNativeStrokes = _strokes
	strokes_file = path
	_strokes = kept
	_saved = null


func _others() -> Array:
	var markers: Array = get_tree().get_nodes_in_group(_LayerLink.Marking.GROUP) if is_inside_tree() else []
	return markers.filter(func(marker: Node) -> bool: return marker.has_method(&"open_strokes") and marker != self)


# An update of the addon would replace its own folder.
func _new_path() -> String:
	var world_file: String = _Files.find(_link.world().get(&"world_file")) if _link.world() != null else ""
	var folder: String = world_file.get_base_dir() if world_file != "" and not world_file.begins_with("res://addons/") else "res://"
	var scene: String = owner.scene_file_path.get_file().get_basename() if owner != null else ""
	var stem: String = folder.path_join(((scene + "_" if scene != "" else "") + String(name).to_snake_case()).validate_filename())
	var taken: Array = _others().map(func(other: Node) -> String: return _Files.find(other.strokes_file))
	var path: String = "%s.%s" % [stem, _kind()]
	var number: int = 1
	while FileAccess.file_exists(path) or path in taken:
		number += 1
		path = "%s_%d.%s" % [stem, number, _kind()]
	return path
