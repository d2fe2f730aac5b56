@tool
extends RefCounted
## Sends a real body along an audit's routes, and has it try to get out of each trap.

const ProofBody := preload("proof_body.gd")

## A body that gets no nearer for so long is stuck.
const _PATIENCE_S: float = 1.0
const _FASTEST_WALK: float = 6.0
const _ESCAPE_S: float = 180.0
const _LONGEST_FLIGHT_S: float = 8.0
## The game moves the body on these, so it is put at their ends.
const _CARRIED: Array[String] = ["lift", "jump_pad", "teleporter", "ladder", "custom", "swim", "ride"]

## When the body runs, in a jump.
enum Timing { AT_ONCE, EVENLY, FROM_ABOVE }

## The share of its work that is done.
var done: float = 0.0
var stand_in: ProofBody

var _native: UnderfootNativeAudit
var _own: Dictionary
var _body: CharacterBody3D
var _profile: UnderfootAgentProfile
## Pairs of points between which a body has got. Most routes begin alike.
var _passed: Dictionary[PackedVector3Array, bool] = {}


func _init(native: UnderfootNativeAudit) -> void:
	_native = native
	_own = native.own()
	_profile = UnderfootAgentProfile.from_dictionary(_own["agent"])
	stand_in = ProofBody.new(native, _profile)
	_body = stand_in.body


## Await it, with [member stand_in] in the tree. With [param only_traps], it tries only the findings of those indices,
## and no route. Gives what the native audit concludes from.
func prove(only_traps: Array = []) -> Array:
	var report: Dictionary = JSON.parse_string(_own["json"])
	var proofs: Array = []
	var count: int = report["findings"].size() + report["routes"].size()
	for list: String in ["routes", "findings"]:
		for index: int in report[list].size():
			var entry: Dictionary = report[list][index]
			done += 1.0 / count
			if entry["agent"] != _own["agent_name"] or not only_traps.is_empty() and (list == "routes" or index not in only_traps):
				continue
			var route: Variant = entry if list == "routes" else entry["route"]
			if entry.get("kind") == "trap" and await _gets_out_of_all(entry):
				proofs.append({"list": list, "index": index, "got_out": true})
			elif route != null and only_traps.is_empty():
				proofs.append({"list": list, "index": index, "is_proved": await _follows(route), "body_at": _body.position})
	return proofs


func _point_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0.0, vector.z)


func _ticks_in(seconds: float) -> int:
	return 0 if stand_in.is_cancelled else ceili(seconds / stand_in.tick_s)


func _follows(route: Dictionary) -> bool:
	var points: PackedVector3Array = (route["points"] as Array).map(_point_of)
	var legs: Dictionary[int, Dictionary] = {}
	for leg: Dictionary in route["legs"]:
		if leg["last"] > leg["first"]:
			legs[int(leg["first"])] = leg
	var first: int = 0
	var is_there: bool = false
	while first < points.size() - 1:
		var last: int = int(legs[first]["last"]) if legs.has(first) else first + 1
		var kind: String = legs[first]["kind"] if legs.has(first) else "walk"
		var part: PackedVector3Array = points.slice(first, last + 1)
		first = last
		if _passed.has(part) or kind in _CARRIED:
			is_there = false
			continue
		if not is_there:
			await stand_in.put(part[0])
		if not await _passes(kind, part):
			return false
		_passed[part] = true
		is_there = kind != "touch"
	return true


func _passes(kind: String, points: PackedVector3Array) -> bool:
	if kind == "touch":
		return await _leaps(points.slice(0, -1) if points[-1] == points[0] else points, false)
	if kind == "jump":
		return await _leaps(points, true)
	for point: Vector3 in points.slice(1, -1) if kind == "slide" else PackedVector3Array():
		await _walks_to(point, INF)
	# A small move of the feet may leave it on the rim of a brink.
	var end: Vector3 = points[-1]
	if await _walks_to(end, _profile.step_m + _profile.radius_m):
		return true
	return kind != "walk" and await _walks_to(end + _level(end - points[0]).normalized() * _profile.radius_m, _profile.step_m + _profile.radius_m)


# It hops and sidesteps where it is held up, as a player would.
func _walks_to(end: Vector3, height_slack_m: float) -> bool:
	var speed: float = minf(stand_in.run_speed, _FASTEST_WALK)
	var nearest_m: float = INF
	var idle: int = 0
	while idle < _ticks_in(3.0 * _PATIENCE_S):
		var way: Vector3 = _level(end - _body.position)
		var slack_m: float = 0.03 if idle < _ticks_in(0.1) else _profile.radius_m
		if way.length() < slack_m and absf(end.y - _body.position.y) <= height_slack_m:
			return true
		var left_m: float = end.distance_to(_body.position)
		idle = 0 if left_m < nearest_m - 0.01 else idle + 1
		nearest_m = left_m if idle == 0 else nearest_m
		var wish: Vector3 = (way / stand_in.tick_s).limit_length(speed)
		var phase: int = floori(idle * stand_in.tick_s / (_PATIENCE_S / 4.0))
		if phase in [1, 5]:
			wish = wish.rotated(Vector3.UP, 1.0 if phase == 1 else -1.0) / 2.0
		await stand_in.tick(wish, stand_in.jump_speed if phase in [3, 7] and _body.is_on_floor() and stand_in.jump_speed > 0.0 else NAN)
	return false


