@tool
@icon("underfoot_terrain.svg")
class_name UnderfootTerrain
extends StaticBody3D
## Draws a world file's ground in its biomes' colours, with its water, and makes it solid.
##
## Near the camera the ground is drawn from every sample, exactly as it is solid, and further off from fewer. Flat
## ground is drawn for 2 km round the origin and is solid everywhere. Each of the file's islands becomes an
## [UnderfootIsland] child, each of its volumes an [UnderfootVoxels], and each of its maps an [UnderfootMap].

const _Chunks := preload("chunks.gd")
const _Files := preload("../common/files.gd")
const _Glb := preload("../common/glb.gd")
const _Viewpoint := preload("../common/viewpoint.gd")
const _HORIZON_M: float = 20_000.0

## The world file, usually the same as an [UnderfootScatter]'s.
@export_file("*.json") var world_file: String = "":
	set(value):
		if _Files.find(value) != _Files.find(world_file) and world_file != "":
			_set_edits_aside()
		world_file = value
		if is_node_ready():
			reload()
## The ground is drawn finely round these nodes. With none, it follows the current camera.
@export var viewers: Array[Node3D] = []
## Within this distance, what is drawn is exactly what is solid.
@export_range(0, 1000, 1, "or_greater", "suffix:m") var exact_within_m: float = 96.0
## Beyond it, how far the drawn ground may be off for each metre of distance.
@export_range(0.0005, 0.05, 0.0005) var error_per_m: float = 0.004
## In place of the addon's own. The biome's colour is in the vertex colour, and is linear.
@export var ground_material: Material:
	set(value):
		ground_material = value
		_paint()
@export var water_material: Material:
	set(value):
		water_material = value
		_paint()
## What has been dug and built in the file's volumes, which is saved with the scene. By a volume's name in lower case,
## it has the volume's [code]file[/code] and its [member UnderfootVoxels.edits].
@export_storage var volume_edits: Dictionary = {}:
	get:
		var all: Dictionary = _idle_edits.duplicate()
		for part_name: String in _placed:
			var volume: UnderfootVoxels = get_part(part_name) as UnderfootVoxels
			var edits: Array = volume.edits if volume != null else []
			if not edits.is_empty():
				all[part_name] = {"file": volume.voxel_file, "edits": edits}
		return all
	set(value):
		_idle_edits = value.duplicate()
		for volume: Dictionary in _read.get("voxels", []):
			if get_part(volume["name"]) != null:
				get_part(volume["name"]).edits = _take_edits(volume)

var _ground: UnderfootNativeGround = UnderfootNativeGround.new()
var _chunks: _Chunks
var _parts: Array[Node] = []
## The islands, volumes and maps among them, by name in lower case.
var _placed: Dictionary[String, Node3D] = {}
## What the file lists: its `islands`, `voxels`, `maps`, `agents` and `marks`.
var _read: Dictionary = {}
## Those that take the two materials, apart from the chunks.
var _painted: Array[MeshInstance3D] = []
var _waters: Array[MeshInstance3D] = []
## As `volume_edits`, for the volumes that are not there now.
var _idle_edits: Dictionary = {}
var _loaded_file: String = ""
var _problems: PackedStringArray = []
## A camera is often placed after the ground is ready, so the first frame looks again, and waits.
var _is_first_frame: bool = true


func _ready() -> void:
	reload()


func _process(_delta: float) -> void:
	_update_chunks(_is_first_frame)
	_is_first_frame = false


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Reads the world file again, and keeps the edits to its volumes. They outlast an error in the file too.
func reload() -> void:
	_idle_edits = volume_edits
	for part: Node in _parts:
		if is_instance_valid(part):
			part.free()
	_parts = []
	_placed = {}
	_read = {}
	_painted = []
	_waters = []
	_loaded_file = world_file
	_problems = []
	_chunks = null
	_ground = UnderfootNativeGround.new()
	if world_file.is_empty():
		_problems.append("Set world_file to a world's JSON file.")
	else:
		_build(_ground.load(_Files.find(world_file), _Files.new()))
	update_configuration_warnings()


