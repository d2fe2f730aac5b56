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
const _USEC_IN_A_FRAME: int = 800

# A stand-in for each shape by its name, since Godot draws only the sum of a CSG tree.
var _twins: Dictionary[String, CSGPrimitive3D] = {}
# The form and the colour that each was last given.
var _copied: Dictionary[CSGPrimitive3D, Array] = {}
var _materials: Dictionary[Color, Material] = {}
var _labels: Array[Label3D] = []
# What is being drawn, with the names of its shapes that are left, and what is to be drawn after it.
var _whitebox: Whitebox
var _flags: Dictionary[String, String] = {}
var _left: Array[String] = []
var _next: Array = []


## [param flags] holds a few words for each shape that has something wrong, by its name.
func show_shapes(whitebox: Whitebox, flags: Dictionary[String, String]) -> void:
	_next = [whitebox, flags]


func is_current() -> bool:
	return _next.is_empty() and _left.is_empty()


## One frame's work. It finishes one whitebox before it takes the latest, or a drag would never reach the last shapes.
func advance() -> void:
	var deadline_usec: int = Time.get_ticks_usec() + _USEC_IN_A_FRAME
	if _left.is_empty() and not _next.is_empty():
		_begin(_next[0], _next[1])
		_next = []
	while not _left.is_empty() and Time.get_ticks_usec() < deadline_usec:
		_show(_left.pop_back())


func _begin(whitebox: Whitebox, flags: Dictionary[String, String]) -> void:
	_whitebox = whitebox
	_flags = flags
	_left = whitebox.nodes.keys()
	for label: Label3D in _labels:
		label.free()
	_labels = []
	for shape_name: String in _twins.keys():
		if not whitebox.nodes.has(shape_name):
			_free_twin(shape_name)


func _show(shape_name: String) -> void:
	var node: Variant = _whitebox.nodes[shape_name]
	var is_there: bool = is_instance_valid(node) and node.is_inside_tree()
	if is_there and _flags.has(shape_name):
		_add_label(_flags[shape_name], node.global_position)
	if _twins.has(shape_name) and not (is_there and node.get_class() == _twins[shape_name].get_class()):
		_free_twin(shape_name)
	if is_there and node is CSGPrimitive3D:
		if not _twins.has(shape_name):
			_twins[shape_name] = _make_twin(node)
		_copy(node, _twins[shape_name], _whitebox.readings[node], FLAGGED if _flags.has(shape_name) else COLORS[node.operation])


func _free_twin(shape_name: String) -> void:
	_copied.erase(_twins[shape_name])
	_twins[shape_name].free()
	_twins.erase(shape_name)


func _make_twin(node: CSGShape3D) -> CSGPrimitive3D:
	var twin: CSGPrimitive3D = ClassDB.instantiate(node.get_class())
	twin.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(twin)
	return twin


func _copy(node: CSGShape3D, twin: CSGPrimitive3D, reading: Whitebox.Reading, color: Color) -> void:
	var shown: Array = [reading.form, color]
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
