@tool
class_name UnderfootTerrain
extends StaticBody3D
## Draws a world file's ground in its biomes' colours, and makes it solid.
##
## It builds the whole ground at once, in one level of detail. Flat ground is drawn for 2 km round
## the origin and is solid everywhere. Each of the file's islands becomes an [UnderfootIsland] child.

const _Files := preload("../common/files.gd")
const _Glb := preload("../common/glb.gd")

## The world file, usually the same as an [UnderfootScatter]'s.
@export_file("*.json") var world_file: String = "":
	set(value):
		world_file = value
		if is_node_ready():
			reload()

var _parts: Array[Node] = []
var _problems: PackedStringArray = []


func _ready() -> void:
	reload()


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Reads the world file again.
func reload() -> void:
	for part: Node in _parts:
		part.free()
	_parts = []
	_problems = []
	if world_file.is_empty():
		_problems.append("Set world_file to a world's JSON file.")
	else:
		_build(UnderfootNativeGround.new().load(ResourceUID.ensure_path(world_file), _Files.new()))
	update_configuration_warnings()


func _build(ground: Dictionary) -> void:
	if ground.has("error"):
		_problems.append(ground["error"])
		if not Engine.is_editor_hint():
			push_warning("UnderfootTerrain: ", ground["error"])
		return
	var bounds: Rect2 = ground["bounds"]
	var painted: ShaderMaterial = ShaderMaterial.new()
	painted.shader = preload("ground.gdshader")
	var swap: Callable = func(own: Material, _mesh: int, _surface: int) -> Material:
		return painted if own != null and own.resource_name == "vertex_colors" else own
	for mesh: Mesh in _Glb.meshes_of(ground["glb"], swap):
		var chunk: MeshInstance3D = MeshInstance3D.new()
		chunk.mesh = mesh
		chunk.position = Vector3(bounds.position.x, 0.0, bounds.position.y)
		_add_part(chunk)
	for entry: Dictionary in ground["islands"]:
		var island: UnderfootIsland = UnderfootIsland.new()
		island.name = (entry["name"] as String).validate_node_name()
		island.whitebox_file = entry["file"]
		island.transform = entry["transform"]
		_add_part(island)
	if not Engine.is_editor_hint():
		_add_part(_make_collision(ground["solid"], bounds))


func _add_part(part: Node) -> void:
	_parts.append(part)
	add_child(part)


func _make_collision(solid: Variant, bounds: Rect2) -> CollisionShape3D:
	var collision: CollisionShape3D = CollisionShape3D.new()
	if solid == null:
		collision.shape = WorldBoundaryShape3D.new()
	elif solid.has("faces"):
		var triangles: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		triangles.backface_collision = true
		triangles.set_faces(solid["faces"])
		collision.shape = triangles
	else:
		var field: HeightMapShape3D = HeightMapShape3D.new()
		field.map_width = solid["columns"]
		field.map_depth = solid["rows"]
		field.map_data = solid["heights"]
		collision.shape = field
		var spacing: Vector2 = bounds.size / Vector2(field.map_width - 1, field.map_depth - 1)
		collision.scale = Vector3(spacing.x, 1.0, spacing.y)
		collision.position = Vector3(bounds.get_center().x, 0.0, bounds.get_center().y)
	return collision
