@tool
@icon("underfoot_map.svg")
class_name UnderfootMap
extends Node3D
## Draws a brush map and makes it solid.
##
## The map's (y, z, x) become Godot's (x, y, z), as in func_godot. Doors, lifts and trains are each an
## [AnimatableBody3D] for the game to move. An [UnderfootNavigation] that has this node among its sources reads the
## map's own brushes, props and links.

const _Files := preload("../common/files.gd")
const _Textures := preload("textures.gd")

## A Quake, Valve 220, Quake 2 or Quake 3 map.
@export_file("*.map") var map_file: String = "":
	set(value):
		map_file = value
		_changed()
## Says what is solid and what moves, where the built-in rules do not suit.
@export_file("*.json") var rules_file: String = "":
	set(value):
		rules_file = value
		_changed()
## Holds a material or a picture for each texture name.
@export_dir var texture_folder: String = "":
	set(value):
		texture_folder = value
		_changed()
## With 0 the rules decide, and without rules it is 32.
@export_range(0.0, 1000.0, 0.01) var units_per_m: float = 0.0:
	set(value):
		units_per_m = value
		_changed()
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_changed()
@warning_ignore("unused_private_class_variable")
@export_tool_button("Reload", "Reload") var _reload_button: Callable = reload

var _parts: Array[Node] = []
var _entities: Array[Dictionary] = []
var _problems: PackedStringArray = []


func _ready() -> void:
	reload()


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Reads the map again. If that fails, what was there stays.
func reload() -> void:
	var textures: _Textures = _Textures.new(texture_folder)
	var made: Dictionary = {"bodies": [], "entities": [], "warnings": ["Set map_file to a .map file."]}
	if not map_file.is_empty():
		made = UnderfootNativeMap.new().load(get_source(), textures, _Files.new())
	_problems = made["warnings"] if made.has("warnings") else [made["error"]]
	if not made.has("error"):
		_replace_parts(made, textures)
	update_configuration_warnings()
	if not Engine.is_editor_hint() and not map_file.is_empty():
		for problem: String in _problems:
			push_warning("UnderfootMap: ", problem)


## The error, or the warnings, of the last load.
func get_problems() -> PackedStringArray:
	return _problems


## Each entity's [code]name[/code], its [code]properties[/code] as text with keys in lower case, and its
## [code]transform[/code] in this node's space. The name is its targetname, or else its class and line.
func get_entities() -> Array[Dictionary]:
	return _entities


## The bodies of the entities of that name that move or take no step. The rest is in [code]"world"[/code].
func get_bodies(entity_name: String) -> Array[StaticBody3D]:
	var found: Array[StaticBody3D] = []
	for part: Node in _parts:
		if is_instance_valid(part) and part is StaticBody3D and entity_name.nocasecmp_to(part.get_meta(&"entity")) == 0:
			found.append(part)
	return found


## What the native library needs in order to read the map.
func get_source() -> Dictionary:
	return {"file": _Files.find(map_file), "rules": _Files.find(rules_file), "units_per_m": units_per_m}


func _changed() -> void:
	if is_node_ready():
		reload()


func _replace_parts(made: Dictionary, textures: _Textures) -> void:
	for part: Node in _parts:
		if is_instance_valid(part):
			part.free()
	_parts = []
	_entities.assign(made["entities"])
	for body: Dictionary in made["bodies"]:
		_add_part(_make_body(body, textures), body["name"])
	if texture_folder != "" and not _parts.is_empty() and not textures.has_any:
		_problems.append(texture_folder + ": Godot has imported none of the map's textures there; check the path, and that no .gdignore hides it")
	for entity: Dictionary in _entities:
		if entity["model"] != "":
			_add_prop(entity)


func _add_part(part: Node, entity_name: String) -> void:
	part.name = entity_name.validate_node_name()
	part.set_meta(&"entity", entity_name)
	_parts.append(part)
	add_child(part, false, INTERNAL_MODE_BACK)


func _add_prop(entity: Dictionary) -> void:
	var path: String = (entity["model"] as String).simplify_path()
	var prop: Node3D
	if ResourceLoader.exists(path, "PackedScene"):
		var scene: PackedScene = load(path) as PackedScene
		prop = scene.instantiate() as Node3D if scene != null else null
	else:
		var state: GLTFState = GLTFState.new()
		state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
		var document: GLTFDocument = GLTFDocument.new()
		if document.append_from_file(path, state) == OK:
			prop = document.generate_scene(state) as Node3D
	var problem: String = path + ": Godot cannot load the model, so it is not drawn; see what its import reports"
	if prop != null:
		prop.transform = entity["transform"]
		_add_part(prop, entity["name"])
	elif not _problems.has(problem):
		_problems.append(problem)


func _make_body(made: Dictionary, textures: _Textures) -> StaticBody3D:
	var body: StaticBody3D = AnimatableBody3D.new() if made["moves"] else StaticBody3D.new()
	body.collision_layer = collision_layer
	if made["no_step"]:
		body.add_to_group(&"no_step")
	var mesh: ArrayMesh = null
	for part: Dictionary in made["meshes"]:
		if mesh == null or mesh.get_surface_count() == RenderingServer.MAX_MESH_SURFACES:
			mesh = ArrayMesh.new()
			var drawn: MeshInstance3D = MeshInstance3D.new()
			drawn.mesh = mesh
			body.add_child(drawn)
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = part["positions"]
		arrays[Mesh.ARRAY_NORMAL] = part["normals"]
		arrays[Mesh.ARRAY_TEX_UV] = part["uvs"]
		arrays[Mesh.ARRAY_INDEX] = part["indices"]
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(mesh.get_surface_count() - 1, textures.material_of(part["texture"], part["color"]))
	if not Engine.is_editor_hint():
		_add_shapes(body, made)
	return body


func _add_shapes(body: StaticBody3D, made: Dictionary) -> void:
	var shapes: int = body.create_shape_owner(body)
	for points: PackedVector3Array in made["hulls"]:
		var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		# Jolt would round its edges off by the margin, and open seams between brushes.
		hull.margin = 0.001
		hull.points = points
		body.shape_owner_add_shape(shapes, hull)
	if not (made["faces"] as PackedVector3Array).is_empty():
		var triangles: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		triangles.backface_collision = true
		triangles.set_faces(made["faces"])
		body.shape_owner_add_shape(shapes, triangles)
