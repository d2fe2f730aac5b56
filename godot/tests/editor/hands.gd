@tool
extends "driver.gd"
## A mouse and a keyboard. Their events take the way that real ones do.

var _mouse_at = Vector2.ZERO
var _held = 0


func _frames(count):
	for frame in count:
		await get_tree().process_frame


func _send(event, modifiers):
	event.ctrl_pressed = modifiers & KEY_MASK_CTRL != 0
	event.shift_pressed = modifiers & KEY_MASK_SHIFT != 0
	Input.parse_input_event(event)
	await _frames(2)


func _hold_key(code, pressed):
	var event = InputEventKey.new()
	event.keycode = code & KEY_CODE_MASK
	event.physical_keycode = event.keycode
	event.pressed = pressed
	await _send(event, code)


func _key(code):
	await _hold_key(code, true)
	await _hold_key(code, false)


func _type(text):
	for letter in text:
		var event = InputEventKey.new()
		event.unicode = letter.unicode_at(0)
		event.pressed = true
		await _send(event, 0)


func _move(to, modifiers = 0):
	var event = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = to - _mouse_at
	event.button_mask = _held
	_mouse_at = to
	await _send(event, modifiers)


func _press(button, pressed, modifiers = 0):
	var event = InputEventMouseButton.new()
	event.position = _mouse_at
	event.global_position = _mouse_at
	event.button_index = button
	event.pressed = pressed
	_held = 1 << button - 1 if pressed and button <= MOUSE_BUTTON_MIDDLE else 0
	event.button_mask = _held
	await _send(event, modifiers)


func _click(at, button = MOUSE_BUTTON_LEFT):
	if at is Control:
		at = at.get_global_rect().get_center() + (Vector2(at.get_window().position) if at.get_window() != get_window() else Vector2.ZERO)
	await _move(at)
	await _press(button, true)
	await _press(button, false)


func _drag(points, button = MOUSE_BUTTON_LEFT, modifiers = 0):
	await _move(points[0])
	await _press(button, true, modifiers)
	for point in points.slice(1):
		await _move(point, modifiers)
	await _press(button, false, modifiers)


## By its name, after that of the one it is in.
func _control(path):
	var control = EditorInterface.get_base_control()
	for part in path.split("/"):
		control = control.find_child(part, true, false)
	_check(control.is_visible_in_tree(), path + " is shown")
	return control


func _choose(button, words):
	await _click(button)
	var menu = button.get_popup()
	for step in menu.item_count + 1:
		if menu.get_focused_item() < 0 or menu.get_item_text(menu.get_focused_item()) != words:
			await _key(KEY_DOWN)
	_check(menu.visible and menu.get_item_text(menu.get_focused_item()) == words, "the menu has " + words)
	await _key(KEY_ENTER)


func _fill_in(field, value):
	await _click(field)
	await _key(KEY_MASK_CTRL | KEY_A)
	await _type(str(value))
	await _key(KEY_ENTER)


## Of the selected node.
func _set_in_inspector(property, value):
	var filter = EditorInterface.get_inspector().find_parent("Inspector").find_children("*", "LineEdit", true, false).filter(
			func(each): return each.placeholder_text == "Filter Properties")[0]
	await _fill_in(filter, property.capitalize().trim_suffix(" M"))
	await _pause(0.3)
	for section in EditorInterface.get_inspector().find_children("*", "EditorInspectorSection", true, false):
		if section.is_visible_in_tree() and section.get_vbox().get_child_count() > 0 and not section.get_vbox().is_visible_in_tree():
			await _click(section)
	var editors = func(kind):
		var rows = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
		return rows.filter(func(row): return row.get_edited_property() == property)[0].find_children("*", kind, true, false)
	if value is bool:
		await _click(editors.call("CheckBox")[0])
	elif value is String:
		await _choose(editors.call("OptionButton")[0], value)
	for axis in 3 if value is Vector3 else 1 if value is float else 0:
		await _fill_in(editors.call("EditorSpinSlider")[axis], snappedf(value[axis] if value is Vector3 else value, 0.01))
		await _pause(0.3)
	await _click(filter)
	await _key(KEY_MASK_CTRL | KEY_A)
	await _key(KEY_BACKSPACE)


