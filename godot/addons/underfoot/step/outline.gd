extends RefCounted
## How far a body's collision shapes reach from its origin, in the world's axes.

## From the origin to the mean of the shapes' origins.
var middle: Vector3
## Of a body that is one upright capsule, cylinder or sphere, or else 0.
var radius: float = 0.0
## Whether it is such a capsule or sphere.
var has_round_foot: bool = false

var _shapes: Array[Shape3D] = []
var _transforms: Array[Transform3D] = []


func _init(body: CharacterBody3D) -> void:
	for shape_owner: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(shape_owner):
			continue
		for i: int in body.shape_owner_get_shape_count(shape_owner):
			_shapes.append(body.shape_owner_get_shape(shape_owner, i))
			_transforms.append(Transform3D(body.global_basis) * body.shape_owner_get_transform(shape_owner))
			middle += (_transforms[-1].origin - middle) / _transforms.size()
	if _shapes.size() == 1 and _transforms[0].basis.is_conformal() and _transforms[0].basis.y.cross(body.up_direction).is_zero_approx():
		has_round_foot = _shapes[0] is CapsuleShape3D or _shapes[0] is SphereShape3D
		if has_round_foot or _shapes[0] is CylinderShape3D:
			radius = _shapes[0].get(&"radius") * _transforms[0].basis.x.length()


## The furthest that any shape lies along the unit vector [param direction].
func extent(direction: Vector3) -> float:
	var furthest: float = 0.0 if _shapes.is_empty() else -INF
	for i: int in _shapes.size():
		furthest = maxf(furthest, _transforms[i].origin.dot(direction) + _extent_of(_shapes[i], direction * _transforms[i].basis))
	return furthest


static func _extent_of(shape: Shape3D, along: Vector3) -> float:
	if shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = shape
		return (capsule.height / 2.0 - capsule.radius) * absf(along.y) + capsule.radius * along.length()
	if shape is CylinderShape3D:
		var cylinder: CylinderShape3D = shape
		return cylinder.height / 2.0 * absf(along.y) + cylinder.radius * Vector2(along.x, along.z).length()
	if shape is BoxShape3D:
		return (shape as BoxShape3D).size.dot(along.abs()) / 2.0
	if shape is SphereShape3D:
		return (shape as SphereShape3D).radius * along.length()
	if shape is SeparationRayShape3D:
		return maxf((shape as SeparationRayShape3D).length * along.z, 0.0)
	var furthest: float = -INF if shape is ConvexPolygonShape3D else 0.0
	if shape is ConvexPolygonShape3D:
		for point: Vector3 in (shape as ConvexPolygonShape3D).points:
			furthest = maxf(furthest, point.dot(along))
	return furthest
