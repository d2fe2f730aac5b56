@tool
extends VBoxContainer
## The tools beside the 3D view, for the [UnderfootWorld] or [UnderfootScatter] that is selected or holds the selection.

const Bench := preload("bench.gd")
const BrushTool := preload("brush_tool.gd")
const LineTool := preload("line_tool.gd")
const LiveWorld := preload("../../world/live_world.gd")
const Marking := preload("../../markers/marking.gd")
const Options := preload("options.gd")
const Palette := preload("palette.gd")
const PiecePicker := preload("piece_picker.gd")
const PieceTool := preload("piece_tool.gd")
const StampTool := preload("stamp_tool.gd")
const Tool := preload("tool.gd")

## A press and a release that are further apart are a drag.
const _CLICK_PX: float = 4.0

## It goes under the 3D view.
var panel: VBoxContainer = VBoxContainer.new()
var bench: Bench

var _options: Options = Options.new()
var _palette: Palette = Palette.new()
var _picker: PiecePicker
var _buttons: ButtonGroup = ButtonGroup.new()
var _tool: Tool
## What only a whole world has.
var _ground_controls: Array[Control] = []
var _pressed_at: Vector2
var _is_pressed: bool = false
var _in_hand: StyleBoxFlat = StyleBoxFlat.new()


func _init(undo: EditorUndoRedoManager) -> void:
	name = "UnderfootToolbox"
	bench = Bench.new(undo, _options)
	_picker = PiecePicker.new(bench)
	_buttons.allow_unpress = true
	_in_hand.bg_color = EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor").darkened(0.4)
	_in_hand.set_corner_radius_all(4)
	var brushes: Dictionary[String, Tool] = {}
	for kind: String in BrushTool.Kind:
		brushes[kind.capitalize()] = BrushTool.new(BrushTool.Kind[kind])
	_add_group("Sculpt", brushes, ["Raise", "Lower", "Smooth", "Flatten", "Slope", "Noise", "Erode", "Erase"])
	_add_group("Paint", brushes, ["Biome", "Density"])
	var layers: Dictionary[String, Tool] = {"Stamp": StampTool.new()}
	var kinds: Dictionary[String, GDScript] = {"Clearing": UnderfootFlatten, "Road": UnderfootRoad, "Trail": UnderfootTrail, "River": UnderfootRiver, "Lake": UnderfootLake, "Hole": UnderfootHole}
	for kind: String in kinds:
		layers[kind] = LineTool.new(kind, kinds[kind].new)
	_add_group("Layers", layers, layers.keys())
	_ground_controls.assign(get_children())
	_add_group("Pieces", {"Place": PieceTool.new(false), "Strew": PieceTool.new(true), "Row": LineTool.new("Row", UnderfootRow.new)}, ["Place", "Strew", "Row"])
	panel.add_child(_options)
	panel.add_child(_palette)
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)
	_follow_selection()


func _process(delta: float) -> void:
	if visible and not (is_instance_valid(bench.holder) and bench.holder.is_inside_tree()):
		_work_on(null)
	if _tool != null and bench.is_ready():
		_tool.work(delta)
		_palette.show_kit(bench.scatter.get_view().models)


## Returns whether the event was for a tool.
func take_input(camera: Camera3D, event: InputEvent) -> bool:
	var click: InputEventMouseButton = event as InputEventMouseButton
	var is_left: bool = click != null and click.button_index == MOUSE_BUTTON_LEFT and not (click.alt_pressed and click.pressed)
	if _tool == null or not bench.is_ready():
		if is_left:
			_watch_for_pick(camera, click)
		return false
	if event is InputEventKey:
		# An undo in the middle of a stroke could take its layer away.
		return event.is_pressed() and (_take_key((event as InputEventKey).keycode) or _is_pressed)
	_tool.pieces = _palette.chosen()
	var mouse: InputEventMouse = event as InputEventMouse
	if mouse == null or not is_left and (event is not InputEventMouseMotion or mouse.button_mask & ~MOUSE_BUTTON_MASK_LEFT != 0):
		return false
	var hit: Dictionary = bench.cast(camera.project_ray_origin(mouse.position), camera.project_ray_normal(mouse.position), _tool is not PieceTool)
	if not is_left:
		_tool.move(hit, event)
		return false
	_tool.release()
	var was_pressed: bool = _is_pressed
	_is_pressed = click.pressed
	if not click.pressed:
		return was_pressed
	if _tool.uses_pieces and _tool.pieces.is_empty():
		bench.complain("Choose a piece in the palette first.")
	elif not hit.is_empty():
		_tool.press(hit, click)
	return true


