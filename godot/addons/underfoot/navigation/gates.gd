@tool
extends RefCounted
## Which gates are shut. A gate's whole name is its node's path, such as [code]./House/Door[/code], and the last part
## of that stands for all its namesakes.

## Whole and short names, in lower case.
var shut: PackedStringArray = []

## The name by which each node was shut, by its instance id. Its path may have changed since.
var _shut_as: Dictionary[int, String] = {}


## The whole name of a door's body, or of a map's, in a navigation that names gates from [param root].
static func name_of(door: Node, root: Node) -> String:
	if door.has_meta(&"entity") and door.get_parent() is UnderfootMap:
		return prefix_of(door.get_parent(), root) + door.get_meta(&"entity")
	# The dot tells it from its short name.
	return "./" + (str(door.name) if door == root else str(root.get_path_to(door)))


## What the names of a map's doors begin with.
static func prefix_of(map: Node, root: Node) -> String:
	return "./" if map == root else "./%s/" % root.get_path_to(map)


## One name for each of the [param known] gates: its short one, unless another has that too.
static func listed(known: Array) -> PackedStringArray:
	var namesakes: Dictionary[String, Dictionary] = {}
	for whole: String in known:
		namesakes.get_or_add(_short(whole).to_lower(), {})[whole] = true
	var names: PackedStringArray = []
	for group: Dictionary in namesakes.values():
		names.append_array(group.keys() if group.size() > 1 else [_short(group.keys()[0])])
	return names


func is_shut(whole: String) -> bool:
	return whole.to_lower() in shut or _short(whole).to_lower() in shut


## [param gate] is a name or a node. Returns whether it is one of the [param known] whole names.
func set_shut(gate: Variant, shuts: bool, known: Array, root: Node) -> bool:
	var own: String = (name_of(gate, root) if gate is Node else str(gate)).to_lower()
	if gate is Node:
		var id: int = (gate as Node).get_instance_id()
		own = _shut_as.get(id, own)
		_shut_as.erase(id)
		if shuts:
			_shut_as[id] = own
	var wholes: Array = known.map(func(whole: String) -> String: return whole.to_lower())
	# Its namesakes were shut with it, and stay so.
	if not shuts and own != _short(own) and _short(own) in shut:
		shut.erase(_short(own))
		shut.append_array(wholes.filter(func(whole: String) -> bool: return _short(whole) == _short(own)))
	var is_meant: Callable = func(whole: String) -> bool: return own == whole or own == _short(whole)
	shut = Array(shut).filter(func(each: String) -> bool: return not is_meant.call(each))
	if shuts:
		shut.append(own)
	return wholes.any(is_meant)


## Keeps a door shut that has been read again under another path.
func follow_rename(door: Node, root: Node) -> void:
	var earlier: String = _shut_as.get(door.get_instance_id(), "")
	if earlier in shut:
		_shut_as[door.get_instance_id()] = name_of(door, root).to_lower()
		shut[shut.find(earlier)] = _shut_as[door.get_instance_id()]


static func _short(whole: String) -> String:
	return whole.substr(whole.rfind("/") + 1)
