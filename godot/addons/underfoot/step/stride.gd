extends RefCounted
## Finishes one tick of a walking body whose plain slide met a wall or a change of floor.
##
## Every shape steps as a flat-footed cylinder would: it is level with a tread for as long as it overhangs the tread's
## edge. A round foot would otherwise need a leap forward to get a hold, which at a slow walk is a burst of speed.

const Footing := preload("footing.gd")
const Ledge := preload("ledge.gd")
const Probe := preload("probe.gd")

## A smaller change of level, in metres, is the engine settling the body.
const LEAST_STEP: float = 0.005
## A body that moves less than this in a tick, in metres, may be held up by a riser without the engine saying so.
const CREEP: float = 0.002
## A body only brushes a wall if the cosine between its heading and the normal is more than this.
const BRUSHES: float = -0.5
# How far over a top the body is lifted for its slide.
const _CLEARANCE: float = 0.01
# How far onto a top the body must fit.
const _LEAST_FOOTHOLD: float = 0.02
# How far over the feet, and past a contact, a face may be that was taken for a wall.
const _SLOPE_REACH: float = 0.1
const _MOST_RISERS_A_TICK: int = 6
const _MOST_SAMPLES_A_TICK: int = 16

var _body: CharacterBody3D
var _probe: Probe
var _up: Vector3
var _delta: float
# The velocity asked for, less its fall.
var _heading: Vector3
# Where the tick began, once a moving floor has carried the body.
var _start: Vector3
# What it has been lifted for.
var _ledge: Ledge


func _init(body: CharacterBody3D, height: float, no_step_groups: Array[StringName], no_step_layers: int) -> void:
	_body = body
	_probe = Probe.new(body, height, no_step_groups, no_step_layers)
	_up = body.up_direction
	_delta = _body.get_physics_process_delta_time() if Engine.is_in_physics_frame() else _body.get_process_delta_time()


## The other arguments are the body's position, velocity and platform velocity before its slide.
## [param is_steady] says that it ended on the plane where it began. Returns the height stepped.
func finish(from: Vector3, wish: Vector3, carried: Vector3, is_steady: bool) -> float:
	_start = from + (_body.get_platform_velocity() if _body.is_on_floor() else carried) * _delta
	_heading = wish.slide(_up)
	if _body.get_slide_collision_count() == 0:
		# Exact, where the platform velocity of a turning floor is not.
		_start += (_body.global_position - _heading * _delta - _start).slide(_up)
		if _keeps_level():
			return 0.0
	var lift: float = 0.0
	var stopped: Vector3
	for riser: int in _MOST_RISERS_A_TICK:
		var higher: float = _lift_to_pass(lift)
		if higher <= lift:
			break
		lift = higher
		stopped = _body.global_position
		_slide_again(from + _up * lift, _heading)
	if lift > 3.0 * _CLEARANCE and _is_clear_over_ledge(stopped):
		var end: Vector3 = _probe.with_feet_at(_body.global_position, _ledge.top + 2.0 * _body.safe_margin)
		_stand(_ledge, end, end)
		return (end - _start).dot(_up)
	var over_slope: float = _lift_over_slope(lift) if _body.is_on_wall() and _is_held_up() else 0.0
	if over_slope > 0.0:
		lift = over_slope
		_slide_again(from + _up * lift, _heading)
	elif lift == 0.0 and _is_frozen():
		_pull_free(from, wish)
	elif _is_caught_on_a_corner():
		_slide_again(from + _up * lift + _probe.level_direction(_body.get_wall_normal()) * CREEP, _heading)
		if lift == 0.0 and _is_held_up():
			_shake_free(from, wish)
	if lift == 0.0 and is_steady:
		return 0.0
	if lift == 0.0 and _body.floor_constant_speed and _overhangs_ledge():
		_slide_again(from, wish)
	var stepped: float = _settle(lift)
	if is_nan(stepped):
		_slide_again(from, wish)
		return 0.0
	return stepped


## For a body at [param from] whose jump the engine refused, with nothing in the way.
func free_jump(from: Vector3, wish: Vector3) -> void:
	_start = from
	_heading = wish.slide(_up)
	_shake_free(from, wish)


## Has the engine count the body as on the floor under it, and leaves it where it is.
func find_floor() -> void:
	var place: Vector3 = _body.global_position
	var footing: Footing = _footing_at(place)
	if footing != null:
		_stand(footing.ledge, place, _probe.with_feet_at(place, footing.touching_feet))
	else:
		_touch_floor_at(place)
		_body.global_position = place


