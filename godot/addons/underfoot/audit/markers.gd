@tool
extends Node3D
## Shows each finding of a report where it is, through whatever is in front of it.


func _init(findings: Array) -> void:
	top_level = true
	for index: int in findings.size():
		var finding: Dictionary = findings[index]
		var color: Color = (finding["color"] as Color).darkened(0.5 if finding["accepted"] else 0.0)
		for place: Vector3 in finding["places"]:
			_add_label("+", place, color)
		_add_label("%d %s" % [index + 1, finding["kind"]], finding["at"], color).offset.y = 36.0


func _add_label(text: String, at: Vector3, color: Color) -> Label3D:
	var label: Label3D = Label3D.new()
	label.text = text
	label.position = at
	label.modulate = color
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.fixed_size = true
	label.pixel_size = 0.0012
	add_child(label)
	return label
