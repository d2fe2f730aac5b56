extends SceneTree
## Has Godot's analyser read every script. project.godot makes an untyped declaration an error outside tests/.


func _initialize():
	var paths = _scripts_in("res://")
	var broken = paths.filter(func(path): return not load(path).can_instantiate() and not load(path).is_abstract())
	print("%d scripts analysed, %d with errors" % [paths.size(), broken.size()])
	quit(0 if broken.is_empty() else 1)


func _scripts_in(folder):
	var paths = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths += _scripts_in(folder.path_join(inner))
	return paths
