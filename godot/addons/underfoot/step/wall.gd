extends RefCounted
## Tells with one ray that what stopped a body is no step, which is the usual case.

# The sine of the most that a face may lean.
const _UPRIGHT: float = 0.005
const _BEHIND_FACE: float = 0.01
# How far a top may slope in that much, with room to spare.
const _SLACK: float = 0.03


## Whether all that [param body] ran into in its last slide is upright, and has no top within [param height] of the contact.
static func is_all_that_stops(body: CharacterBody3D, heading: Vector3, height: float) -> bool:
	var up: Vector3 = body.up_direction
	var tried: Vector3 = Vector3.INF
	for slide: int in body.get_slide_collision_count():
		var hit: KinematicCollision3D = body.get_slide_collision(slide)
		for i: int in hit.get_collision_count():
			var normal: Vector3 = hit.get_normal(i)
			var lean: float = absf(normal.dot(up))
			if lean > 1.0 - _UPRIGHT * _UPRIGHT or normal.dot(heading) >= 0.0:
				continue
			if lean > _UPRIGHT:
				return false
			var behind: Vector3 = hit.get_position(i) - normal * _BEHIND_FACE
			if behind.distance_to(tried) > _BEHIND_FACE / 2.0:
				tried = behind
				var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(behind + up * (height + _SLACK), behind - up * _SLACK, body.collision_mask)
				if not body.get_world_3d().direct_space_state.intersect_ray(ray).is_empty():
					return false
	return tried.is_finite()