# Most ticks on stairs: a round foot ran into nothing, and sank onto the edge of the tread that it was level with.
func _keeps_level() -> bool:
	var contact: Vector3 = _probe.floor_contact()
	var feet: float = _probe.feet(_start)
	if _body.floor_constant_speed or not absf(contact.dot(_up) - feet) < _CLEARANCE:
		return false
	var ledge: Ledge = Ledge.at(_probe, contact, _body.get_floor_normal(), feet)
	if ledge == null or absf(ledge.top - feet) >= _CLEARANCE:
		return false
	_body.global_position = _probe.with_feet_at(_body.global_position, ledge.top + 2.0 * _body.safe_margin)
	return true


# Whether the lifted slide ran into nothing, and ended well past where the riser had `stopped` it.
func _is_clear_over_ledge(stopped: Vector3) -> bool:
	return _body.get_slide_collision_count() == 0 and (_body.global_position - stopped).dot(_ledge.inward) > LEAST_STEP and _probe.overhangs(_ledge.edge)


func _slide_again(from: Vector3, velocity: Vector3) -> void:
	_touch_floor_at(_start)
	_body.global_position = from
	_body.velocity = velocity
	# The setting slows a body along the slope of an edge, though the rule keeps it level.
	var keeps_speed: bool = _body.floor_constant_speed
	_body.floor_constant_speed = false
	_body.move_and_slide()
	_body.floor_constant_speed = keeps_speed


func _is_held_up() -> bool:
	var wanted: float = _heading.length() * _delta
	return wanted >= CREEP and (_body.global_position - _start).slide(_up).length() < 0.05 * wanted


# Where a flat foot crosses the slanting edge of a walkable face, the engines give the normal of a wall. This is the lift
# that clears such a face for the whole stride, or 0.
func _lift_over_slope(lift: float) -> float:
	var highest: float = _probe.feet(_start) + lift + _SLOPE_REACH
	var is_slope: bool = false
	for hit: KinematicCollision3D in _obstacles(false):
		for i: int in hit.get_collision_count():
			var contact: Vector3 = hit.get_position(i)
			if is_slope or _probe.is_walkable(hit.get_normal(i)) or contact.dot(_up) > highest or not _probe.allows_contact(hit, i):
				continue
			var face: Dictionary = _probe.ground(contact - _probe.level_direction(hit.get_normal(i)) * _SLOPE_REACH / 2.0, highest + _SLOPE_REACH, _probe.feet(_start) - _SLOPE_REACH)
			is_slope = face.get("rid") == hit.get_collider_rid(i) and _probe.is_walkable(face["normal"]) and not _probe.is_level(face["normal"])
	var landing: KinematicCollision3D = _probe.cast(_start + _heading * _delta + _up * _probe.height, -_up * _probe.height) if is_slope else null
	if landing == null or landing.get_travel().dot(_up) > -_CLEARANCE:
		return 0.0
	var needed: float = minf(_probe.height + landing.get_travel().dot(_up) + 3.0 * _CLEARANCE, _probe.height)
	return needed if _has_headroom(needed) else 0.0


# Beside a wall, Godot Physics can refuse every motion and report only the floor.
func _is_frozen() -> bool:
	var wanted: float = _heading.length() * _delta
	return wanted >= CREEP and not _body.is_on_wall() and (_body.global_position - _start).length() < 0.05 * wanted


# Jolt can give a corner's normal a degree out, and then stops a body that only brushes it.
func _is_caught_on_a_corner() -> bool:
	if not (_body.is_on_wall() and _is_held_up()):
		return false
	for hit: KinematicCollision3D in _obstacles(false):
		for i: int in hit.get_collision_count():
			if not _probe.is_walkable(hit.get_normal(i)) and hit.get_normal(i).dot(_body.get_wall_normal()) < 0.99:
				return false
	return _body.get_wall_normal().dot(_heading.normalized()) > BRUSHES and absf(_body.get_wall_normal().dot(_up)) < 0.5


func _pull_free(from: Vector3, wish: Vector3) -> void:
	var hit: KinematicCollision3D = _probe.touches(_body.global_position + _up * 2.0 * _CLEARANCE, _CLEARANCE)
	var away: Vector3 = Vector3.ZERO
	for i: int in 0 if hit == null else hit.get_collision_count():
		if not _probe.is_walkable(hit.get_normal(i)):
			away += hit.get_normal(i).slide(_up)
	if away.length() < 0.5:
		_shake_free(from, wish)
		return
	away = away.normalized()
	var along: Vector3 = wish - away * minf(wish.dot(away), 0.0)
	if along.slide(_up).length() * _delta >= CREEP:
		_slide_again(from + away * CREEP, along)


