extends "case.gd"
## A scene for measuring the rock kit: 1280 by 720 with sun shadows, and about 380 rocks within 260 m.

const LANDMARKS = ["arch", "arch_bridge", "arch_eye", "arch_leaning", "arch_low", "arch_needle", "spire_split"]


func add_stage(size = Vector2i(1280, 720)):
	get_window().size = size
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	var sun = add(DirectionalLight3D.new())
	sun.rotation_degrees = Vector3(-40, -35, 0)
	sun.shadow_enabled = true
	var camera = add(Camera3D.new())
	camera.position.y = 1.7
	return camera


func rock_ids():
	return Array(DirAccess.get_files_at(in_project("examples/rocks"))).map(func(file): return file.get_slice(".", 0))


## Every piece also stands by hand, so that all 26 are open. The landmarks stand within sight all round.
func rock_world():
	var pieces = {"tuft": {"weight": 0}, "moss": {"weight": 0}}
	var placed = []
	for id in rock_ids():
		var at = Vector2.from_angle(placed.size() * 2.4) * (20 + placed.size() * (1 if "clinker" in id else 6))
		placed.append({"piece": id, "at": [at.x, at.y]})
	for id in LANDMARKS:
		pieces[id] = {"weight": 0}
	var classes = {"rock": {"chance": 0.069}, "tree": {"chance": 0}, "clutter": {"chance": 0.09}}
	return write_world({"seed": 7, "scatter": {"classes": classes, "pieces": pieces, "placed": placed}})


func add_rocks(world):
	var scatter = add_scatter(world)
	scatter.viewer = null
	scatter.frame_budget_ms = 1000
	get_viewport().disable_3d = true
	await settle(scatter)
	get_viewport().disable_3d = false
	return scatter


func draw_calls():
	await picture()
	return Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)


func texture_mb():
	await picture()
	return Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) / 1e6


## The distinct shader materials that are drawn.
func materials_of(scatter):
	var materials = {}
	for node in scatter.find_children("*", "MultiMeshInstance3D", true, false):
		if node.visible and node.multimesh.mesh.surface_get_material(0) is ShaderMaterial:
			materials[node.multimesh.mesh.surface_get_material(0)] = true
	return materials.keys()
