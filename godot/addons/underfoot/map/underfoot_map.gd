@tool
@icon("underfoot_map.svg")
class_name UnderfootMap
extends Node3D
## Draws a TrenchBroom or Radiant map, and makes it solid.
##
## The map's (y, z, x) become Godot's (x, y, z), as in func_godot. Doors, lifts and trains are each an
## [AnimatableBody3D] for the game to move. An [UnderfootNavigation] that has this node among its sources reads the
## map's own brushes, props and links.

const _Files := preload("../common/files.gd")
const _Glb := preload("../common/glb.gd")
const _Resources := preload("../common/resources.gd")
const _Textures := preload("textures.gd")

const _FRAME_BUDGET_USEC: int = 1000
const _HULLS_IN_A_STEP: int = 32

## A Quake, Valve 220, Quake 2 or Quake 3 map.
@export_file("*.map") var map_file: String = "":
	set(value):
		map_file = value
		_changed()
## A file of map rules, which says what is solid and what moves where the built-in rules do not suit.
@export_file("*.json") var rules_file: String = "":
	set(value):
		rules_file = value
		_changed()
## The folder that holds a material or a picture for each texture name.
@export_dir var texture_folder: String = "":
	set(value):
		texture_folder = value
		_changed()
## The map's units in a metre. With 0 the rules decide, and without rules it is 32.
@export_range(0.0, 1000.0, 0.01) var units_per_m: float = 0.0:
	set(value):
		units_per_m = value
		_changed()
## The physics layers of its bodies.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_changed()
@warning_ignore("unused_private_class_variable")
@export_tool_button("Reload", "Reload") var _reload_button: Callable = reload

## Set before it is ready, the first load is done on a worker, and its bodies are made over some frames.
var loads_in_background: bool = false

var _job: UnderfootNativeJob
## What is left to make of the last load. The next is the last.
var _steps: Array[Callable] = []
var _parts: Array[Node] = []
var _entities: Array[Dictionary] = []
var _problems: PackedStringArray = []
var _load_error: String = ""


func _ready() -> void:
	if loads_in_background:
		_job = UnderfootNativeJob.new()
		_job.start(_read.bind(get_source(), _Textures.new(texture_folder)), true, 0.0)
	else:
		reload()


func _process(_delta: float) -> void:
	if _job == null or _job.is_done():
		_finish(Time.get_ticks_usec() + _FRAME_BUDGET_USEC)
	set_process(not is_settled())


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


## Reads the map again. If that fails, what was there stays.
func reload() -> void:
	_job = null
	_finish()
	_take(_read(get_source(), _Textures.new(texture_folder)))
	_finish()


## Whether it is all there. It is false only while it [member loads_in_background].
func is_settled() -> bool:
	return _job == null and _steps.is_empty()


## The error, or the warnings, of the last load.
func get_problems() -> PackedStringArray:
	_finish()
	return _problems


## Its entities, for spawning. Each has a [code]name[/code], which is its targetname or else its class and line, and
## [code]properties[/code], as text with keys in lower case. Its [code]transform[/code] is in this node's space, as
## func_godot gives it: -z is the way that a point entity faces, and a brush entity is at its origin brush or else its
## middle.
func get_entities() -> Array[Dictionary]:
	_finish()
	return _entities


## The bodies of the doors, lifts, movers and [code]no_step[/code] entities of that name, for your game to move. All other
## brushes are in [code]"world"[/code].
func get_bodies(entity_name: String) -> Array[StaticBody3D]:
	_finish()
	var found: Array[StaticBody3D] = []
	for part: Node in _parts:
		if is_instance_valid(part) and part is StaticBody3D and entity_name.nocasecmp_to(part.get_meta(&"entity")) == 0:
			found.append(part)
	return found


## Internal. Why the map could not be loaded, or "".
func get_load_error() -> String:
	_finish()
	return _load_error


## Internal. The children that draw the map and its props, and make it solid.
func get_built_nodes() -> Array[Node]:
	var built: Array[Node] = []
	built.assign(_parts.filter(is_instance_valid))
	return built


## Internal. What the native library needs in order to read the map.
func get_source() -> Dictionary:
	return {"file": _Files.find(map_file), "rules": _Files.find(rules_file), "units_per_m": units_per_m}


func _changed() -> void:
	if is_node_ready():
		reload()


# For any thread. It gives the native map's keys, with the `textures`, and with each prop's model among the `models`.
static func _read(source: Dictionary, textures: _Textures) -> Dictionary:
	var made: Dictionary = {"bodies": [], "entities": [], "warnings": ["Set map_file to a .map file."]}
	if source["file"] != "":
		made = UnderfootNativeMap.new().load(source, textures, _Files.new())
	if made.has("error"):
		return made
	made.merge({"textures": textures, "models": {}})
	for body: Dictionary in made["bodies"]:
		body["meshes"] = _Resources.make(_make_meshes.bind(body["meshes"], textures))
	for entity: Dictionary in made["entities"]:
		var path: String = (entity["model"] as String).simplify_path()
		if path != "" and not made["models"].has(path):
			made["models"][path] = _load_model(path, made["warnings"])
	return made


