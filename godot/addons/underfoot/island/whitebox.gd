@tool
extends RefCounted
## The CSG nodes under an island, read as a whitebox file, at once or over several frames.

const _OPERATIONS: Array[String] = ["union", "intersect", "subtract"]
# Godot's default cylinder has eight sides and stands for a round one. Fewer are meant.
const _LEAST_ROUND_SIDES: int = 8

## The file's JSON.
var text: String
## By the name that each shape has in it, which is its path from the island.
var nodes: Dictionary[String, CSGShape3D] = {}
## Why a node is left out or taken for something else, by its name.
var notes: Dictionary[String, String] = {}

## What was made of each node. A later reading takes over those that have not changed.
var readings: Dictionary[CSGShape3D, Reading] = {}

var _earlier: Dictionary[CSGShape3D, Reading] = {}
var _head: String
## From the island down to the node that is being read.
var _open: Array[Siblings] = []


class Reading:
	extends RefCounted

	## All that the rest comes from. The form is what gives a primitive its size.
	var source: Array
	var form: Array
	## The shape's JSON up to its last key, and that of a child which stands in for it. Both may be empty.
	var text: String = ""
	var own_child: String = ""
	var note: String = ""


## The nodes under one parent, as far as they have been read. A plain Node3D is only a folder, and has no `reading`.
class Siblings:
	extends RefCounted

	## The next is the last.
	var left: Array
	var path: String
	var place: Transform3D
	var indent: String
	var reading: Reading
	var shapes: Array[String] = []

	func _init(parent: Node, parent_path: String, parent_place: Transform3D, text_indent: String) -> void:
		left = parent.get_children()
		left.reverse()
		path = parent_path
		place = parent_place
		indent = text_indent


## [param space] takes the island's own space to the whitebox's. Nothing is known until [method read] has returned true.
func _init(island: Node3D, space: Transform3D, settings: Dictionary, earlier: Dictionary[CSGShape3D, Reading]) -> void:
	_earlier = earlier
	_head = _opened({"format": 1}.merged(settings), "")
	_open = [Siblings.new(island, "", space, "    ")]


## Goes on reading for about that long. Returns whether it has read all.
func read(budget_usec: float = INF) -> bool:
	var deadline_usec: float = Time.get_ticks_usec() + budget_usec
	while not _open.is_empty():
		var siblings: Siblings = _open[-1]
		if not siblings.left.is_empty():
			if Time.get_ticks_usec() > deadline_usec:
				return false
			_add_next(siblings)
			continue
		_open.pop_back()
		if _open.is_empty():
			text = _head + _closed("shapes", siblings.shapes, "") + "\n"
		elif siblings.reading != null:
			_open[-1].shapes.append(_whole(siblings.reading, siblings.shapes, _open[-1].indent))
		else:
			_open[-1].shapes.append_array(siblings.shapes)
	_earlier = {}
	return true


# The text is put together from its shapes' own, and is what JSON.stringify would give for the whole. A finalized island
# keeps a hash of it.
func _opened(object: Dictionary, indent: String) -> String:
	return JSON.stringify(object, "  ", false).trim_suffix("\n}").indent(indent)


func _closed(key: String, items: PackedStringArray, indent: String) -> String:
	var list: String = "[\n" + ",\n".join(items) + "\n" + indent + "  ]" if not items.is_empty() else "[]"
	return ',\n%s  "%s": ' % [indent, key] + list + "\n" + indent + "}"


func _add_next(siblings: Siblings) -> void:
	var child: Variant = siblings.left.pop_back()
	if not is_instance_valid(child) or child is not Node3D or not child.visible:
		return
	if child is CSGShape3D:
		_add_shape(child, siblings)
	elif child is not CollisionObject3D and not child.has_method(&"finalize"):
		_open.append(Siblings.new(child, siblings.path + child.name + "/", siblings.place * child.transform, siblings.indent))


func _add_shape(node: CSGShape3D, siblings: Siblings) -> void:
	var name: String = siblings.path + node.name
	var transform: Transform3D = siblings.place * node.transform
	var source: Array = [name, transform, siblings.indent, node.operation, node.use_collision, node.is_in_group(&"crisp")]
	var form: Array = _form_of(node)
	var reading: Reading = _earlier.get(node)
	if reading == null or reading.source != source or reading.form != form:
		reading = _read(node, name, transform, siblings.indent)
		reading.source = source
		reading.form = form
	nodes[name] = node
	readings[node] = reading
	if reading.note != "":
		notes[name] = reading.note
	if reading.text != "" and node.get_child_count() == 0:
		siblings.shapes.append(_whole(reading, [], siblings.indent))
	elif reading.text != "":
		_open.append(Siblings.new(node, name + "/", Transform3D.IDENTITY, siblings.indent + "    "))
		_open[-1].reading = reading


