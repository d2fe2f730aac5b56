@tool
@abstract
@icon("underfoot_sculpt.svg")
class_name UnderfootStrokesLayer
extends UnderfootLayer
## A layer that is made with brushes. Its strokes are in a file of their own, which is written when the scene is saved.

const _Files := preload("../common/files.gd")

## The file that holds its strokes. The first stroke chooses one, beside the world file.
@export_file("*.sculpt", "*.paint") var strokes_file: String = "":
	set(value):
		if value != strokes_file:
			# Strokes that are not saved go with the layer to a file that is new.
			_strokes = get_unsaved_strokes() if value != "" and not FileAccess.file_exists(_Files.find(value)) else null
			_saved = null
			_saved_hash = ""
			_scene_of_file = _scene()
		strokes_file = value
		_link.note_change()

## Only that scene may write the file. Its copies name the file too.
@export_storage var _scene_of_file: String = ""
## Takes unsaved strokes to a copy of the node, and keeps them in the scene if their file cannot be written.
@warning_ignore("unused_private_class_variable")
@export_storage var _carried: Dictionary = {}:
	get:
		return {"bytes": _bytes(), "hash": _saved_hash} if get_unsaved_strokes() != null else {}
	set(value):
		var files: _Files = _Files.new()
		files.overlay["res://carried"] = value.get("bytes", PackedByteArray())
		var read: UnderfootNativeStrokes = UnderfootNativeStrokes.new()
		if not value.is_empty() and not read.load("res://carried", _kind() == "paint", files).has("error"):
			_strokes = read
			_saved = null
			_saved_hash = value["hash"]

## Null until it is edited.
var _strokes: UnderfootNativeStrokes
## What its file held when that was last read or written, if that is known, and the file's hash then.
var _saved: UnderfootNativeStrokes
var _saved_hash: String = ""
## The bytes that the save which is under way has replaced.
var _replaced: PackedByteArray = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		var fault: String = save_strokes()
		if fault != "":
			push_error(name, ": ", fault)
	elif what == NOTIFICATION_EDITOR_POST_SAVE:
		_replaced = []


## Internal. The strokes that its file does not have yet, or null.
func get_unsaved_strokes() -> UnderfootNativeStrokes:
	return _strokes if _strokes != null and (_saved == null or not _strokes.is_same(_saved)) else null


## Internal. For brushes: its [code]strokes[/code] as they are now, or an [code]error[/code]. With no file it takes
## [param empty].
func open_strokes(empty: UnderfootNativeStrokes) -> Dictionary:
	if strokes_file == "":
		strokes_file = _new_path()
		_strokes = empty
	elif get_unsaved_strokes() == null and (_strokes == null or _hash_on_disk() != _saved_hash):
		var read: UnderfootNativeStrokes = UnderfootNativeStrokes.new()
		var result: Dictionary = read.load(_Files.find(strokes_file), _kind() == "paint", _Files.new())
		if result.has("error"):
			return result
		_strokes = read
		_saved = read
		_saved_hash = _hash_on_disk()
	if _is_shared():
		_move_to(_new_path())
	return {"strokes": _strokes}


## Internal. For brushes and for undo. [param strokes] must not change afterwards.
func set_strokes(strokes: UnderfootNativeStrokes) -> void:
	_strokes = strokes
	if _link.world() != null:
		_link.world().call(&"get_scatter").refresh()


## Internal. Returns "", or what went wrong. A file that has changed or been damaged since it was read is left as it is,
## and the strokes get a new one.
func save_strokes() -> String:
	if get_unsaved_strokes() == null:
		return ""
	if _is_shared():
		_move_to(_new_path())
	elif _hash_on_disk() not in ["", _saved_hash]:
		var earlier: String = _Files.find(strokes_file)
		_move_to(_new_path())
		push_warning("%s has changed since it was opened, so it is kept, and the strokes are saved as %s" % [earlier, strokes_file])
	var path: String = _Files.find(strokes_file)
	_replaced = FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()
	if _Files.write_all({path: _bytes()}) != OK:
		_replaced = []
		return path + ": the strokes cannot be written here, so the scene keeps them; give the layer another file"
	_saved = _strokes
	_saved_hash = _hash_on_disk()
	set_strokes(_strokes)
	return ""


## Internal. The scene that is being saved is getting a new name. Returns whether it has to be saved again.
func follow_scene_to(path: String) -> bool:
	if _scene() == "":
		_scene_of_file = path
		return true
	if _replaced.is_empty():
		return false
	# The scene of the earlier name keeps the strokes that it had.
	_Files.write_all({_Files.find(strokes_file): _replaced})
	_saved = null
	return true


@abstract func _kind() -> String


func _keys_at(place: Transform3D) -> Dictionary:
	return {"kind": _kind(), "file": _Files.find(strokes_file)}.merged(_LayerLink.keys_of(place))


func _lack() -> String:
	return "" if strokes_file != "" else "It has no strokes yet. Select it, and use a brush."


func _scene() -> String:
	return owner.scene_file_path if owner != null else ""


func _bytes() -> PackedByteArray:
	return _strokes.save(_kind() == "paint")["bytes"]


# A copy of a node, or of its scene, has the same file until one of the two is edited.
func _is_shared() -> bool:
	var has_same_file: Callable = func(other: Node) -> bool: return _Files.find(other.strokes_file) == _Files.find(strokes_file)
	return _scene_of_file != _scene() or _others().any(has_same_file)


func _hash_on_disk() -> String:
	return FileAccess.get_md5(_Files.find(strokes_file)) if FileAccess.file_exists(_Files.find(strokes_file)) else ""


func _move_to(path: String) -> void:
	var kept: UnderfootNativeStrokes = _strokes
	strokes_file = path
	_strokes = kept


func _others() -> Array:
	var markers: Array = get_tree().get_nodes_in_group(_LayerLink.Marking.GROUP) if is_inside_tree() else []
	return markers.filter(func(marker: Node) -> bool: return marker.has_method(&"open_strokes") and marker != self)


# An update of the addon would replace its own folder.
func _new_path() -> String:
	var world_file: String = _Files.find(_link.world().get(&"world_file")) if _link.world() != null else ""
	var folder: String = world_file.get_base_dir() if world_file != "" and not world_file.begins_with("res://addons/") else "res://"
	var scene: String = _scene().get_file().get_basename()
	var stem: String = folder.path_join(((scene + "_" if scene != "" else "") + String(name).to_snake_case()).validate_filename())
	var taken: Array = _others().map(func(other: Node) -> String: return _Files.find(other.strokes_file))
	var path: String = "%s.%s" % [stem, _kind()]
	var number: int = 1
	while FileAccess.file_exists(path) or path in taken:
		number += 1
		path = "%s_%d.%s" % [stem, number, _kind()]
	return path