# A round body that just touches a hull's upright edge is frozen too, and then no query finds the hull.
func _shake_free(from: Vector3, wish: Vector3) -> void:
	var ahead: Vector3 = _probe.level_direction(wish)
	var wanted: Vector3 = (_heading + _up * maxf(wish.dot(_up), 0.0)) * _delta
	var side: Vector3 = ahead.cross(_up)
	for way: Vector3 in [side, -side, 4.0 * side, -4.0 * side, 4.0 * (side - ahead), -4.0 * (side + ahead)]:
		var nudge: Vector3 = way * LEAST_STEP
		_slide_again(from + nudge, wish)
		if (_body.global_position - _start - nudge).dot(wanted) > 0.3 * wanted.length_squared():
			return
	_slide_again(from, wish)


# The lift from the start that clears the highest ledge which the last slide ran into, or else `lift`.
func _lift_to_pass(lift: float) -> float:
	var here: Vector3 = _probe.with_feet_at(_body.global_position, _probe.feet(_start) + lift)
	var is_stuck: bool = (here - _start).dot(_heading) < 0.05 * _heading.length_squared() * _delta
	var best: float = lift
	for hit: KinematicCollision3D in _obstacles(is_stuck):
		for i: int in hit.get_collision_count():
			if hit.get_normal(i).slide(_up).dot(_heading) >= 0.0:
				continue
			var ledge: Ledge = Ledge.at(_probe, hit.get_position(i), hit.get_normal(i), _probe.feet(here))
			if ledge == null or (ledge.is_slight and not is_stuck):
				continue
			var needed: float = ledge.top + _CLEARANCE - _probe.feet(_start)
			if needed < best + LEAST_STEP or not ledge.is_allowed(_probe) or not _probe.allows_contact(hit, i):
				continue
			if _has_headroom(needed) and _fits_on(ledge, here):
				best = needed
				_ledge = ledge
	return best


func _obstacles(is_stuck: bool) -> Array[KinematicCollision3D]:
	var hits: Array[KinematicCollision3D] = []
	for slide: int in _body.get_slide_collision_count():
		hits.append(_body.get_slide_collision(slide))
	if _heading.length() * _delta < CREEP:
		var ahead: KinematicCollision3D = _probe.cast(_body.global_position, _heading.normalized() * LEAST_STEP)
		if ahead != null:
			hits.append(ahead)
	elif is_stuck and _body.get_wall_normal().dot(_heading.normalized()) > BRUSHES:
		# On a floor of triangles, Godot Physics can stop a body at a riser and report only the floor, or a wall beside it.
		var raised: Vector3 = _body.global_position + _up * LEAST_STEP
		# It can hide an edge from a cast too, at the widest of a round foot.
		for hit: KinematicCollision3D in [_probe.cast(raised, _heading * _delta), _probe.touches(raised + _up * 2.0 * _CLEARANCE, _CLEARANCE)]:
			if hit != null:
				hits.append(hit)
	return hits


func _has_headroom(lift: float) -> bool:
	var hit: KinematicCollision3D = _probe.cast(_start, _up * lift)
	if hit != null and hit.get_normal().dot(_up) > -0.1:
		# Godot Physics can catch a cast on the very riser that it goes up.
		hit = _probe.cast(_start + _up * LEAST_STEP - _heading.normalized() * LEAST_STEP, _up * (lift - LEAST_STEP))
		return hit == null or hit.get_remainder().dot(_up) < _body.safe_margin
	return hit == null or hit.get_travel().dot(_up) > lift - _body.safe_margin


# Whether the body can get a foothold without a lintel in the way. It may slide along one wall to do so.
func _fits_on(ledge: Ledge, beside: Vector3) -> bool:
	var from: Vector3 = _probe.with_feet_at(beside, ledge.top + _CLEARANCE)
	var at: Vector3 = from
	var motion: Vector3 = ledge.inward * (_probe.reach(ledge.inward) + _LEAST_FOOTHOLD)
	for attempt: int in 2:
		var hit: KinematicCollision3D = _probe.cast(at, motion)
		if hit == null:
			return motion.dot(ledge.inward) >= _LEAST_FOOTHOLD
		if absf(hit.get_normal().dot(_up)) > 0.2:
			# A top that goes on rising, as a rock's does, is for the slide or the next lift.
			return hit.get_normal().dot(_up) > 0.0
		at += hit.get_travel()
		if (at - from).dot(ledge.inward) >= _LEAST_FOOTHOLD:
			return true
		var next: Ledge = Ledge.at(_probe, hit.get_position(), hit.get_normal(), ledge.top)
		if next != null and next.top > ledge.top + LEAST_STEP:
			return true
		motion = hit.get_remainder().slide(hit.get_normal()).slide(_up)
	return false


