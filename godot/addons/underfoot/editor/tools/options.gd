@tool
extends HFlowContainer
## The settings of the tool in hand, under the 3D view.

var _controls: Dictionary[String, Control] = {}
var _hint: Label = Label.new()
var _picture: String = ""
var _picture_dialog: EditorFileDialog = EditorFileDialog.new()


func _init() -> void:
	name = "UnderfootOptions"
	_add_number("size_m", "Size", 1.0, 256.0, 16.0, "m").exp_edit = true
	_add_number("strength", "Strength", 0.01, 1.0, 0.5)
	_add_number("falloff", "Falloff", 0.0, 1.0, 0.7)
	_add_number("density", "Density", 0.0, 1.0, 0.6)
	_add_number("apart_m", "Apart", 0.2, 32.0, 4.0, "m")
	_add_number("spacing_m", "Spacing", 0.0, 50.0, 0.0, "m").tooltip_text = "With 0 they stand end to end."
	_add("target", OptionButton.new())
	(_add("only", CheckBox.new()) as CheckBox).text = "Only where painted"
	var button: Button = _add("picture", Button.new())
	button.tooltip_text = "A picture gives the brush its shape: white acts fully, and black not at all."
	button.pressed.connect(_on_picture_pressed)
	_set_picture("")
	_picture_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_picture_dialog.filters = ["*.png, *.exr, *.jpg, *.jpeg, *.tif, *.tiff;Pictures"]
	_picture_dialog.file_selected.connect(_set_picture)
	add_child(_picture_dialog)
	_hint.modulate.a = 0.7
	add_child(_hint)


## Shows just those, with [param targets] to choose among.
func offer(keys: PackedStringArray, targets: PackedStringArray, hint: String) -> void:
	for key: String in _controls:
		_controls[key].visible = key in keys
	var choices: OptionButton = _controls["target"]
	var chosen: String = choices.text
	choices.clear()
	for choice: String in targets:
		choices.add_item(choice)
	if not targets.is_empty():
		choices.select(maxi(targets.find(chosen), 0))
	_hint.text = hint


func number(key: String) -> float:
	return (_controls[key] as Range).value


func set_number(key: String, value: float) -> void:
	(_controls[key] as Range).value = value


func target() -> String:
	return (_controls["target"] as OptionButton).text


func is_only() -> bool:
	return (_controls["only"] as CheckBox).button_pressed


func picture() -> String:
	return _picture


func _add(key: String, control: Control) -> Control:
	control.name = key.to_pascal_case()
	_controls[key] = control
	add_child(control)
	return control


func _add_number(key: String, words: String, low: float, high: float, value: float, unit: String = "") -> EditorSpinSlider:
	var slider: EditorSpinSlider = _add(key, EditorSpinSlider.new())
	slider.label = words
	slider.min_value = low
	slider.max_value = high
	slider.step = 0.01
	slider.value = value
	slider.suffix = unit
	slider.custom_minimum_size.x = 140.0 * EditorInterface.get_editor_scale()
	return slider


func _on_picture_pressed() -> void:
	if _picture == "":
		_picture_dialog.popup_file_dialog()
	else:
		_set_picture("")


func _set_picture(path: String) -> void:
	_picture = path
	(_controls["picture"] as Button).text = "Picture..." if path == "" else "Clear " + path.get_file()