## What is at a point of the world file's ground plane, x then z: [code]height_m[/code], which is NAN where there is no
## ground, [code]water_depth_m[/code] and [code]water_distance_m[/code].
func get_ground_at(point: Vector2) -> Dictionary:
	if _loaded_file != world_file:
		reload()
	return _ground.at(point)


## Why the world could not be loaded, as the configuration warnings show it.
func get_problems() -> PackedStringArray:
	return _problems


## Whether the chunks that were last chosen are all on show.
func is_settled() -> bool:
	return _chunks == null or _chunks.is_settled()


## The node of the file's island, volume or map of that name, or null.
func get_part(part_name: String) -> Node3D:
	var part: Variant = _placed.get(part_name.to_lower())
	return part if is_instance_valid(part) else null


## Why the world could not be loaded, or "".
func get_load_error() -> String:
	return "; ".join(_problems)


## The children that draw the ground and its water, and make it solid.
func get_built_nodes() -> Array[Node]:
	var placed: Array = _placed.values()
	var built: Array[Node] = []
	built.assign(_parts.filter(func(part: Variant) -> bool: return is_instance_valid(part) and part not in placed))
	return built


# The next two serve navigation and the audit.
func _pack() -> UnderfootNativeParcel:
	var parcel: UnderfootNativeParcel = UnderfootNativeParcel.new()
	_ground.pack(parcel)
	return parcel


func _are_parts_solid() -> bool:
	for part: Variant in _placed.values():
		if is_instance_valid(part) and part is not UnderfootMap and not part.is_settled():
			return false
	return true


func _update_chunks(at_once: bool) -> void:
	if _chunks == null or not is_inside_tree():
		return
	var points: PackedVector3Array = []
	for viewer: Variant in viewers if not Engine.is_editor_hint() else []:
		if is_instance_valid(viewer) and viewer.is_inside_tree():
			points.append(to_local(viewer.global_position))
	if points.is_empty():
		points.append(to_local(_Viewpoint.of(self)))
	_chunks.update(points, exact_within_m, maxf(error_per_m, 0.0001), at_once)


func _build(ground: Dictionary) -> void:
	if ground.has("error"):
		_problems.append(ground["error"])
		if not Engine.is_editor_hint():
			push_warning("UnderfootTerrain: ", ground["error"])
		return
	var bounds: Rect2 = ground["bounds"]
	var corner: Vector3 = Vector3(bounds.position.x, 0.0, bounds.position.y)
	_draw_ground(ground["glb"], corner)
	_draw_water(ground, corner)
	_paint()
	for key: String in ["islands", "voxels", "maps", "agents", "marks"]:
		_read[key] = ground[key]
	_add_islands_volumes_and_maps()
	if not Engine.is_editor_hint():
		_add_part(_make_collision(ground["solid"], bounds))


func _add_islands_volumes_and_maps() -> void:
	for entry: Dictionary in _read["islands"]:
		var island: UnderfootIsland = UnderfootIsland.new()
		island.whitebox_file = entry["file"]
		if entry["moves"]:
			island.body = AnimatableBody3D.new()
			island.body.set(&"sync_to_physics", false)
			island.add_child(island.body)
		_add_placed(island, entry)
	for entry: Dictionary in _read["voxels"]:
		var voxels: UnderfootVoxels = UnderfootVoxels.new()
		voxels.voxel_file = entry["file"]
		voxels.edits = _take_edits(entry)
		voxels.collision_layer = collision_layer
		_add_placed(voxels, entry)
	for entry: Dictionary in _read["maps"]:
		var map: UnderfootMap = UnderfootMap.new()
		map.map_file = entry["file"]
		map.rules_file = entry["rules"]
		map.texture_folder = entry["textures"]
		map.units_per_m = entry["units_per_m"]
		map.collision_layer = collision_layer
		_add_placed(map, entry)


