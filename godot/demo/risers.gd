extends Node3D
## A deck with a row of risers to try the step rule on, and a flight of stairs.

## How far the deck's top is above the node.
const DECK_M: float = 0.15
const STONE: Color = Color(0.43, 0.42, 0.39)
const RADIUS_M: float = 4.5
const RISERS_M: Array[float] = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6]


func _ready() -> void:
	_add_block(AABB(Vector3(-3.8, -2.0, -4.2), Vector3(7.6, 2.0, 5.2)), Color(0.3, 0.27, 0.23))
	for i: int in RISERS_M.size():
		var block: AABB = AABB(Vector3(i * 0.9 - 3.7, 0.0, -4.1), Vector3(0.85, RISERS_M[i], 1.1))
		_add_block(block, STONE if RISERS_M[i] <= 0.5 else Color(0.45, 0.22, 0.18))
		var label: Label3D = Label3D.new()
		label.text = "%.2f m" % RISERS_M[i]
		label.font_size = 40
		label.position = block.get_center() + Vector3.UP * (DECK_M + RISERS_M[i] / 2.0 + 0.2)
		add_child(label)
	for i: int in 8:
		_add_block(AABB(Vector3(2.7, 0.0, -4.1), Vector3(1.0, 0.17 * (i + 1), 3.0 - 0.28 * i)), STONE)


func _add_block(block: AABB, color: Color) -> void:
	var box: CSGBox3D = CSGBox3D.new()
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	box.material = material
	box.size = block.size
	box.position = block.get_center() + Vector3.UP * DECK_M
	box.use_collision = true
	add_child(box)
