extends "case.gd"
## Lanes for bodies to walk. Each is a physics world of its own, so that all of a test's lanes run in the same ticks.
## A lane runs along +x, over a floor at 0.

const SHAPES = ["capsule", "cylinder", "box"]
const RATES = [30, 60, 120, 240]

var _lanes = []


class Lane:
	extends SubViewport

	var title
	var body: CharacterBody3D
	var frame = Node3D.new()
	## Set to null for a bare move_and_slide().
	var step = 0.5
	var groups: Array[StringName] = []
	var layers = 0
	var wish = Vector3.ZERO
	var seconds = 1.0
	## Whether gravity is added on the floor too. Games do it both ways.
	var always_falls = false
	## Called with the lane before each slide.
	var before_slide
	var judge

	var ticks = 0
	var path = []
	var steps = []
	var ticks_in_air = 0
	var most_excess = 0.0
	var way = 0.0
	var has_sped_up = false

	func _init():
		own_world_3d = true
		size = Vector2i(2, 2)
		render_target_update_mode = SubViewport.UPDATE_DISABLED
		add_child(frame)

	func solid(shape, transform, node = StaticBody3D.new()):
		var holder = CollisionShape3D.new()
		holder.shape = shape
		holder.transform = transform
		node.add_child(holder)
		if node.get_parent() == null:
			frame.add_child(node)
		return node

	## From x0 to x1 and from y0 to y1.
	func block(x0, x1, y0, y1, is_trimesh = false, node = StaticBody3D.new(), width = 40.0, z = 0.0):
		var shape = BoxShape3D.new()
		shape.size = Vector3(x1 - x0, y1 - y0, width)
		if is_trimesh:
			var mesh = BoxMesh.new()
			mesh.size = shape.size
			shape = mesh.create_trimesh_shape()
		return solid(shape, Transform3D(Basis.IDENTITY, Vector3((x0 + x1) / 2.0, (y0 + y1) / 2.0, z)), node)

	## A convex outline of (x, y) points, drawn across the lane.
	func prism(outline):
		var shape = ConvexPolygonShape3D.new()
		var points = PackedVector3Array()
		for point in outline:
			points.append_array([Vector3(point.x, point.y, -6), Vector3(point.x, point.y, 6)])
		shape.points = points
		return solid(shape, Transform3D.IDENTITY)

	func walker(kind, at, radius = 0.4, height = 1.8):
		var shape = {"capsule": CapsuleShape3D, "cylinder": CylinderShape3D, "box": BoxShape3D}[kind].new()
		if kind == "box":
			shape.size = Vector3(2 * radius, height, 2 * radius)
		else:
			shape.radius = radius
			shape.height = height
		body = CharacterBody3D.new()
		body.position = at + Vector3.UP * 0.002
		body.up_direction = frame.basis.y
		solid(shape, Transform3D(Basis.IDENTITY, Vector3.UP * height / 2), body)

	func tick(delta):
		var up = body.up_direction
		var fall = body.velocity.dot(up) if not body.is_on_floor() else 0.0
		if always_falls or not body.is_on_floor():
			fall -= 9.8 * delta
		body.velocity = frame.basis * wish + up * fall
		if before_slide != null:
			before_slide.call(self)
		var from = body.position
		if step == null:
			body.move_and_slide()
		else:
			var stepped = StepRule.slide(body, step, groups, layers)
			if stepped != 0:
				steps.append(stepped)
		ticks += 1
		path.append(body.position)
		ticks_in_air += int(not body.is_on_floor())
		way += (body.position - from).slide(Vector3.UP).length()
		has_sped_up = has_sped_up or (body.is_on_floor() and body.velocity.slide(up).length() > wish.length() + 1e-4)
		most_excess = maxf(most_excess, (body.position - from).slide(Vector3.UP).length() - wish.length() * delta)

	func stepped():
		return steps.reduce(func(sum, one): return sum + one, 0.0)

	func highest():
		return path.reduce(func(most, at): return maxf(most, at.y), -INF)


func lane(title, has_floor = true):
	var made = Lane.new()
	made.title = "%s at %d Hz" % [title, Engine.physics_ticks_per_second]
	made.always_falls = hash(made.title) % 2 == 1
	if has_floor:
		made.block(-20, 20, -1, 0)
	_lanes.append(made)
	return made


## Calls `lay` at each tick rate, walks the lanes that it made, and calls each one's judge.
func at_each_rate(lay, rates = RATES):
	for rate in rates:
		Engine.physics_ticks_per_second = rate
		lay.call()
		await walk_lanes()
	Engine.physics_ticks_per_second = 60


func walk_lanes():
	for each in _lanes:
		add_child(each)
	await ticks(2)
	for tick in 4:
		for each in _lanes:
			each.body.velocity = -each.body.up_direction
			each.body.move_and_slide()
		await ticks(1)
	var walking = _lanes
	while not walking.is_empty():
		for each in walking:
			each.tick(1.0 / Engine.physics_ticks_per_second)
		walking = walking.filter(func(each): return each.ticks < each.seconds * Engine.physics_ticks_per_second)
		await ticks(1)
	for each in _lanes:
		if each.judge != null:
			each.judge.call(each)
	for each in _lanes:
		each.free()
	_lanes = []


## The body ended on the floor at `height`, never left it, gained no speed and reported the whole rise.
func check_arrives(walked, height, reported = height):
	var what = "%s, to %s by %s" % [walked.title, walked.body.position, walked.steps]
	# The engines settle a body by some millimetres between steps.
	var slack = 0.012 + 0.008 * walked.steps.size()
	return (
		check_near(walked.body.position.y, height, 0.012, what)
		and check_equal(walked.ticks_in_air, 0, what + ", ticks in the air")
		and check(walked.most_excess < 0.0025, "%s gained %s m in a tick" % [what, walked.most_excess])
		and check(walked.way < walked.wish.length() * walked.ticks / Engine.physics_ticks_per_second * 1.01 + 0.003, what + " went too far")
		and check(not walked.has_sped_up, what + " gained velocity")
		and check_near(walked.stepped(), reported, slack, what + ", reported")
	)


func check_stopped(walked, before_x = 0.0):
	var what = "%s, to %s by %s" % [walked.title, walked.body.position, walked.steps]
	return check(walked.steps.is_empty() and walked.body.position.x < before_x, what + " was not stopped")
