extends SceneTree
## Audits a scene with no window, and quits with 0 if it passes, 1 if it has faults and 2 for bad input.

const _Files := preload("../common/files.gd")

const _USAGE: String = (
	"usage: godot --headless --script res://addons/underfoot/audit/audit_scene.gd -- SCENE [--agent=NAME] [--profile=FILE.tres]"
	+ " [--compare=FILE.tres] [--from=X,Y,Z] [--kill-height=Y] [--shut=DOOR] [--tolerance=M] [--accept=FILE] [--mask=BITS] [--prove]"
	+ " [--png=FILE] [--json=FILE] [--html=FILE] [--junit=FILE]"
)

const _PROFILE: String = "FILE, a saved UnderfootAgentProfile"
const _VALUES: Dictionary[String, String] = {
	"--agent": "NAME", "--profile": _PROFILE, "--compare": _PROFILE, "--from": "X,Y,Z", "--kill-height": "Y", "--shut": "DOOR", "--mask": "BITS, as a number",
	"--tolerance": "METRES", "--accept": "FILE", "--png": "FILE", "--json": "FILE", "--html": "FILE", "--junit": "FILE",
}

var _audit: UnderfootAudit = UnderfootAudit.new()
var _scene_file: String = ""
var _proves: bool = false
var _outputs: Dictionary[String, String] = {}


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if not _take(argument):
			var flag: String = argument.get_slice("=", 0)
			_refuse("%s: give %s=%s" % [argument, flag, _VALUES[flag]] if _VALUES.has(flag) else "%s: this is no option; %s" % [argument, _USAGE])
			return
	if not ResourceLoader.exists(_scene_file, "PackedScene") or load(_scene_file) is not PackedScene:
		_refuse("there is no scene \"%s\"; %s" % [_scene_file, _USAGE])
		return
	for output: String in _outputs.values():
		if _outputs.values().count(output) > 1:
			_refuse(output + ": two reports would be written to this file; give each its own")
			return
		if [_scene_file, _audit.accepted_file].any(func(input: String) -> bool: return input != "" and _same_file(input, output)):
			_refuse(output + ": the output would replace this input; write to another file")
			return
	# The scene is audited as it starts, before anything in it has moved.
	paused = true
	var scene: Node = (load(_scene_file) as PackedScene).instantiate()
	root.add_child(scene)
	await process_frame
	var report: Dictionary = await _audit.run(scene)
	if _proves and report["error"] == "":
		report = await _audit.prove()
	if report["error"] != "":
		_refuse(report["error"])
		return
	var files: Dictionary[String, PackedByteArray] = {}
	for flag: String in _outputs:
		files[_outputs[flag]] = _bytes_for(flag, report)
	if _Files.write_all(files) != OK:
		_refuse("%s cannot be written; choose another folder" % " or ".join(files.keys()))
		return
	for warning: String in report["warnings"]:
		printerr("warning: ", warning)
	printraw(report["text"])
	quit(0 if report["ok"] else 1)


func _bytes_for(flag: String, report: Dictionary) -> PackedByteArray:
	match flag:
		"--png":
			return (report["map"] as Image).save_png_to_buffer()
		"--html":
			return _audit.to_html().to_utf8_buffer()
		"--junit":
			return _audit.to_junit().to_utf8_buffer()
	return (report["json"] as String).to_utf8_buffer()


func _take(argument: String) -> bool:
	if not argument.begins_with("--"):
		var is_first: bool = _scene_file == ""
		_scene_file = argument
		return is_first
	var flag: String = argument.get_slice("=", 0)
	var value: String = argument.substr(flag.length() + 1)
	var numbers: Array = Array(value.replace(" ", "").split(","))
	var are_numbers: bool = numbers.all(func(text: String) -> bool: return text.is_valid_float())
	var is_profile: bool = flag in ["--profile", "--compare"] and ResourceLoader.exists(value) and load(value) is UnderfootAgentProfile
	match flag:
		"--profile" when is_profile:
			_audit.profiles.append(load(value))
		"--compare" when is_profile:
			_audit.compared = load(value)
		"--from" when are_numbers and numbers.size() == 3:
			_audit.start = Vector3(float(numbers[0]), float(numbers[1]), float(numbers[2]))
		"--kill-height" when value.is_valid_float():
			_audit.kill_height_m = float(value)
		"--tolerance" when value.is_valid_float():
			_audit.tolerance_m = float(value)
		"--mask" when value.is_valid_int():
			_audit.collision_mask = int(value)
		"--agent":
			_audit.agent = value
		"--shut":
			_audit.shut_doors.append(value)
		"--accept":
			_audit.accepted_file = value
		"--prove":
			_proves = true
			return argument == flag
		"--png", "--json", "--html", "--junit":
			_outputs[flag] = value if value.is_absolute_path() else "res://".path_join(value)
		_:
			return false
	return value != ""


func _same_file(input: String, output: String) -> bool:
	var stored: String = _Files.find(input if input.is_absolute_path() else "res://".path_join(input))
	return _Files.identity_of(stored) == _Files.identity_of(output)


func _refuse(error: String) -> void:
	printerr("error: ", error)
	quit(2)
