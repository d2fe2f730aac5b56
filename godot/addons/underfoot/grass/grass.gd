@tool
extends Node3D
## Blades of grass round the camera. They are a few patches that never change, which the shader stands on the ground's map.

## Each reaches so far, has so many blades in a square metre, in patches so wide, and bends them at so many joints.
const _LAYERS: Array[Array] = [[15.0, 150, 2.0, 1], [32.0, 36, 4.0, 0], [64.0, 7, 8.0, 0]]

## How far the furthest blades stand. 0 has none.
var within_m: float = 64.0:
	set(value):
		within_m = value
		for layer: MultiMeshInstance3D in _layers:
			layer.free()
		_layers = []
		_job = null

var _layers: Array[MultiMeshInstance3D] = []
var _job: UnderfootNativeJob


func _init() -> void:
	name = "Grass"


## [param ground_m] is the height of the ground under [param eye].
func follow(eye: Vector3, is_wanted: bool, ground_m: float) -> void:
	is_wanted = is_wanted and within_m > 0.0
	if is_wanted and _layers.is_empty() and _job == null:
		_job = UnderfootNativeJob.new()
		_job.start(_make_patches.bind(within_m / _LAYERS[-1][0]), false, 3.0)
	if _job != null and _job.is_done():
		for patches: MultiMesh in _job.finish().get("layers", []):
			_add_layer(patches)
		_job = null
	if visible != is_wanted:
		visible = is_wanted
	for index: int in _layers.size():
		var at: Vector3 = eye.snappedf(_LAYERS[index][2])
		# Any call makes the editor draw again.
		if _layers[index].position != at:
			_layers[index].position = at
		# Even a cliff has no ground much nearer than that below.
		var is_near: bool = ground_m < -1e5 or eye.y - ground_m < 4.0 * _LAYERS[index][0]
		if _layers[index].visible != is_near:
			_layers[index].visible = is_near


func is_settled() -> bool:
	return _job == null


func _add_layer(patches: MultiMesh) -> void:
	var layer: MultiMeshInstance3D = MultiMeshInstance3D.new()
	layer.multimesh = patches
	layer.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	layer.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	layer.material_override = ShaderMaterial.new()
	layer.material_override.shader = preload("grass.gdshader")
	layer.material_override.set_shader_parameter(&"within_m", _LAYERS[_layers.size()][0] * within_m / _LAYERS[-1][0])
	layer.material_override.set_shader_parameter(&"last_m", within_m)
	_layers.append(layer)
	add_child(layer)


static func _make_patches(share: float) -> Dictionary:
	var layers: Array[MultiMesh] = []
	for layer: Array in _LAYERS:
		var patch_m: float = layer[2]
		var reach_m: float = layer[0] * share + 1.5 * patch_m
		var count: int = ceili(reach_m / patch_m)
		var buffer: PackedFloat32Array = []
		for row: int in range(-count, count + 1):
			for column: int in range(-count, count + 1):
				if Vector2(column, row).length() * patch_m < reach_m:
					buffer.append_array([1, 0, 0, column * patch_m, 0, 1, 0, 0, 0, 0, 1, row * patch_m])
		var patches: MultiMesh = MultiMesh.new()
		patches.transform_format = MultiMesh.TRANSFORM_3D
		patches.custom_aabb = AABB().grow(reach_m + patch_m)
		patches.mesh = _patch(patch_m, int(layer[1] * patch_m * patch_m), layer[3])
		@warning_ignore("integer_division")
		patches.instance_count = buffer.size() / 12
		patches.buffer = buffer
		layers.append(patches)
	return {"layers": layers}


# All of a blade's vertices are at its root, with their places across and up it as their UVs.
static func _patch(side_m: float, blades: int, joints: int) -> ArrayMesh:
	var corners: PackedVector2Array = [Vector2(-1, 0), Vector2(1, 0), Vector2(0, 1)]
	if joints > 0:
		corners = [Vector2(-1, 0), Vector2(1, 0), Vector2(-0.8, 0.55), Vector2(0.8, 0.55), Vector2(0, 1)]
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = blades
	var roots: PackedVector3Array = []
	var uvs: PackedVector2Array = []
	var indices: PackedInt32Array = []
	for blade: int in blades:
		var root: Vector3 = Vector3(random.randf() - 0.5, 0.0, random.randf() - 0.5) * side_m
		for first: int in range(roots.size(), roots.size() + corners.size() - 2):
			indices.append_array([first, first + 1, first + 2])
		for corner: Vector2 in corners:
			roots.append(root.snappedf(1.0 / 64.0))
			uvs.append(corner)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = roots
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