func _scene_dock():
	return EditorInterface.get_base_control().find_children("*", "SceneTreeEditor", true, false).filter(
			func(each): return each.get_window() == get_window())[0].find_children("*", "Tree", true, false)[0]


func _select(node):
	var tree = _scene_dock()
	await _pause(0.2)
	while not tree.is_visible_in_tree():
		await _pause(0.2)
	var item = tree.get_root()
	while item.get_text(0) != node.name:
		item = item.get_next_in_tree()
	tree.scroll_to_item(item)
	await _frames(2)
	var area = tree.get_item_area_rect(item, 0)
	await _click(tree.global_position + area.position + area.size * Vector2(0.55, 0.5))
	await _pause(0.2)
	_check(EditorInterface.get_selection().get_selected_nodes() == [node], node.name + " is selected")


## Through the dialog that [param shortcut] opens. Returns the new node.
func _add_from_dialog(words, parent, shortcut = KEY_MASK_CTRL | KEY_A):
	await _select(parent)
	await _move(_scene_dock().get_global_rect().end - Vector2(20, 20))
	await _key(shortcut)
	await _pause(0.5)
	for switch in get_window().find_children("*", "CheckButton", true, false):
		if switch.text == "Addons" and switch.is_visible_in_tree() and not switch.button_pressed:
			await _click(switch)
	await _type(words)
	await _pause(0.5)
	await _key(KEY_ENTER)
	await _pause(0.5)
	return parent.get_child(-1)


func _view():
	return EditorInterface.get_editor_viewport_3d()


func _on_screen(point):
	return _view().get_parent().global_position + _view().get_camera_3d().unproject_position(point)


func _let_camera_rest():
	var before = Transform3D()
	while not _view().get_camera_3d().global_transform.is_equal_approx(before):
		before = _view().get_camera_3d().global_transform
		await _pause(0.1)


## Turns the wheel and pans until [param point] is in the middle of the view, and about that far away.
func _look_at(point, distance_m):
	var middle = _view().get_parent().get_global_rect().get_center()
	var camera = _view().get_camera_3d()
	await _move(middle)
	for attempt in 60:
		await _let_camera_rest()
		var ratio = -camera.to_local(point).z / distance_m
		var off = (_on_screen(point) - middle).limit_length(250)
		if absf(ratio - 1) > 0.1:
			for notch in clampi(int(absf(ratio - 1) * 8), 1, 8):
				await _click(middle, MOUSE_BUTTON_WHEEL_UP if ratio > 1 else MOUSE_BUTTON_WHEEL_DOWN)
		if ratio > 0 and off.length() > 30:
			await _hold_key(KEY_SHIFT, true)
			await _drag([middle, middle - off * 0.6], MOUSE_BUTTON_MIDDLE, KEY_MASK_SHIFT)
			await _hold_key(KEY_SHIFT, false)
		elif absf(ratio - 1) <= 0.1:
			return
	_check(false, "the view reaches %s" % point)


func _orbit_to(yaw_deg, pitch_deg):
	var middle = _view().get_parent().get_global_rect().get_center()
	var angles = _view().get_camera_3d().global_rotation_degrees
	await _drag([middle, middle + Vector2(angles.y - yaw_deg, angles.x + pitch_deg) * 4], MOUSE_BUTTON_MIDDLE)
	await _let_camera_rest()


func _pick_in_palette(id):
	var palette = _control("UnderfootPalette")
	while palette.item_count == 0 or palette.get_item_icon(palette.item_count - 1).get_width() == 1:
		await _pause(0.2)
	var index = range(palette.item_count).map(palette.get_item_text).find(id)
	while palette.get_item_rect(index).get_center().y - palette.get_v_scroll_bar().value > palette.size.y - 8:
		await _click(palette, MOUSE_BUTTON_WHEEL_DOWN)
	while palette.get_item_rect(index).get_center().y - palette.get_v_scroll_bar().value < 8:
		await _click(palette, MOUSE_BUTTON_WHEEL_UP)
	await _click(palette.global_position + palette.get_item_rect(index).get_center() - Vector2(0, palette.get_v_scroll_bar().value))
