@tool
extends RefCounted
## Draws a live world's ground and water.

const Disposal := preload("../common/disposal.gd")
const Glb := preload("../common/glb.gd")
const Globals := preload("../common/globals.gd")
const GroundMaterials := preload("ground_materials.gd")
const NearGround := preload("near_ground.gd")
const Live := preload("../world/live.gd")

const _CHUNKS_FREED_AT_ONCE: int = 50
const _BLEND_FORMAT: int = (
	Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT | Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
)

## Each holds a MeshInstance3D for each chunk.
var dry: Node3D = Node3D.new()
var wet: Node3D = Node3D.new()
var materials: GroundMaterials
var near: NearGround
## Draws an island in the ground's materials. It has a shader only once there are any.
var island_material: ShaderMaterial = ShaderMaterial.new()

var _chunks: Dictionary[int, MeshInstance3D] = {}
## Those of a ground that is a mesh, which has materials of its own.
var _model: Array[MeshInstance3D] = []
var _model_job: UnderfootNativeJob
var _ground_material: Material
var _water_material: Material
var _own_ground: ShaderMaterial
var _own_water: ShaderMaterial


func _init(terrain: Node3D) -> void:
	dry.name = "Chunks"
	wet.name = "Water"
	terrain.add_child(dry)
	terrain.add_child(wet)
	Globals.declare()
	_own_ground = _material_of(preload("ground.gdshader"))
	_own_water = _material_of(preload("water.gdshader"))
	materials = GroundMaterials.new([_own_ground, island_material])
	near = NearGround.new(materials)
	terrain.add_child(near, false, Node.INTERNAL_MODE_BACK)
	paint(null, null)


## Null stands for the addon's own.
func paint(ground: Material, water: Material) -> void:
	_ground_material = ground if ground != null else _own_ground
	near.has_true_colors = ground == null
	_water_material = water if water != null else _own_water
	for chunk: MeshInstance3D in _chunks.values():
		chunk.material_override = _water_material if chunk.get_parent() == wet else _ground_material
	for instance: MeshInstance3D in _model:
		var plain: Material = _material_of(preload("vertex_colors.gdshader")) if _ground_material == _own_ground else _ground_material
		for surface: int in instance.mesh.get_surface_count():
			if instance.mesh.surface_get_material(surface) == null:
				instance.set_surface_override_material(surface, plain)


## Call it whenever the ground or its biomes have changed. Null stands for no world.
func take_looks(looks: UnderfootNativeGroundLooks) -> void:
	if looks != null:
		materials.take(looks)
		island_material.set_shader_parameter(&"biomes", Vector2i(looks.island_biomes()))
		if materials.has_materials and island_material.shader == null:
			island_material.shader = preload("../island/shaders/island_ground.gdshader")
		_own_water.set_shader_parameter(&"sea_level_m", looks.sea_level_m() if is_finite(looks.sea_level_m()) else -1e9)
	if DisplayServer.get_name() != "headless":
		near.take(looks)


func apply(change: Dictionary) -> void:
	match change["kind"]:
		Live.Change.GROUND_MESH:
			_add_chunk(change)
		Live.Change.GROUND_SWAP:
			for id: int in change["shown"]:
				_chunks[id].visible = true
			for id: int in change["hidden"]:
				_chunks[id].visible = false
		Live.Change.REMOVAL:
			_chunks[change["id"]].free()
			_chunks.erase(change["id"])


## Draws the ground of that snapshot's mesh, once a worker has made it. Null takes it away.
func show_model(snapshot: UnderfootNativeSnapshot) -> void:
	_model_job = null
	if snapshot == null:
		_replace_model([])
		return
	_model_job = UnderfootNativeJob.new()
	_model_job.start(_make_model.bind(snapshot), false, 3.0)


## For a terrain that is about to be freed.
func dispose() -> void:
	if _chunks.size() > _CHUNKS_FREED_AT_ONCE and is_instance_valid(dry):
		dry.get_parent().remove_child(dry)
		Disposal.new([dry] + dry.get_children())


func has_model() -> bool:
	return _model_job != null or not _model.is_empty()


func follow() -> void:
	materials.follow()
	if _model_job != null and _model_job.is_done():
		_replace_model(_model_job.finish().get("meshes", []))
		_model_job = null


func is_settled() -> bool:
	return _model_job == null and materials.is_settled() and near.is_settled()


func _add_chunk(change: Dictionary) -> void:
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, change["arrays"], [], {}, 0 if change["is_water"] else _BLEND_FORMAT)
	var chunk: MeshInstance3D = MeshInstance3D.new()
	chunk.material_override = _water_material if change["is_water"] else _ground_material
	chunk.mesh = mesh
	chunk.position = change["origin"]
	chunk.visible = change["is_shown"]
	if change["is_water"]:
		chunk.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	(wet if change["is_water"] else dry).add_child(chunk)
	_chunks[change["id"]] = chunk


func _replace_model(meshes: Array) -> void:
	for instance: MeshInstance3D in _model:
		instance.free()
	_model = []
	for mesh: Mesh in meshes:
		_model.append(MeshInstance3D.new())
		_model[-1].mesh = mesh
		dry.add_child(_model[-1])
	if not meshes.is_empty():
		paint(_ground_material, _water_material)


static func _make_model(snapshot: UnderfootNativeSnapshot) -> Dictionary:
	var glb: PackedByteArray = UnderfootNativeTools.new().ground_model(snapshot).get("glb", PackedByteArray())
	var swap: Callable = func(own: Material, _mesh: int, _surface: int) -> Material:
		return null if own != null and own.resource_name == "vertex_colors" else own
	return {"meshes": Glb.meshes_of(glb, swap)}


func _material_of(shader: Shader) -> ShaderMaterial:
	var made: ShaderMaterial = ShaderMaterial.new()
	made.shader = shader
	return made
