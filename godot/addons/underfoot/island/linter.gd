@tool
extends Node3D
## Draws each shape of a whitebox see-through, in the colour of its operation, and labels those that are flagged.

const Whitebox := preload("whitebox.gd")

## By [enum CSGShape3D.Operation].
const COLORS: Array[Color] = [Color(0.2, 0.8, 0.3), Color(0.25, 0.5, 1.0), Color(1.0, 0.25, 0.2)]
const FLAGGED: Color = Color(1.0, 0.85, 0.1)
# All that gives a CSG primitive its form.
const _FORM: Array[StringName] = [
	&"size", &"radius", &"height", &"sides", &"cone", &"inner_radius", &"outer_radius", &"ring_sides", &"radial_segments",
	&"rings", &"polygon", &"mode", &"depth", &"spin_degrees", &"spin_sides", &"mesh",
]

# A stand-in for each shape, since Godot draws only the sum of a CSG tree.
var _twins: Dictionary[CSGShape3D, CSGPrimitive3D] = {}
# The form and the colour that each was last given.
var _copied: Dictionary[CSGPrimitive3D, Array] = {}
var _materials: Dictionary[Color, Material] = {}
var _labels: Array[Label3D] = []


## [param flags] holds a few words for each shape that has something wrong, by its name.
func show_shapes(whitebox: Whitebox, flags: Dictionary[String, String]) -> void:
	var earlier: Dictionary[CSGShape3D, CSGPrimitive3D] = _twins
	_twins = {}
	for label: Label3D in _labels:
		label.free()
	_labels = []
	for shape_name: String in whitebox.nodes:
		if not is_instance_valid(whitebox.nodes[shape_name]) or not whitebox.nodes[shape_name].is_inside_tree():
			continue
		var node: CSGShape3D = whitebox.nodes[shape_name]
		if flags.has(shape_name):
			_add_label(flags[shape_name], node.global_position)
		if node is CSGPrimitive3D:
			_twins[node] = earlier[node] if earlier.has(node) else _make_twin(node)
			earlier.erase(node)
			_copy(node, _twins[node], whitebox.readings[node], FLAGGED if flags.has(shape_name) else COLORS[node.operation])
	for twin: CSGPrimitive3D in earlier.values():
		_copied.erase(twin)
		twin.free()


func _make_twin(node: CSGShape3D) -> CSGPrimitive3D:
	var twin: CSGPrimitive3D = ClassDB.instantiate(node.get_class())
	twin.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(twin)
	return twin


func _copy(node: CSGShape3D, twin: CSGPrimitive3D, reading: Whitebox.Reading, color: Color) -> void:
	var shown: Array = [reading.source[-1], color]
	if _copied.get(twin) != shown:
		_copied[twin] = shown
		for property: StringName in _FORM:
			if property in node and twin.get(property) != node.get(property):
				twin.set(property, node.get(property))
		twin.material_override = _material(color)
	if twin.global_transform != node.global_transform:
		twin.global_transform = node.global_transform


func _material(color: Color) -> Material:
	if not _materials.has(color):
		var material: StandardMaterial3D = StandardMaterial3D.new()
		material.albedo_color = Color(color, 0.55 if color == FLAGGED else 0.25)
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.no_depth_test = true
		material.emission_enabled = true
		material.emission = color * 0.5
		_materials[color] = material
	return _materials[color]


func _add_label(words: String, at: Vector3) -> void:
	var label: Label3D = Label3D.new()
	label.text = words
	label.modulate = FLAGGED
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.fixed_size = true
	label.pixel_size = 0.001
	label.render_priority = 2
	label.outline_render_priority = 1
	add_child(label)
	label.global_position = at
	_labels.append(label)
