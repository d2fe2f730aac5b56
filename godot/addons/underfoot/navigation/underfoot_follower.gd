class_name UnderfootFollower
extends RefCounted
## Walks a [CharacterBody3D] along a path, with [StepRule]. The body's origin is at its foot.
##
## [codeblock]
## follower.follow(world.find_path(global_position, target))
##
## func _physics_process(delta: float) -> void:
##     follower.move(delta)
## [/codeblock]

## It has come to a link of the path's [code]links[/code]. It walks a step, falls down a drop, is put through a
## teleporter, and glides along any other.
signal link_reached(link: Dictionary)

# For so long without gain it steers off the wall, then hops, and then is stuck.
const _STEER_SECONDS: float = 0.05
const _HOP_SECONDS: float = 0.35
const _STUCK_SECONDS: float = 2.0

var speed_m_s: float = 4.0
## How often it has been held up, and has hopped as high as its step. Navigation takes a short face that is a little
## too steep for one step, and [StepRule] may not.
var hops: int = 0

var _body: CharacterBody3D
var _profile: UnderfootAgentProfile
var _path: Dictionary = {}
var _points: PackedVector3Array = []
## The index of the point that it heads for, and of the first link that it has not left.
var _next: int = 0
var _link: int = 0
var _least_m: float = INF
var _seconds_since_gain: float = 0.0


func _init(body: CharacterBody3D, profile: UnderfootAgentProfile) -> void:
	_body = body
	_profile = profile


## Takes what [code]find_path[/code] gave, in place of any earlier path.
func follow(path: Dictionary) -> void:
	_path = path
	_points = path.get("points", PackedVector3Array())
	_link = 0
	_next = 0
	_advance()


func is_finished() -> bool:
	return _next >= _points.size()


## Whether it has come no nearer to its next point for two seconds.
func is_stuck() -> bool:
	return not is_finished() and _seconds_since_gain > _STUCK_SECONDS


## Whether it is between the two ends of a link, where no new path can start.
func is_on_link() -> bool:
	return _link_kind() != ""


## One physics tick. It stands still once it has finished. Returns what [method StepRule.slide] does.
func move(delta: float) -> float:
	var stride_m: float = speed_m_s * delta
	var drift: Transform3D = _drift()
	while not is_finished() and _has_come_to(drift * _points[_next], drift * _points[_next - 1], stride_m):
		_advance()
	var way: Vector3 = Vector3.ZERO if is_finished() else drift * _points[_next] - _body.global_position
	_seconds_since_gain = 0.0 if is_finished() else _seconds_since_gain + delta
	if way.length() < _least_m - 0.02:
		_least_m = way.length()
		_seconds_since_gain = 0.0
	if _glides():
		_body.velocity = way.limit_length(stride_m) / delta
		_body.move_and_slide()
		return 0.0
	var rise: float = 0.0 if _body.is_on_floor() else _body.velocity.y + _body.get_gravity().y * delta
	var stride: Vector3 = Vector3(way.x, 0.0, way.z).limit_length(stride_m)
	if _body.is_on_floor() and _seconds_since_gain > _HOP_SECONDS:
		hops += 1
		rise = sqrt(2.0 * _body.get_gravity().length() * _profile.step_m)
	if _body.is_on_floor() and _seconds_since_gain > _STEER_SECONDS:
		stride = _off_walls(stride)
	_body.velocity = stride / delta + Vector3.UP * rise
	return _profile.slide(_body)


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


func _link_kind() -> String:
	var links: Array = _path.get("links", [])
	return links[_link]["kind"] if _link < links.size() and _next > links[_link]["first"] else ""


func _glides() -> bool:
	return _link_kind() not in ["", "step", "drop"]


func _has_come_to(point: Vector3, before: Vector3, stride_m: float) -> bool:
	var way: Vector3 = point - _body.global_position
	if _glides():
		return way.length() <= maxf(stride_m, _profile.radius_m / 2.0 if _seconds_since_gain > 0.1 else 0.0)
	var aside_m: float = Vector2(way.x, way.z).length()
	var leg: Vector2 = Vector2(point.x - before.x, point.z - before.z)
	var is_past: bool = leg.dot(Vector2(way.x, way.z)) < 0.0 or _seconds_since_gain > 0.1
	# A drop's last point is under the one before it, and the body may have slid off that as it fell.
	var is_level: bool = way.y < _profile.height_m and (way.y > -_profile.step_m - _profile.radius_m or _link_kind() != "drop")
	return is_level and (aside_m <= stride_m or (is_past and aside_m < _profile.radius_m))


func _advance() -> void:
	var links: Array = _path.get("links", [])
	_next += 1
	_least_m = INF
	_seconds_since_gain = 0.0
	if _link < links.size() and _next > links[_link]["last"]:
		_link += 1
	if _link < links.size() and _next == links[_link]["first"] + 1:
		if links[_link]["kind"] == "teleporter":
			_body.global_position = _drift() * _points[links[_link]["last"]]
		link_reached.emit(links[_link])
