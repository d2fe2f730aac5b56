class_name UnderfootFollower
extends RefCounted
## Walks a [CharacterBody3D] along a path, with [StepRule]. The body's origin is at its foot.
##
## Make one with [code]UnderfootFollower.new(body, profile)[/code].
## [codeblock]
## func go_to(target: Vector3) -> void:
##     follower.follow(world.find_path(global_position, target))
##
## func _physics_process(delta: float) -> void:
##     follower.move(delta)
## [/codeblock]

## It has come to an off-mesh link of its path. It walks a step, falls down a drop, is put through a teleporter, waits for
## a lift's platform and rides it, and glides along any other link.
signal link_reached(link: Dictionary)

const _FollowerAgent := preload("../crowd/follower_agent.gd")

# For so long without gain it steers off the wall, then hops, and then is stuck.
const _STEER_SECONDS: float = 0.05
const _HOP_SECONDS: float = 0.35
const _STUCK_SECONDS: float = 2.0
# Among others it need come only this near a point that it has passed.
const _CROWDED_REACH_M: float = 2.0
const _LONGEST_DETOUR_M: float = 20.0
const _STEEPEST_GRIP: float = deg_to_rad(65.0)

## Its speed on open ground.
var speed_m_s: float = 4.0
## How fast it starts, and comes to rest after a push.
var acceleration_m_s2: float = 20.0
## How fast it turns the body's front, which is −z, toward its way. With 0 it does not.
var turn_deg_s: float = 540.0
## How often it has been held up, and has hopped as high as its step. Navigation takes a short face that is a little
## too steep for one step, and [StepRule] may not.
var hops: int = 0

var _body: CharacterBody3D
var _profile: UnderfootAgentProfile
var _agent: _FollowerAgent
var _path: Dictionary = {}
var _points: PackedVector3Array = []
## The index of the point that it heads for, and of the first link that it has not left.
var _next: int = 0
var _link: int = 0
## That of the link that it is on, or "", and whether such a link is glided along.
var _link_kind: String = ""
var _is_aloft: bool = false
## Of the path, from that point on.
var _onward_m: float = 0.0
var _least_m: float = INF
var _seconds_since_gain: float = 0.0
## Where it has been for so long, whatever paths it was given.
var _stay: Vector3 = Vector3.INF
var _stay_seconds: float = 0.0
var _pace_m_s: float = 0.0
## The body's velocity as the last tick left it. What the game has added since is a push.
var _own_velocity: Vector3
var _push: Vector3
## The turns, last first, that lead back to its next point from where it was pushed.
var _detour: PackedVector3Array = []
## The crowd is taking it over a lift, and whether that has a platform.
var _is_led: bool = false
var _has_waited: bool = false


func _init(body: CharacterBody3D, profile: UnderfootAgentProfile) -> void:
	_body = body
	_profile = profile


## Takes what [code]find_path[/code] gave, in place of any earlier path.
func follow(path: Dictionary) -> void:
	_path = path
	_points = path.get("points", PackedVector3Array())
	_link = 0
	_next = 0
	_is_led = false
	_onward_m = 0.0
	for index: int in range(1, _points.size()):
		_onward_m += _points[index - 1].distance_to(_points[index])
	if _agent != null and _agent.activity() != "steered":
		_agent.stop()
	_advance()


## Whether it is at the path's end, or as near as other followers leave room for.
func is_finished() -> bool:
	return _next >= _points.size()


## Whether it has come no further for two seconds, even with new paths.
func is_stuck() -> bool:
	return not is_finished() and maxf(_seconds_since_gain, _stay_seconds) > _STUCK_SECONDS


## Whether it is between the two ends of a link, where no new path can start.
func is_on_link() -> bool:
	return _link_kind != ""


## Moves the body for one physics tick. It stands still once it has finished. What the game has added to the body's
## velocity since the last tick knocks it back. Returns what [method StepRule.slide] does.
func move(delta: float) -> float:
	if not delta > 0.0:
		return 0.0
	_push = (_push + (_body.velocity - _own_velocity).slide(Vector3.UP)).move_toward(Vector3.ZERO, acceleration_m_s2 * delta)
	if _body.collision_layer & _body.collision_mask != 0:
		_join_crowd()
	elif not _is_led:
		_agent = null
	var is_crowded: bool = _agent != null and not is_on_link() and _agent.is_crowded()
	if _is_led:
		_mind_lift()
	var way: Vector3 = _agent.velocity * delta if _is_led else _find_way(delta, is_crowded)
	_note_progress(way, delta)
	_pace_m_s = 0.0 if is_finished() or _push != Vector3.ZERO else move_toward(_pace_m_s, speed_m_s, acceleration_m_s2 * delta)
	_turn_toward(way, delta)
	var stepped: float = 0.0
	if _glides():
		_body.velocity = way.limit_length(speed_m_s * delta) / delta
		_body.move_and_slide()
	else:
		stepped = _walk(way.slide(Vector3.UP), delta, is_crowded)
	_own_velocity = _body.velocity
	return stepped


