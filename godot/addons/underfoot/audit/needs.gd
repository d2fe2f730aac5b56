@tool
extends RefCounted
## Finds the nodes that a key, a lock, a mark, a link or a platform names in its metadata [code]needs[/code].

## Of each name that several nodes have.
var errors: PackedStringArray = []

var _root: Node
## By their names in lower case.
var _nodes: Dictionary[String, Array] = {}


func _init(root: Node) -> void:
	_root = root


func note(node: Node3D) -> void:
	_nodes.get_or_add(node.name.to_lower(), []).append(node)


## Each is a [Node3D], or else a name that no node and no group has, which may be that of a world file's key.
func of(node: Node) -> Array:
	var given: Variant = node.get_meta(&"needs", [])
	var entries: Array = Array(given) if given is Array or given is PackedStringArray else [given]
	var needed: Array = []
	for entry: Variant in entries:
		if entry is NodePath:
			needed.append_array([node.get_node(entry)] if node.get_node_or_null(entry) is Node3D else [str(entry)])
		for word: String in str(entry).split(",", false) if entry is not NodePath else PackedStringArray():
			needed.append_array(_named(word.strip_edges(), node))
	var members: Array = []
	for one: Variant in needed:
		members.append_array(members_of(one) if one is Node else [one])
	return members


## The node itself, unless it only holds others together. Then it stands for those.
static func members_of(node: Node) -> Array:
	var parts: Array[Node] = node.get_children().filter(func(child: Node) -> bool: return child is Node3D and child is not VisualInstance3D)
	var is_plain: bool = node.get_class() in ["Node", "Node3D"] and node.get_script() == null and node.scene_file_path == ""
	if not is_plain or node is Node3D and (parts.size() < 2 or node.has_meta(&"needs")):
		return [node] if node is Node3D else []
	var members: Array = []
	for part: Node in parts:
		members.append_array(members_of(part))
	return members


func _named(word: String, asker: Node) -> Array:
	if word.is_empty():
		return []
	for base: Node in [_root, asker] if "/" in word else []:
		if base.get_node_or_null(word) is Node3D:
			return [base.get_node(word)]
	var members: Array = _root.get_tree().get_nodes_in_group(word).filter(func(node: Node) -> bool: return _root.is_ancestor_of(node))
	if not members.is_empty():
		return members
	var namesakes: Array = _nodes.get(word.to_lower(), [])
	if namesakes.size() > 1:
		errors.append("%s needs \"%s\", and %d nodes have that name; give its path, such as %s" % [asker.name, word, namesakes.size(), _root.get_path_to(namesakes[0])])
	return [word] if namesakes.is_empty() else namesakes
