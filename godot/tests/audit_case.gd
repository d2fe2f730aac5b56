extends "case.gd"
## What the audit's tests of play share: a small level of boxes, its marks, and the auditor that last ran.

var auditor


func add_box(parent, low, high, kind = StaticBody3D):
	var body = kind.new()
	body.position = (low + high) / 2
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = high - low
	body.add_child(shape)
	return add(body, parent)


func named(node, title, group = "", needs = null):
	node.name = title
	if group != "":
		node.add_to_group(group)
	if needs != null:
		node.set_meta("needs", needs)
	return node


func add_mark(parent, title, group, at, needs = null):
	var mark = add(Marker3D.new(), parent)
	mark.position = at
	return named(mark, title, group, needs)


## A floor from x 0 to 10 with the start, and one from `far` on with the goal.
func add_level(far = 10.0, height = 0.0):
	var level = add(Node3D.new())
	level.set_meta("kill_height_m", -30)
	add_box(level, Vector3(0, -20, -2), Vector3(10, 0, 2))
	add_box(level, Vector3(far, -20, -2), Vector3(far + 20, height, 2))
	add_mark(level, "Start", "player_start", Vector3(1, 0.5, 0))
	add_mark(level, "Exit", "goal", Vector3(far + 18, height + 1, 0))
	return level


func add_link(level, kind, at):
	var link = named(add(UnderfootLink.new(), level), "Link")
	link.kind = kind
	link.position = at
	return link


func audit(level, moves = {}):
	auditor = UnderfootAudit.new()
	auditor.profiles.append(UnderfootAgentProfile.from_dictionary({"run_speed_m_s": 4.5, "jump_speed_m_s": 4.5}.merged(moves, true)))
	return await auditor.run(level)


func finding_kinds(level, moves = {}):
	var report = await audit(level, moves)
	return [report.error] if report.error != "" else report.findings.map(func(finding): return finding.kind)


func stops_of(route):
	return route.legs.filter(func(leg): return leg.kind == "touch").map(func(leg): return leg.name)