# To the next point.
func _find_way(delta: float, is_crowded: bool) -> Vector3:
	var drift: Transform3D = _drift()
	while not is_finished() and not _is_led and _has_come_to(drift * _points[_next], drift * _points[_next - 1], speed_m_s * delta, is_crowded):
		_advance()
	if is_crowded and _agent.activity() == "arrived":
		_next = _points.size()
	var way: Vector3 = Vector3.ZERO if is_finished() else drift * _points[_next] - _body.global_position
	if (_seconds_since_gain > 0.0 or not _detour.is_empty()) and not is_finished() and not is_on_link():
		way = _find_way_back(way, drift, delta)
	if _agent != null and not _is_led and not _points.is_empty() and (not is_finished() or _agent.activity() == "steered"):
		var wish: Vector3 = way.slide(Vector3.UP).normalized() * minf(speed_m_s, 4.0 * (way.length() + _onward_m) + 0.3)
		_agent.steer(wish, speed_m_s, 0.0 if is_finished() else way.length() + absf(_onward_m), drift * _points[-1])
	return way


# A push or a crowd may have left it behind a wall.
func _find_way_back(way: Vector3, drift: Transform3D, delta: float) -> Vector3:
	var at: Vector3 = _body.global_position
	if fmod(_seconds_since_gain, _HOP_SECONDS) > _HOP_SECONDS / 2.0 - delta and fmod(_seconds_since_gain, _HOP_SECONDS) <= _HOP_SECONDS / 2.0:
		var on_path: Vector3 = Geometry3D.get_closest_point_to_segment(at, drift * _points[_next - 1], at + way)
		var navigation: Object = instance_from_id(_path["ground"][0]) if _path.has("ground") else null
		if navigation != null and (on_path - at).slide(Vector3.UP).length() > _profile.radius_m / 2.0:
			var back: Dictionary = navigation.call(&"find_path", at, at + way, _path["ground"][1], _LONGEST_DETOUR_M)
			_detour = back["points"].slice(1, -1) if back["found"] and back["links"].is_empty() else PackedVector3Array()
			_detour.reverse()
			_least_m = INF if not _detour.is_empty() else _least_m
	while not _detour.is_empty() and (_detour[-1] - at).slide(Vector3.UP).length() < _profile.radius_m / 2.0:
		_detour.remove_at(_detour.size() - 1)
		_least_m = INF
	return way if _detour.is_empty() else _detour[-1] - at


# Without a platform, the link is glided along.
func _mind_lift() -> void:
	var activity: String = _agent.activity()
	_has_waited = _has_waited or activity == "waiting"
	if activity in ["arrived", "blocked"] and _has_waited:
		var last: int = _path["links"][_link]["last"]
		while _next <= last:
			_advance()
	elif activity in ["arrived", "blocked", "off_ground"] or activity == "on_link" and not _has_waited:
		_is_led = false
	if not _is_led:
		_agent.stop()


func _note_progress(way: Vector3, delta: float) -> void:
	var rests: bool = is_finished() or _is_led or _push != Vector3.ZERO
	_seconds_since_gain += delta
	_stay_seconds += delta
	if rests or way.length() < _least_m - 0.02:
		_least_m = INF if rests else way.length()
		_seconds_since_gain = 0.0
	var moved: Vector3 = _body.global_position - _stay
	if rests or not (moved if _glides() else moved.slide(Vector3.UP)).length() < 0.05 * speed_m_s:
		_stay = _body.global_position
		_stay_seconds = 0.0


func _turn_toward(way: Vector3, delta: float) -> void:
	if turn_deg_s > 0.0 and way.slide(Vector3.UP).length_squared() > 1e-4 and _push == Vector3.ZERO:
		var angle: float = (-_body.global_basis.z).slide(Vector3.UP).signed_angle_to(way.slide(Vector3.UP), Vector3.UP)
		if absf(angle) > 0.01:
			_body.global_rotate(Vector3.UP, clampf(angle, -deg_to_rad(turn_deg_s) * delta, deg_to_rad(turn_deg_s) * delta))


