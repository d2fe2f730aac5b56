@tool
extends RefCounted
## Why the addon's library is not loaded.

const _EXTENSION: String = "res://addons/underfoot/underfoot.gdextension"


## The cause and what to do about it, or "" if the library is loaded.
static func problem() -> String:
	if ClassDB.class_exists(&"UnderfootNativeTools"):
		return ""
	return "Underfoot cannot run: " + cause(func(tag: String) -> bool: return OS.has_feature(tag))


## For a Godot whose feature tags [param has_feature] tells.
static func cause(has_feature: Callable) -> String:
	if has_feature.call("double"):
		return "this Godot is a double-precision build, and Underfoot has no library for those. Use a standard build."
	var extension: ConfigFile = ConfigFile.new()
	if extension.load(_EXTENSION) != OK:
		return _EXTENSION + " is missing. Unzip the addon again, so that it is at res://addons/underfoot."
	for tags: String in extension.get_section_keys("libraries"):
		if not Array(tags.split(".")).all(has_feature):
			continue
		var path: String = _EXTENSION.get_base_dir().path_join(str(extension.get_value("libraries", tags)))
		if not FileAccess.file_exists(path):
			return path + " is missing. Unzip the addon again, and see that version control does not ignore its bin folder."
		if has_feature.call("macos"):
			return "macOS may have blocked its library. In the project's folder, run: xattr -dr com.apple.quarantine addons/underfoot"
		return "Godot has not loaded %s. Restart the editor, and if this shows again, see the Output panel." % path
	return "it has no library for this system. It has them for x86-64 Windows, macOS, and x86-64 and arm64 Linux."
