extends RefCounted
## The edge of a step: a walkable top, at most a step above the ground before it.

const Ledge := preload("ledge.gd")
const Probe := preload("probe.gd")

## How much a rise may exceed the step height, in metres, so that an exact fit is climbed.
const TOLERANCE: float = 0.004
# How far to each side of a contact the ground is felt. Jolt rounds edges by up to 4 cm.
const _PAST_EDGE: float = 0.05
const _THINNEST: float = 0.01
# The cosine of 5 degrees. A flatter contact gives no direction, and a round foot dips only 2 mm before it.
const _FLAT: float = 0.9962
const _BASE_PROBES: int = 5

## The level of the top, at the edge.
var top: float
## A point on the top.
var point: Vector3
## Level, from the edge onto the top.
var inward: Vector3
## Whether it may be only a crease, such as the blunt foot of a ramp.
var is_slight: bool
## Whether a body may step onto it.
var is_allowed: bool


## The ledge that a body touches at [param contact] with its feet at the level [param feet], or null.
static func at(probe: Probe, contact: Vector3, normal: Vector3, feet: float) -> Ledge:
	if absf(normal.dot(probe.up)) > _FLAT:
		return null
	var ledge: Ledge = Ledge.new()
	ledge.inward = -normal.slide(probe.up).normalized()
	var hit: Dictionary = ledge._find_top(probe, contact, feet)
	if hit.is_empty() or normal.dot(hit["normal"]) > 0.999:
		return null
	ledge.point = hit["position"]
	var past_edge: float = clampf((ledge.point - contact).dot(ledge.inward), 0.0, _PAST_EDGE)
	var at_edge: float = probe.level_on_plane(hit, ledge.point - ledge.inward * past_edge)
	ledge.top = minf(at_edge, maxf(probe.level(ledge.point), probe.level(contact)))
	var rise: float = ledge._rise(probe, contact, feet)
	# A crease between two slopes reads as a small rise.
	ledge.is_slight = rise < _PAST_EDGE + TOLERANCE
	if rise > probe.height + TOLERANCE or rise < TOLERANCE or (ledge.is_slight and probe.is_walkable(normal)):
		return null
	ledge.is_allowed = probe.allows(hit["rid"], hit["collider"], hit["shape"])
	return ledge


# The first walkable ground past the contact. A riser that leans back, like the side of a rock, is followed up.
func _find_top(probe: Probe, contact: Vector3, feet: float) -> Dictionary:
	var highest: float = feet + minf(probe.height + probe.slope_allowance(inward) + _PAST_EDGE, probe.stature())
	var lowest: float = minf(feet, probe.level(contact)) - 2.0 * _PAST_EDGE
	var probed: Vector3 = contact + inward * _PAST_EDGE
	for stride: int in range(1, 2 + mini(ceili(probe.height / _PAST_EDGE), 20)):
		var hit: Dictionary = probe.ground(probed, highest, lowest)
		if not hit.is_empty() and hit["normal"] == Vector3.ZERO:
			break
		if stride == 1 and (hit.is_empty() or probe.level(hit["position"]) < minf(feet, probe.level(contact)) + TOLERANCE):
			# The ray may have passed over a thin board.
			var board: Dictionary = probe.ground(contact + inward * _THINNEST, highest, minf(feet, probe.level(contact)) - TOLERANCE)
			var is_higher: bool = not board.is_empty() and (hit.is_empty() or probe.level(board["position"] - hit["position"]) > _PAST_EDGE)
			if is_higher and probe.is_walkable(board["normal"]):
				return board
		if hit.is_empty() or probe.is_walkable(hit["normal"]):
			return hit
		probed -= probe.level_direction(hit["normal"]) * _PAST_EDGE
	return {}


# The height over the ground before the edge, carried along its slope. Gaps, as between open treads, are passed over.
func _rise(probe: Probe, contact: Vector3, feet: float) -> float:
	var farthest: float = maxf(probe.reach(inward), minf(probe.height, 1.0))
	var lowest: float = top - probe.height - probe.slope_allowance(inward) - TOLERANCE
	var rise: float = INF
	for i: int in _BASE_PROBES:
		var before: Vector3 = contact - inward * (_PAST_EDGE + farthest * i / (_BASE_PROBES - 1))
		var hit: Dictionary = probe.ground(before, top + _PAST_EDGE, lowest)
		if hit.is_empty() or not probe.is_walkable(hit["normal"]):
			continue
		# A skirting that fits under a round foot is not the ground stood on.
		var slope: float = maxf(probe.up.angle_to(hit["normal"]), probe.floor_slope)
		if probe.level(hit["position"]) > feet + probe.reach(inward) * tan(slope) + _PAST_EDGE:
			continue
		rise = top - probe.level_on_plane(hit, contact)
		if rise <= probe.height + TOLERANCE:
			break
		lowest = probe.level(hit["position"]) + TOLERANCE
	return rise