func _add_group(title: String, tools: Dictionary[String, Tool], names: Array) -> void:
	var heading: Label = Label.new()
	heading.text = title
	heading.theme_type_variation = &"HeaderSmall"
	add_child(heading)
	var grid: GridContainer = GridContainer.new()
	grid.columns = 2
	add_child(grid)
	for tool_name: String in names:
		var tool: Tool = tools[tool_name]
		tool.bench = bench
		tool.finished.connect(_on_finished)
		var button: Button = Button.new()
		button.name = tool_name
		button.text = tool_name
		button.tooltip_text = tool.hint
		button.toggle_mode = true
		button.button_group = _buttons
		button.focus_mode = FOCUS_NONE
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.add_theme_stylebox_override(&"pressed", _in_hand)
		button.add_theme_stylebox_override(&"hover_pressed", _in_hand)
		button.toggled.connect(_on_toggled.bind(tool))
		grid.add_child(button)


func _on_toggled(is_on: bool, tool: Tool) -> void:
	if _tool != null and (is_on or _tool == tool):
		_tool.stop()
		_tool = null
	bench.cursor.hide()
	_is_pressed = false
	if is_on:
		_tool = tool
		_options.offer(tool.option_keys, tool.targets(), tool.hint)
		_palette.visible = tool.uses_pieces
	panel.visible = _tool != null


func _put_tool_down() -> void:
	if _buttons.get_pressed_button() != null:
		_buttons.get_pressed_button().button_pressed = false
	panel.visible = false


func _on_finished(node: Node3D) -> void:
	_put_tool_down()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)


func _take_key(key: Key) -> bool:
	if _tool.take_key(key):
		return true
	if key == KEY_ESCAPE:
		_put_tool_down()
	elif key == KEY_BRACKETLEFT or key == KEY_BRACKETRIGHT:
		_options.set_number("size_m", _options.number("size_m") * (1.25 if key == KEY_BRACKETRIGHT else 0.8))
	return key in [KEY_ESCAPE, KEY_BRACKETLEFT, KEY_BRACKETRIGHT]


func _follow_selection() -> void:
	_picker.follow_selection()
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var node: Node = selected[0] if not selected.is_empty() else null
	if node != null and node.is_in_group(Marking.GROUP) and Marking.scatter_of(node) != null:
		node = Marking.scatter_of(node)
	while node != null and node is not UnderfootWorld and (node is not UnderfootScatter or Marking.is_own_scatter(node)):
		node = node.get_parent()
	# Undo can take the selected layer away, and the tools stay for the next try.
	if node != null or not selected.is_empty() or not is_instance_valid(bench.holder):
		_work_on(node)


func _work_on(node: Node3D) -> void:
	if node == null or not is_same(node, bench.holder):
		_put_tool_down()
		bench.work_on(node)
	visible = node != null
	for control: Control in _ground_controls:
		control.visible = node is UnderfootWorld


func _watch_for_pick(camera: Camera3D, click: InputEventMouseButton) -> void:
	if click.pressed:
		_pressed_at = click.position
	elif click.position.distance_to(_pressed_at) < _CLICK_PX:
		_pick.call_deferred(camera.project_ray_origin(click.position), camera.project_ray_normal(click.position))


# The editor has seen the click by now, and has selected nothing unless it met one of the scene's own nodes.
func _pick(from: Vector3, way: Vector3) -> void:
	if not EditorInterface.get_selection().get_selected_nodes().is_empty():
		return
	_picker.follow_selection()
	var earlier: Node3D = bench.holder if is_instance_valid(bench.holder) else null
	for holder: Node in get_tree().get_nodes_in_group(LiveWorld.GROUP):
		var root: Node = EditorInterface.get_edited_scene_root()
		if holder is UnderfootTerrain or holder != root and holder.owner != root:
			continue
		bench.work_on(holder)
		if bench.is_ready() and _picker.pick(from, way):
			return
	bench.work_on(earlier)
