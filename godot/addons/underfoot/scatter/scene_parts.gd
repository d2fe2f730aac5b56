@tool
extends RefCounted
## Lists the meshes of a Mesh or a PackedScene. It makes no node, since that is not safe on a worker: a node calls the
## rendering and physics servers, and runs its script.


## One mesh, where it stands and as it is drawn there.
class Part:
	extends RefCounted
	var mesh: Mesh
	var place: Transform3D
	## Its node's name, then its ancestors', in lower case.
	var names: PackedStringArray
	## Those that the scene gives its node.
	var properties: Dictionary
	## The names of those of them that are hidden.
	var hidden: PackedStringArray

	func material_of(surface: int) -> Material:
		for key: String in ["material_override", "surface_material_override/%d" % surface]:
			if properties.get(key) is Material:
				return properties[key]
		return mesh.surface_get_material(surface)


static func of(resource: Resource) -> Array[Part]:
	var nodes: Dictionary[String, Dictionary] = {}
	if resource is Mesh:
		nodes["/"] = {"name": "", "class": &"MeshInstance3D", "properties": {"mesh": resource}}
	elif resource is PackedScene:
		_read(resource, "/", nodes)
	var parts: Array[Part] = []
	var spatial: Dictionary[String, Part] = {}
	for path: String in nodes:
		var parent: Part = Part.new() if path == "/" else spatial.get(path.get_base_dir())
		if parent == null or not _is(nodes[path], &"Node3D"):
			continue
		var part: Part = Part.new()
		part.properties = nodes[path]["properties"]
		part.place = parent.place * _transform_of(part.properties)
		part.names = PackedStringArray([(nodes[path]["name"] as String).to_lower()]) + parent.names
		part.hidden = parent.hidden if part.properties.get("visible", true) else parent.hidden + part.names.slice(0, 1)
		spatial[path] = part
		if _is(nodes[path], &"MeshInstance3D") and part.properties.get("mesh") is Mesh:
			part.mesh = part.properties["mesh"]
			parts.append(part)
	return parts


# A scene that is instanced or inherited is read first, and what the outer one changes is laid over it.
static func _read(scene: PackedScene, root: String, nodes: Dictionary[String, Dictionary]) -> void:
	var state: SceneState = scene.get_state()
	for index: int in state.get_node_count():
		var path: String = root.path_join(state.get_node_path(index)).simplify_path()
		if state.get_node_instance(index) != null:
			_read(state.get_node_instance(index), path, nodes)
		var node: Dictionary = nodes.get_or_add(path, {"class": state.get_node_type(index), "properties": {}})
		node["name"] = String(state.get_node_name(index))
		for property: int in state.get_node_property_count(index):
			node["properties"][String(state.get_node_property_name(index, property))] = state.get_node_property_value(index, property)


static func _is(node: Dictionary, base: StringName) -> bool:
	return ClassDB.class_exists(node["class"]) and ClassDB.is_parent_class(node["class"], base)


# The editor saves a transform. A scene that was typed may have its parts.
static func _transform_of(properties: Dictionary) -> Transform3D:
	var basis: Basis = Basis.from_euler(properties.get("rotation", Vector3.ZERO)).scaled_local(properties.get("scale", Vector3.ONE))
	return properties.get("transform", Transform3D(basis, properties.get("position", Vector3.ZERO)))