# Those of the volume's name, or else those of its file under a name that is gone.
func _take_edits(volume: Dictionary) -> Array[PackedByteArray]:
	var names: Array = _read["voxels"].map(func(entry: Dictionary) -> String: return entry["name"].to_lower())
	var edits: Array[PackedByteArray] = []
	for part_name: String in [volume["name"].to_lower()] + _idle_edits.keys():
		if not _idle_edits.has(part_name):
			continue
		if part_name == volume["name"].to_lower() or part_name not in names and _idle_edits[part_name]["file"] == volume["file"]:
			edits.assign(_idle_edits[part_name]["edits"])
			_idle_edits.erase(part_name)
			break
	return edits


# Another world's edits go by a name that no volume has. In the editor, they so come back to a volume of the same file, as
# when the choice is undone.
func _set_edits_aside() -> void:
	var earlier: Dictionary = volume_edits if Engine.is_editor_hint() else {}
	_idle_edits = {}
	_placed = {}
	for part_name: String in earlier:
		_idle_edits[part_name if part_name.contains("/") else world_file.path_join(part_name)] = earlier[part_name]


func _draw_ground(glb: Variant, corner: Vector3) -> void:
	if glb == null:
		_chunks = _Chunks.new(_ground)
		_chunks.position = corner
		_add_part(_chunks)
		_update_chunks(true)
		return
	var swap: Callable = func(own: Material, _mesh: int, _surface: int) -> Material:
		return null if own != null and own.resource_name == "vertex_colors" else own
	for mesh: Mesh in _Glb.meshes_of(glb, swap):
		_painted.append(_add_mesh(mesh, corner))


func _draw_water(ground: Dictionary, corner: Vector3) -> void:
	var sheets: Array = ground["water"]
	if ground["open_sea_m"] != null:
		sheets.append(_open_sea(Rect2(Vector2.ZERO, ground["bounds"].size), ground["open_sea_m"]))
	for arrays: Array in sheets:
		var mesh: ArrayMesh = ArrayMesh.new()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		_waters.append(_add_mesh(mesh, corner))
		_waters[-1].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _paint() -> void:
	var dry: Material = _or_shader(ground_material, preload("ground.gdshader"))
	if _chunks != null:
		_chunks.material = dry
	for instance: MeshInstance3D in _painted:
		for surface: int in instance.mesh.get_surface_count():
			if instance.mesh.surface_get_material(surface) == null:
				instance.set_surface_override_material(surface, dry)
	var wet: Material = null if _waters.is_empty() else _or_shader(water_material, preload("water.gdshader"))
	for instance: MeshInstance3D in _waters:
		instance.material_override = wet


## A frame of water from the map's edge to the horizon.
func _open_sea(map: Rect2, level_m: float) -> Array:
	var tool: SurfaceTool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_normal(Vector3.UP)
	for rect: Rect2 in [map, map.grow(_HORIZON_M)]:
		for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
			var point: Vector2 = rect.position + rect.size * share
			tool.add_vertex(Vector3(point.x, level_m, point.y))
	for side: int in 4:
		var next: int = (side + 1) % 4
		for index: int in [side, side + 4, next + 4, side, next + 4, next]:
			tool.add_index(index)
	return tool.commit_to_arrays()


func _or_shader(own: Material, shader: Shader) -> Material:
	if own != null:
		return own
	var made: ShaderMaterial = ShaderMaterial.new()
	made.shader = shader
	return made


func _add_mesh(mesh: Mesh, corner: Vector3) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = corner
	_add_part(instance)
	return instance


func _add_placed(node: Node3D, entry: Dictionary) -> void:
	node.name = (entry["name"] as String).validate_node_name()
	node.transform = entry["transform"]
	_placed[(entry["name"] as String).to_lower()] = node
	_add_part(node)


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
		collision.scale = Vector3(spacing.x, spacing.x, spacing.y)
		collision.position = Vector3(bounds.get_center().x, 0.0, bounds.get_center().y)
	return collision