# Waits for any job, and makes bodies until the deadline.
func _finish(deadline_usec: float = INF) -> void:
	if _job != null:
		var made: Dictionary = _job.finish()
		_job = null
		_take(made)
	while not _steps.is_empty() and Time.get_ticks_usec() < deadline_usec:
		(_steps.pop_back() as Callable).call()


func _take(made: Dictionary) -> void:
	_problems = made["warnings"] if made.has("warnings") else [made["error"]]
	_load_error = made.get("error", "")
	if not made.has("error"):
		_replace_parts(made)
	update_configuration_warnings()
	if not Engine.is_editor_hint() and not map_file.is_empty():
		for problem: String in _problems:
			push_warning("UnderfootMap: ", problem)


func _replace_parts(made: Dictionary) -> void:
	for part: Node in _parts:
		if is_instance_valid(part):
			part.free()
	_parts = []
	_entities.assign(made["entities"])
	for body: Dictionary in made["bodies"]:
		body["shapes"] = []
		for first: int in range(0, body["hulls"].size(), _HULLS_IN_A_STEP):
			_steps.append(_make_hulls.bind(body["hulls"].slice(first, first + _HULLS_IN_A_STEP), body["shapes"]))
		_steps.append(_add_body.bind(body))
	if texture_folder != "" and not made["bodies"].is_empty() and not made["textures"].has_any:
		_problems.append(texture_folder + ": Godot has imported none of the map's textures there; check the path, and that no .gdignore hides it")
	for entity: Dictionary in _entities:
		if entity["model"] != "":
			_steps.append(_add_prop.bind(entity["name"], made["models"][(entity["model"] as String).simplify_path()], entity["model_transform"]))
		entity.erase("model_transform")
	_steps.reverse()


func _add_part(part: Node, entity_name: String) -> void:
	part.name = entity_name.validate_node_name()
	part.set_meta(&"entity", entity_name)
	_parts.append(part)
	add_child(part, false, INTERNAL_MODE_BACK)


func _add_prop(entity_name: String, model: Resource, place: Transform3D) -> void:
	var prop: Node3D = (model as PackedScene).instantiate() as Node3D if model is PackedScene else null
	if model is Mesh:
		prop = MeshInstance3D.new()
		prop.set(&"mesh", model)
	if prop != null:
		prop.transform = place
		_add_part(prop, entity_name)


# The scene that Godot has imported, or else a mesh from the library, which also reads compressed models. Null if neither can.
static func _load_model(path: String, warnings: Array) -> Resource:
	var scene: Resource = _Resources.load_file(path) if ResourceLoader.exists(path, "PackedScene") else null
	if scene != null:
		return scene
	var plain: Dictionary = UnderfootNativeTools.new().plain_model(path, _Files.new())
	var meshes: Array = [] if plain.has("error") else _Glb.meshes_of(plain["glb"])
	if meshes.is_empty():
		warnings.append(plain.get("error", path + ": the model has no triangles") + "; the prop is not drawn")
	return null if meshes.is_empty() else meshes[0]


static func _make_meshes(parts: Array, textures: _Textures) -> Array[ArrayMesh]:
	var meshes: Array[ArrayMesh] = []
	for part: Dictionary in parts:
		if meshes.is_empty() or meshes[-1].get_surface_count() == RenderingServer.MAX_MESH_SURFACES:
			meshes.append(ArrayMesh.new())
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = part["positions"]
		arrays[Mesh.ARRAY_NORMAL] = part["normals"]
		arrays[Mesh.ARRAY_TANGENT] = part["tangents"]
		arrays[Mesh.ARRAY_TEX_UV] = part["uvs"]
		arrays[Mesh.ARRAY_INDEX] = part["indices"]
		meshes[-1].add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		meshes[-1].surface_set_material(meshes[-1].get_surface_count() - 1, textures.material_of(part["texture"], part["color"]))
	return meshes


func _make_hulls(hulls: Array, shapes: Array) -> void:
	for points: PackedVector3Array in hulls:
		var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		# Jolt would round its edges off by the margin, and open seams between brushes.
		hull.margin = 0.001
		hull.points = points
		shapes.append(hull)


func _add_body(made: Dictionary) -> void:
	var body: StaticBody3D = AnimatableBody3D.new() if made["moves"] else StaticBody3D.new()
	body.collision_layer = collision_layer
	if made["moves"]:
		# Otherwise it would follow only its own moves, and stay behind when the map is moved.
		(body as AnimatableBody3D).sync_to_physics = false
	if made["no_step"]:
		body.add_to_group(&"no_step")
	for mesh: ArrayMesh in made["meshes"]:
		var drawn: MeshInstance3D = MeshInstance3D.new()
		drawn.mesh = mesh
		body.add_child(drawn)
	if not (made["faces"] as PackedVector3Array).is_empty():
		var triangles: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		triangles.backface_collision = true
		triangles.set_faces(made["faces"])
		made["shapes"].append(triangles)
	var shape_owner: int = body.create_shape_owner(body)
	for shape: Shape3D in made["shapes"]:
		body.shape_owner_add_shape(shape_owner, shape)
	_add_part(body, made["name"])
