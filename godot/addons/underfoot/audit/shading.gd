@tool
extends Node3D
## Tints the ground that an audit reaches, round the camera: blue, or red where there is no way back.

const Viewpoint := preload("../common/viewpoint.gd")

const _SHADER: Shader = preload("shading.gdshader")
const _WITHIN_M: float = 250.0
const _BUDGET_USEC: int = 6000

var _native: UnderfootNativeAudit
var _material: ShaderMaterial = ShaderMaterial.new()
## By each tile's bounds: the key that it should have, and the node that shows it.
var _keys: Dictionary[Rect2, int] = {}
var _shown: Dictionary[Rect2, MeshInstance3D] = {}


func _init() -> void:
	top_level = true
	_material.shader = _SHADER


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	var eye: Vector3 = to_local(Viewpoint.of(self))
	var away_m: Callable = func(tile: Rect2) -> float: return Vector2(eye.x, eye.z).clamp(tile.position, tile.end).distance_to(Vector2(eye.x, eye.z))
	for tile: Rect2 in _shown.keys():
		if not _keys.has(tile) or away_m.call(tile) > 2.0 * _WITHIN_M:
			_shown[tile].free()
			_shown.erase(tile)
	var due: Array = _keys.keys().filter(func(tile: Rect2) -> bool: return _is_stale(tile) and (_shown.has(tile) or away_m.call(tile) < _WITHIN_M))
	due.sort_custom(func(one: Rect2, other: Rect2) -> bool: return away_m.call(one) < away_m.call(other))
	var deadline_usec: int = Time.get_ticks_usec() + _BUDGET_USEC
	for tile: Rect2 in due:
		_draw(tile)
		if Time.get_ticks_usec() > deadline_usec:
			break


## Shows the latest audit of [param native], which was made in [param space]. Only tiles that have changed are drawn again.
func follow(native: UnderfootNativeAudit, space: Transform3D) -> void:
	_native = native
	transform = space
	_keys.clear()
	for tile: Dictionary in native.tiles():
		_keys[tile["bounds"]] = tile["key"]


func _is_stale(tile: Rect2) -> bool:
	return not _shown.has(tile) or _shown[tile].get_meta(&"key") != _keys[tile]


func _draw(tile: Rect2) -> void:
	if not _shown.has(tile):
		_shown[tile] = MeshInstance3D.new()
		_shown[tile].material_override = _material
		_shown[tile].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(_shown[tile])
	var triangles: Dictionary = _native.shading(tile.get_center())["triangles"]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles["points"]
	arrays[Mesh.ARRAY_COLOR] = triangles["colors"]
	var mesh: ArrayMesh = ArrayMesh.new()
	if not (triangles["points"] as PackedVector3Array).is_empty():
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_shown[tile].mesh = mesh
	_shown[tile].set_meta(&"key", _keys[tile])
