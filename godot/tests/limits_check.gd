extends "case.gd"
## The limits that are met only in Godot. tests/limits/refusals runs each, and reads its warning and its time.


func _timed(work):
	var start = Time.get_ticks_msec()
	work.call()
	print("took %d ms" % (Time.get_ticks_msec() - start))


func test_sites():
	var scatter = add_scatter(write_world({}))
	_timed(func(): check_equal(scatter.placements_in(Rect2(0, 0, 13000, 13000)), []))


func test_collider():
	var field = add(CollisionShape3D.new())
	field.shape = HeightMapShape3D.new()
	field.shape.map_width = 2050
	field.shape.map_depth = 2050
	var scatter = add_scatter(write_world({}))
	var stand_on_it = func():
		scatter.surfaces.assign([field])
		check_equal(scatter.placements_in(Rect2(0, 0, 50, 50), field), [])
	_timed(stand_on_it)
