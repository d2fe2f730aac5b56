@tool
extends RefCounted
## Ground that moves: an [AnimatableBody3D] that is wide enough to stand on, with its own navigation.

const Collider := preload("../level/collider.gd")

## A body is ground if it is this wide both ways, or if it is half as wide and no taller than that. Others are doors.
const _WIDE_M: float = 1.5

var native: UnderfootNativePlatform = UnderfootNativePlatform.new()

## From the space that it was measured in, which is upright and in metres, to the body's own.
var _frame: Transform3D
var _job: UnderfootNativeJob = UnderfootNativeJob.new()


## Measures it on a worker.
func _init(collider: Collider, agents: Array) -> void:
	var space: Transform3D = _upright_space(collider.node)
	_frame = (collider.node as Node3D).global_transform.affine_inverse() * space
	var solids: Array[Dictionary] = []
	for shape: Collider.Shape in collider.shapes:
		var place: Transform3D = space.affine_inverse() * shape.transform
		solids.append({
			"name": str(collider.node.name), "points": shape.points, "is_convex": shape.is_convex, "role": "", "no_step": 0,
			"transform": PackedVector3Array([place.basis.x, place.basis.y, place.basis.z, place.origin]), "barrier": "",
		})
	_job.start(native.build.bind(solids, agents), true, 0.0)


## Whether the body is moving ground, and so is neither a door nor a fixed part of its level.
static func suits(collider: Collider) -> bool:
	var body: AnimatableBody3D = collider.node as AnimatableBody3D
	if body == null or collider.shapes.is_empty() or body.is_in_group(&"nav_door") or body.get_parent() is UnderfootIsland or body.get_parent() is UnderfootMap:
		return false
	if Collider.is_within_group(body, &"kill"):
		return false
	if body.is_in_group(&"nav_platform"):
		return true
	var into_space: Transform3D = _upright_space(body).affine_inverse()
	var bounds: AABB = AABB(into_space * collider.shapes[0].transform * collider.shapes[0].points[0], Vector3.ZERO)
	for shape: Collider.Shape in collider.shapes:
		for point: Vector3 in into_space * shape.transform * shape.points:
			bounds = bounds.expand(point)
	var width_m: float = minf(bounds.size.x, bounds.size.z)
	return Collider.role_of(body) == "" and (width_m >= _WIDE_M or width_m >= maxf(_WIDE_M / 2.0, bounds.size.y + 0.01))


func is_built() -> bool:
	if _job != null and _job.is_done():
		var made: Dictionary = _job.finish()
		if made.has("error"):
			push_warning("Underfoot: a platform has no navigation: ", made["error"])
		_job = null
	return _job == null


## Where its navigation is, if the body is at [param body_place].
func place_at(body_place: Transform3D) -> Transform3D:
	return (body_place * _frame).orthonormalized()


static func _upright_space(body: Node3D) -> Transform3D:
	var basis: Basis = body.global_basis
	var along: Vector3 = basis.z if absf(basis.z.normalized().y) < 0.7 else basis.x
	return Transform3D(Basis(Vector3.UP, atan2(along.x, along.z)), body.global_position)
