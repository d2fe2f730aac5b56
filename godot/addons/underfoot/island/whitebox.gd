@tool
extends RefCounted
## The CSG nodes under an island, read as a whitebox file.

const _OPERATIONS: Array[String] = ["union", "intersect", "subtract"]
# Godot's default cylinder has eight sides and stands for a round one. Fewer are meant.
const _LEAST_ROUND_SIDES: int = 8

## The file's JSON.
var text: String
## By the name that each shape has in it, which is its path from the island.
var nodes: Dictionary[String, CSGShape3D] = {}
## Why a node is left out or taken for something else, by its name.
var notes: Dictionary[String, String] = {}

var _island: Node3D


## [param space] takes the island's own space to the whitebox's.
func _init(island: Node3D, space: Transform3D, settings: Dictionary) -> void:
	_island = island
	var shapes: Array[Dictionary] = []
	_add_children(island, space, shapes)
	text = JSON.stringify({"format": 1}.merged(settings).merged({"shapes": shapes}), "  ", false) + "\n"


# A plain Node3D is only a folder.
func _add_children(parent: Node, place: Transform3D, shapes: Array[Dictionary]) -> void:
	for child: Node in parent.get_children():
		if child is not Node3D or not (child as Node3D).visible or child is CollisionObject3D or child.has_method(&"finalize"):
			continue
		var transform: Transform3D = place * (child as Node3D).transform
		if child is CSGShape3D:
			_add_shape(child, transform, shapes)
		else:
			_add_children(child, transform, shapes)


func _add_shape(node: CSGShape3D, transform: Transform3D, shapes: Array[Dictionary]) -> void:
	var name: String = str(_island.get_path_to(node))
	nodes[name] = node
	var shape: Dictionary = _describe(node, name)
	if shape.is_empty():
		return
	if node.use_collision and node.is_root_shape():
		notes[name] = "its own collision is on, and would stand beside the island's; turn use_collision off"
	shape.merge({"name": name, "op": _OPERATIONS[node.operation], "at": _numbers(transform.origin)})
	var children: Array[Dictionary] = []
	var basis: Basis = transform.basis
	if shape["shape"] == "polygon" and node is CSGCylinder3D:
		# A prism is a polygon stood upright, in a group so that its children are not.
		children.append({"shape": "polygon", "points": shape["points"], "depth": shape["depth"], "name": name,
				"at": [0, -shape["depth"] / 2.0, 0], "rotate_deg": [90, 0, 0]})
		shape = {"shape": "group", "name": name, "op": shape["op"], "at": shape["at"]}
	if basis != Basis.IDENTITY:
		shape["basis"] = [_numbers(basis.x), _numbers(basis.y), _numbers(basis.z)]
	if node.is_in_group(&"crisp"):
		shape["crisp"] = true
	_add_children(node, Transform3D.IDENTITY, children)
	if not children.is_empty():
		shape["children"] = children
	shapes.append(shape)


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