# With [param lands] it must come to stand at the last point, and otherwise only pass through that.
func _leaps(points: PackedVector3Array, lands: bool) -> bool:
	var lift_m: float = 0.0
	for point: Vector3 in points:
		lift_m = maxf(lift_m, point.y - points[0].y)
	var planned: float = minf(sqrt(2.0 * stand_in.gravity * (lift_m + 0.1)), stand_in.jump_speed)
	for up_speed: float in [planned, stand_in.jump_speed]:
		for timing: Timing in Timing.values() if _profile.air_control else [Timing.EVENLY]:
			await stand_in.put(points[0])
			stand_in.landing_y = points[-1].y
			var has_flown: bool = await _flies(points, lands, up_speed, timing)
			stand_in.landing_y = INF
			if has_flown:
				return true
	return false


func _flies(points: PackedVector3Array, lands: bool, up_speed: float, timing: Timing) -> bool:
	var end: Vector3 = points[-1]
	var aim: Vector3 = end + _level(end - points[-2]).normalized() * _profile.radius_m / 2.0 * float(lands)
	var jumps_left: int = _profile.air_jumps
	var drop_m: float = maxf(up_speed * up_speed / (2.0 * stand_in.gravity) + points[0].y - end.y, 0.0)
	var flight_s: float = maxf(up_speed / stand_in.gravity + sqrt(2.0 * drop_m / stand_in.gravity), 0.1) * (1 + jumps_left)
	var speed: float = minf(_level(aim - points[0]).length() / flight_s, stand_in.run_speed) if timing == Timing.EVENLY else stand_in.run_speed
	var next: int = 1
	for index: int in _ticks_in(_LONGEST_FLIGHT_S):
		while next < points.size() - 1 and _level(points[next] - _body.position).length() < 0.1 + speed * stand_in.tick_s:
			next += 1
		var wish: Vector3 = (_level((points[next] if next < points.size() - 1 else aim) - _body.position) / stand_in.tick_s).limit_length(speed)
		var waits: bool = timing == Timing.FROM_ABOVE and _body.position.y < end.y and _body.velocity.y > 0.0
		# The next jump goes furthest from where this one has fallen to its share of the climb.
		var share_m: float = lerpf(points[0].y, end.y, float(_profile.air_jumps - jumps_left + 1) / (_profile.air_jumps + 1))
		var jumps_again: bool = index > 0 and jumps_left > 0 and _body.velocity.y < 0.0 and _body.position.y <= share_m + 0.05
		jumps_left -= int(jumps_again)
		await stand_in.tick(Vector3.ZERO if waits else wish, up_speed if index == 0 or jumps_again else NAN)
		var off: Vector3 = end - _body.position
		if lands and _profile.grab_height_m > 0.0 and _level(off).length() < _profile.radius_m + 0.1 and off.y > 0.0 and off.y <= _profile.grab_height_m + 0.05:
			await stand_in.put(aim)
			return true
		if not lands and off.length() < 0.15 + _body.velocity.length() * stand_in.tick_s:
			return true
		if _body.is_on_floor() and index > 1:
			return absf(off.y) <= _profile.step_m + _profile.radius_m and await _walks_to(end, _profile.step_m + _profile.radius_m)
	return false


func _gets_out_of_all(trap: Dictionary) -> bool:
	# A finding lists only so many of its places.
	if trap["count"] > trap["places"].size():
		return false
	for place: Array in trap["places"]:
		if not await _gets_out(_point_of(place), trap["way_out"]):
			return false
	return true


# It runs at the sides in every direction, with and without jumping, from wherever that has got it.
func _gets_out(trap: Vector3, way_out: Variant) -> bool:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	await stand_in.put(trap)
	var heading: Vector3 = _level(_point_of(way_out) - trap).normalized() if way_out != null else Vector3.FORWARD
	var hops: bool = false
	var idle: int = 0
	var mark: Vector3 = _body.position
	for index: int in _ticks_in(_ESCAPE_S):
		var jumps: bool = hops and _body.is_on_floor() and stand_in.jump_speed > 0.0
		await stand_in.tick(heading * stand_in.run_speed, stand_in.jump_speed if jumps else NAN)
		if _body.is_on_floor() and _native.is_safe(_body.position):
			return true
		idle += 1
		if _level(_body.position - mark).dot(heading) > 0.3:
			mark = _body.position
			idle = 0
		if idle > _ticks_in(_PATIENCE_S if hops else _PATIENCE_S / 3.0):
			heading = heading.rotated(Vector3.UP, random.randf() * TAU) if hops else heading
			hops = not hops
			mark = _body.position
			idle = 0
		if _body.position.y < trap.y - 200.0:
			await stand_in.put(trap)
	return false
