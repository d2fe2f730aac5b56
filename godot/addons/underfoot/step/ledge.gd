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
## Where it was touched.
var edge: Vector3
## A point on the top.
var point: Vector3
## Level, from the edge onto the top.
var inward: Vector3
## Whether it may be only a crease, such as the blunt foot of a ramp.
var is_slight: bool

var _top_hit: Dictionary


## The ledge that a body touches at [param contact] with its feet at the level [param feet], or null.
static func at(probe: Probe, contact: Vector3, normal: Vector3, feet: float) -> Ledge:
	var up: Vector3 = probe.up
	if absf(normal.dot(up)) > _FLAT:
		return null
	var toward: Vector3 = -normal.slide(up).normalized()
	var allowance: float = probe.height + probe.slope_allowance(toward)
	var hit: Dictionary = _find_top(probe, contact, normal, toward, feet, allowance)
	if hit.is_empty() or normal.dot(hit["normal"]) > 0.999:
		return null
	var ledge: Ledge = Ledge.new()
	ledge._top_hit = hit
	ledge.edge = contact
	ledge.inward = toward
	ledge.point = hit["position"]
	var past_edge: float = clampf((ledge.point - contact).dot(toward), 0.0, _PAST_EDGE)
	var at_edge: float = probe.level_on_plane(hit, ledge.point - toward * past_edge)
	ledge.top = minf(at_edge, maxf(ledge.point.dot(up), contact.dot(up)))
	var rise: float = ledge._rise(probe, contact, feet, allowance)
	# A crease between two slopes reads as a small rise.
	ledge.is_slight = rise < _PAST_EDGE + TOLERANCE
	if rise > probe.height + TOLERANCE or rise < TOLERANCE or (ledge.is_slight and probe.is_walkable(normal)):
		return null
	return ledge


## Whether a body may step onto it.
func is_allowed(probe: Probe) -> bool:
	return probe.allows(_top_hit["rid"], _top_hit["collider"], _top_hit["shape"])


# The first walkable ground past the contact. A riser that leans back, like the side of a rock, is followed up.
static func _find_top(probe: Probe, contact: Vector3, normal: Vector3, toward: Vector3, feet: float, allowance: float) -> Dictionary:
	var up: Vector3 = probe.up
	var highest: float = feet + minf(allowance + _PAST_EDGE, probe.stature())
	var base: float = minf(feet, contact.dot(up))
	var probed: Vector3 = contact + toward * _PAST_EDGE
	for stride: int in 1 + mini(ceili(probe.height / _PAST_EDGE), 20):
		var hit: Dictionary = probe.ground(probed, highest, base - 2.0 * _PAST_EDGE)
		var facing: Vector3 = hit.get("normal", up)
		if facing == Vector3.ZERO:
			break
		var level: float = -INF if hit.is_empty() else up.dot(hit["position"])
		if stride == 0 and level < base + (-TOLERANCE if normal.dot(up) > 0.2 else TOLERANCE):
			# The ray may have passed over a thin board.
			var board: Dictionary = probe.ground(contact + toward * _THINNEST, highest, base - TOLERANCE)
			if not board.is_empty() and up.dot(board["position"]) > level + _PAST_EDGE and probe.is_walkable(board["normal"]):
				return board
		if facing.dot(up) >= probe.walkable_up:
			return hit
		probed -= probe.level_direction(facing) * _PAST_EDGE
	return {}


# The height over the ground before the edge, carried along its slope. Gaps, as between open treads, are passed over.
func _rise(probe: Probe, contact: Vector3, feet: float, allowance: float) -> float:
	var up: Vector3 = probe.up
	var reach: float = probe.reach(inward)
	var farthest: float = maxf(reach, minf(probe.height, 1.0))
	var lowest: float = top - allowance - TOLERANCE
	var rise: float = INF
	for i: int in _BASE_PROBES:
		var before: Vector3 = contact - inward * (_PAST_EDGE + farthest * i / (_BASE_PROBES - 1))
		var hit: Dictionary = probe.ground(before, top + _PAST_EDGE, lowest)
		var facing: Vector3 = hit.get("normal", Vector3.ZERO)
		if facing.dot(up) < probe.walkable_up:
			continue
		var level: float = up.dot(hit["position"])
		# A skirting that fits under a round foot is not the ground stood on.
		if level > feet + reach * tan(maxf(up.angle_to(facing), probe.floor_slope)) + _PAST_EDGE:
			continue
		rise = top - probe.level_on_plane(hit, contact)
		if rise <= probe.height + TOLERANCE:
			break
		lowest = level + TOLERANCE
	return rise