func _walk(way: Vector3, delta: float, is_crowded: bool) -> float:
	var is_thrown: bool = _body.velocity.y > maxf(_own_velocity.y, 0.0)
	var rise: float = 0.0 if _body.is_on_floor() and not is_thrown else _body.velocity.y + _body.get_gravity().y * delta
	var stride: Vector3 = _agent.velocity * delta if (is_crowded or _is_led) and _push == Vector3.ZERO else way.limit_length(_pace_m_s * delta)
	# One that is wedged between two walls is on no floor.
	var is_wedged: bool = rise < -1.0 and _body.get_position_delta().length() < 1e-4
	if (_body.is_on_floor() or is_wedged) and not is_crowded and maxf(_seconds_since_gain, _stay_seconds) > _HOP_SECONDS:
		hops += 1
		_body.global_position.y += _profile.radius_m / 10.0 if is_wedged else 0.0
		rise = sqrt(2.0 * _body.get_gravity().length() * _profile.step_m)
	if _body.is_on_floor() and _seconds_since_gain > _STEER_SECONDS:
		stride = _off_walls(stride)
	_body.velocity = stride / delta + _push + Vector3.UP * rise
	var max_angle: float = _body.floor_max_angle
	if _brushes_slope():
		_body.floor_max_angle = maxf(max_angle, _STEEPEST_GRIP)
	var stepped: float = _profile.slide(_body)
	_body.floor_max_angle = max_angle
	return stepped


# A path may run at the very foot of ground that is too steep, and a round foot touches the ground uphill of its middle.
func _brushes_slope() -> bool:
	var angle: float = _body.get_wall_normal().angle_to(Vector3.UP) if _body.is_on_wall() else _body.get_floor_angle() if _body.is_on_floor() else 0.0
	if angle <= _body.floor_max_angle or angle > _STEEPEST_GRIP or is_finished():
		return false
	var at: Vector3 = _drift().affine_inverse() * _body.global_position
	return Geometry3D.get_closest_point_to_segment(at, _points[_next - 1], _points[_next]).distance_to(at) < _profile.radius_m


func _join_crowd() -> void:
	var ground: Array = _path.get("ground", [])
	if not ground.is_empty() and (_agent == null or _agent.ground != ground):
		_agent = _FollowerAgent.new(_body, ground, _profile.radius_m)


# A path grazes walls, and the engines can stall a body that slides along one on a slope.
func _off_walls(stride: Vector3) -> Vector3:
	var away: Vector3 = Vector3.ZERO
	for index: int in _body.get_slide_collision_count():
		var normal: Vector3 = _body.get_slide_collision(index).get_normal()
		if normal.y < cos(_body.floor_max_angle):
			away += Vector3(normal.x, 0.0, normal.z).normalized()
	return (stride + away.slide(stride.normalized()).limit_length(0.7) * stride.length()).limit_length(stride.length()) if stride != Vector3.ZERO else stride


# How a moving island has moved since the path was found.
func _drift() -> Transform3D:
	var space: Variant = _path.get("space")
	return space.global_transform * _path["space_transform"].affine_inverse() if is_instance_valid(space) else Transform3D.IDENTITY


func _glides() -> bool:
	return _is_aloft and not _is_led


func _has_come_to(point: Vector3, before: Vector3, stride_m: float, is_crowded: bool) -> bool:
	var way: Vector3 = point - _body.global_position
	if _glides():
		return way.length() <= maxf(stride_m, _profile.radius_m / 2.0 if _seconds_since_gain > 0.1 else 0.0)
	var aside_m: float = Vector2(way.x, way.z).length()
	if not is_crowded and aside_m > stride_m and aside_m >= _profile.radius_m:
		return false
	var leg: Vector2 = Vector2(point.x - before.x, point.z - before.z)
	var is_past: bool = leg.dot(Vector2(way.x, way.z)) < 0.0 or _seconds_since_gain > 0.1
	# A drop's last point is under the one before it, and the body may have slid off that as it fell.
	var is_level: bool = way.y < _profile.height_m and (way.y > -_profile.step_m - _profile.radius_m or _link_kind != "drop")
	var links: Array = _path.get("links", [])
	if is_crowded and _next + 1 < _points.size() and not (_link < links.size() and links[_link]["first"] == _next):
		return is_level and (aside_m < 2.0 * stride_m or leg.dot(Vector2(way.x, way.z)) < 0.0 and aside_m < _CROWDED_REACH_M)
	return is_level and (aside_m <= stride_m or (is_past and aside_m < _profile.radius_m))


func _advance() -> void:
	var links: Array = _path.get("links", [])
	_next += 1
	_detour = []
	if _next < _points.size():
		_onward_m -= _points[_next - 1].distance_to(_points[_next])
	_least_m = INF
	_seconds_since_gain = 0.0
	if _link < links.size() and _next > links[_link]["last"]:
		_link += 1
		_is_led = false
	_link_kind = links[_link]["kind"] if _link < links.size() and _next > links[_link]["first"] else ""
	_is_aloft = _link_kind not in ["", "step", "drop"]
	if _link < links.size() and _next == links[_link]["first"] + 1:
		if links[_link]["kind"] == "teleporter":
			_body.global_position = _drift() * _points[links[_link]["last"]]
		elif links[_link]["kind"] == "lift":
			_join_crowd()
			_is_led = _agent != null
			_has_waited = false
			if _is_led:
				_agent.lead_to(_drift() * _points[links[_link]["last"]])
		link_reached.emit(links[_link])
