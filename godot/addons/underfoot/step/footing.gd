extends RefCounted
## What a body would stand on: a walkable face, or a ledge that it overhangs.

const Footing := preload("footing.gd")
const Ledge := preload("ledge.gd")
const Probe := preload("probe.gd")

# A ledge this near, in metres, to the side and to the level of the feet, still holds a body that is stepping onto it.
const _NEAR: float = 0.01

## The level of the feet when standing here.
var feet: float
## The level of the feet when the shape touches, which is lower for a round foot on a ledge.
var touching_feet: float
## The level of the ground stood on.
var level: float
var normal: Vector3
## Null on a face.
var ledge: Ledge

var _hit: KinematicCollision3D
var _index: int
var _contact: Vector3
var _contact_from_axis: float


## The footing of a body at [param place] or at most [param drop] below it, or null. It is never above [param place].
static func under(probe: Probe, place: Vector3, drop: float, heading: Vector3) -> Footing:
	var down: Vector3 = -probe.up * (drop + probe.reach(heading) + _NEAR)
	var away: Vector3 = probe.level_direction(heading)
	var found: Footing = null
	var hit: KinematicCollision3D
	# Both engines lose a cast that grazes a riser, so it is tried again a little to one side.
	for attempt: int in 3:
		var nudge: Vector3 = Vector3.ZERO if attempt == 0 else away if attempt == 1 else away.cross(probe.up)
		hit = probe.cast(place + nudge * _NEAR, down)
		if hit != null:
			found = _best_of(probe, hit, place, minf(hit.get_travel().dot(probe.up), 0.0), heading)
			away = probe.level_direction(hit.get_normal())
		if found != null:
			break
	if found == null:
		# A steep bank past a ledge meets a round foot before the ledge does.
		hit = probe.cast(place + away * probe.reach(away) / 2.0, down) if hit != null else null
	elif found.feet < probe.feet(place) - 2.0 * _NEAR:
		# A slow body takes several ticks to cross the safe margin between it and the ledge that it was lifted for.
		hit = probe.touches(probe.with_feet_at(place, found.touching_feet + 1.1 * _NEAR), _NEAR)
	else:
		return found
	# Godot Physics lets a cast pass some millimetres through an edge. A body that would land in the riser stays up.
	var is_wedged: bool = found != null and hit != null and hit.get_travel().slide(probe.up).length() > _NEAR
	if hit == null and found != null:
		# An edge that overhangs is near only at its own level.
		hit = probe.cast(place - probe.up * 1.5 * _NEAR, heading.normalized() * 3.0 * _NEAR)
	if hit == null:
		return found
	var towards: Vector3 = Vector3.ZERO if is_wedged else heading
	var held: Footing = _best_of(probe, hit, place, down.dot(probe.up), towards)
	return held if held != null and held.ledge != null and held._is_stepping_on(probe, place, towards) else found


## Whether a body may step onto it.
func is_allowed(probe: Probe) -> bool:
	return probe.allows_contact(_hit, _index)


## Whether there is a step down from here to [param lower]. Across a crease, one of the two planes passes under the
## other's point.
func steps_down_to(lower: Footing) -> bool:
	var across: Vector3 = lower._contact - _contact
	if (ledge != null and not ledge.is_slight) or (lower.ledge != null and not lower.ledge.is_slight):
		return true
	return maxf(across.dot(normal), across.dot(lower.normal)) < -3.5 * _NEAR


## The highest level of this ground within [param run] of the body's outline.
func highest_level(probe: Probe, run: float) -> float:
	if ledge != null:
		return level
	return level + (maxf(probe.reach(normal) - _contact_from_axis, 0.0) + run) * tan(normal.angle_to(probe.up))


static func _best_of(probe: Probe, hit: KinematicCollision3D, place: Vector3, fallen: float, heading: Vector3) -> Footing:
	var best: Footing = null
	for i: int in hit.get_collision_count():
		var footing: Footing = Footing.new()
		var contact: Vector3 = hit.get_position(i)
		footing.normal = hit.get_normal(i)
		footing._contact = contact
		footing.touching_feet = probe.feet(place) + fallen
		footing.ledge = Ledge.at(probe, contact, footing.normal, probe.feet(place))
		# An upright riser bears no weight.
		if footing.ledge != null and (footing.normal.dot(probe.up) > 0.02 or footing._is_stepping_on(probe, place, heading)):
			footing.level = footing.ledge.top
			footing.feet = footing.level + 2.0 * probe.body.safe_margin
			if footing.feet > probe.feet(place) + _NEAR:
				footing.feet = probe.feet(place)
			footing.feet = maxf(footing.feet, footing.touching_feet)
		elif probe.is_walkable(footing.normal):
			footing.ledge = null
			footing.level = probe.level(contact)
			# A cast may end some centimetres early or late. On the level the contact is exact.
			if probe.is_level(footing.normal):
				footing.touching_feet = minf(footing.level + probe.body.safe_margin, probe.feet(place) + _NEAR)
			footing.feet = footing.touching_feet
			footing._contact_from_axis = (contact - place - probe.axis()).slide(probe.up).length()
		else:
			continue
		if best == null or footing.feet > best.feet:
			footing._hit = hit
			footing._index = i
			best = footing
	return best


func _is_stepping_on(probe: Probe, place: Vector3, heading: Vector3) -> bool:
	return absf(ledge.top - probe.feet(place)) < 2.0 * _NEAR and ledge.inward.dot(heading) >= 0.0