func _whole(reading: Reading, children: PackedStringArray, indent: String) -> String:
	if reading.own_child != "":
		children.insert(0, reading.own_child)
	return reading.text + (_closed("children", children, indent) if not children.is_empty() else "\n" + indent + "}")


func _form_of(node: CSGShape3D) -> Array:
	if node is CSGBox3D:
		return [node.flip_faces, node.size]
	if node is CSGSphere3D:
		return [node.flip_faces, node.radius]
	if node is CSGCylinder3D:
		return [node.flip_faces, node.radius, node.height, node.sides, node.cone]
	if node is CSGTorus3D:
		return [node.flip_faces, node.inner_radius, node.outer_radius]
	return [node.flip_faces, node.polygon, node.mode, node.depth, node.spin_degrees] if node is CSGPolygon3D else []


func _read(node: CSGShape3D, name: String, transform: Transform3D, indent: String) -> Reading:
	var reading: Reading = Reading.new()
	var shape: Dictionary = _describe(node, name)
	if not shape.is_empty() and node.use_collision and node.is_root_shape():
		notes[name] = "its own collision is on, and would stand beside the island's; turn use_collision off"
	reading.note = notes.get(name, "")
	if shape.is_empty():
		return reading
	shape.merge({"name": name, "op": _OPERATIONS[node.operation], "at": _numbers(transform.origin)})
	if shape["shape"] == "polygon" and node is CSGCylinder3D:
		# A prism is a polygon stood upright, in a group so that its children are not.
		var prism: Dictionary = {"shape": "polygon", "points": shape["points"], "depth": shape["depth"], "name": name,
				"at": [0, -shape["depth"] / 2.0, 0], "rotate_deg": [90, 0, 0]}
		reading.own_child = JSON.stringify(prism, "  ", false).indent(indent + "    ")
		shape = {"shape": "group", "name": name, "op": shape["op"], "at": shape["at"]}
	if transform.basis != Basis.IDENTITY:
		shape["basis"] = [_numbers(transform.basis.x), _numbers(transform.basis.y), _numbers(transform.basis.z)]
	if node.is_in_group(&"crisp"):
		shape["crisp"] = true
	reading.text = _opened(shape, indent)
	return reading


func _describe(node: CSGShape3D, name: String) -> Dictionary:
	if node is CSGPrimitive3D and (node as CSGPrimitive3D).flip_faces:
		notes[name] = "flip_faces is not supported, and is taken as off"
	if node is CSGBox3D:
		return {"shape": "box", "size": _numbers((node as CSGBox3D).size)}
	if node is CSGSphere3D:
		return {"shape": "sphere", "radius": _number((node as CSGSphere3D).radius)}
	if node is CSGCylinder3D:
		return _describe_cylinder(node, name)
	if node is CSGTorus3D:
		var radii: Array[float] = [(node as CSGTorus3D).inner_radius, (node as CSGTorus3D).outer_radius]
		return {"shape": "torus", "inner_radius": _number(radii.min()), "outer_radius": _number(radii.max())}
	if node is CSGPolygon3D:
		return _describe_polygon(node, name)
	if node is CSGCombiner3D:
		return {"shape": "group"}
	notes[name] = "a %s is not supported, and is left out; build it from the other CSG shapes" % node.get_class()
	return {}


func _describe_cylinder(node: CSGCylinder3D, name: String) -> Dictionary:
	if node.sides < _LEAST_ROUND_SIDES and node.cone:
		notes[name] = "a pyramid is not supported, and is taken for a round cone"
	elif node.sides < _LEAST_ROUND_SIDES:
		var corners: PackedVector2Array = []
		for side: int in node.sides:
			corners.append(Vector2.from_angle(TAU * side / node.sides) * node.radius)
		return {"shape": "polygon", "points": _points(corners), "depth": _number(node.height)}
	return {"shape": "cone" if node.cone else "cylinder", "radius": _number(node.radius), "height": _number(node.height)}


func _describe_polygon(node: CSGPolygon3D, name: String) -> Dictionary:
	if node.mode == CSGPolygon3D.MODE_DEPTH:
		return {"shape": "polygon", "points": _points(node.polygon), "depth": _number(node.depth)}
	if node.mode == CSGPolygon3D.MODE_SPIN and node.spin_degrees >= 360.0:
		return {"shape": "polygon", "points": _points(node.polygon), "spin": true}
	notes[name] = "a polygon along a path or a part turn is not supported, and is left out; use depth or a whole turn"
	return {}


# Rounded, so that a saved scene, which holds fewer digits than memory, gives the same text.
func _number(value: float) -> float:
	return snappedf(value, 0.00001) + 0.0 if is_finite(value) else 1e30


func _numbers(vector: Vector3) -> Array[float]:
	return [_number(vector.x), _number(vector.y), _number(vector.z)]


func _points(polygon: PackedVector2Array) -> Array:
	return Array(polygon).map(func(point: Vector2) -> Array: return [_number(point.x), _number(point.y)])