# Puts the body on what it has stepped to, and returns the height stepped. Slopes and falls stay as the engine left them.
# NAN if the lift led nowhere that the body may stand.
func _settle(lift: float) -> float:
	var slid: Vector3 = _body.global_position
	var over: Vector3 = _probe.with_feet_at(slid, maxf(_probe.feet(_start) + lift, _probe.feet(slid)))
	var footing: Footing = Footing.under(_probe, over, lift + _probe.height * mini(_samples(_start, over), 3), _heading)
	if footing == null:
		# A runner may have crossed the top and be in the air beyond it.
		return lift if lift == 0.0 or (over - _start).slide(_up).length() > _probe.reach(_heading) / 2.0 else NAN
	if lift > 0.0 and footing.feet > _probe.feet(_start) + 2.0 * _CLEARANCE and not footing.is_allowed(_probe):
		return NAN
	var end: Vector3 = _probe.with_feet_at(slid, footing.feet)
	var moved: Vector3 = end - _start
	var keeps_level: bool = absf(moved.dot(_up)) < 2.0 * _CLEARANCE
	# The engine can lose a level floor that only the rim of a body is over.
	var is_lost: bool = not _body.is_on_floor() or (end - slid).dot(_up) > 2.0 * _CLEARANCE
	var is_held: bool = keeps_level and (footing.ledge != null or (is_lost and _probe.is_level(footing.normal)))
	if lift == 0.0 and not is_held:
		var is_lower: bool = moved.dot(footing.normal if footing.ledge == null else _up) < -LEAST_STEP
		if not (is_lower and _steps_down_to(footing, over)):
			return 0.0
	_stand(footing.ledge, end, _probe.with_feet_at(end, footing.touching_feet))
	return 0.0 if keeps_level else moved.dot(_up)


# Whether the way to `last` has a step, and no drop that is more than one. A runner passes several in a tick.
func _steps_down_to(last: Footing, over: Vector3) -> bool:
	var from: Vector3 = _start
	var footing: Footing = _footing_at(from)
	if footing == null:
		# The engine counts a body as on the floor for the tick in which it leaves an edge.
		from -= _heading * _delta
		footing = _footing_at(from)
	if footing == null or not footing.steps_down_to(last) or not last.is_allowed(_probe):
		return false
	var samples: int = _samples(from, over)
	var run: float = (over - from).length() / samples
	for sample: int in range(1, samples + 1):
		var next: Footing = last
		if sample < samples:
			next = Footing.under(_probe, from.lerp(over, float(sample) / samples), _probe.feet(over) - last.feet, _heading)
		if next == null or footing.level - next.highest_level(_probe, run) > _probe.height + Ledge.TOLERANCE:
			return false
		footing = next
	return true


# What a body at `place` stands on. The engine may leave a body a few centimetres over its floor.
func _footing_at(place: Vector3) -> Footing:
	var footing: Footing = Footing.under(_probe, place, _probe.height, Vector3.ZERO)
	return footing if footing != null and footing.feet > _probe.feet(place) - 4.0 * _CLEARANCE else null


func _overhangs_ledge() -> bool:
	var footing: Footing = _footing_at(_start)
	return footing != null and footing.ledge != null


func _samples(from: Vector3, to: Vector3) -> int:
	return clampi(ceili(4.0 * (to - from).slide(_up).length() / _probe.reach(_heading)), 1, _MOST_SAMPLES_A_TICK)


# Leaves the body at `end`, on a floor that it would touch at `touching`. `ledge` is null on a face.
func _stand(ledge: Ledge, end: Vector3, touching: Vector3) -> void:
	if not _body.is_on_floor():
		# In the air the engine adds the floor's velocity to the body's, and keeps its fall.
		_body.velocity = _heading
		if _body.is_on_wall() and _heading.dot(_body.get_wall_normal()) < 0.0:
			_body.velocity = _heading.slide(_probe.level_direction(_body.get_wall_normal()))
		if ledge != null:
			# From over the tread the engine reports the tread's normal, not its edge's.
			_body.global_position = _probe.with_feet_over(ledge.point)
			_body.apply_floor_snap()
		_touch_floor_at(touching)
	_body.global_position = end


# Only a snap can tell the engine that a body is on the floor, and which floor carries it.
func _touch_floor_at(place: Vector3) -> void:
	if _body.is_on_floor():
		return
	var snap_length: float = _body.floor_snap_length
	var max_angle: float = _body.floor_max_angle
	_body.global_position = place + _up * _CLEARANCE
	_body.floor_snap_length = _probe.height + 4.0 * _CLEARANCE
	_body.apply_floor_snap()
	_body.floor_max_angle = PI / 2.0
	_body.apply_floor_snap()
	_body.floor_snap_length = snap_length
	_body.floor_max_angle = max_angle
