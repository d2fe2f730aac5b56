@tool
extends RefCounted
## Reads files for the native library, on any thread, and writes files whole.

const _LIMIT_BYTES: int = 2_000_000_000

## Bytes that stand in for files, by path. Set it before anything is read.
var overlay: Dictionary[String, PackedByteArray] = {}


## The file's bytes, or null if it cannot be read.
func read(path: String) -> Variant:
	path = path.simplify_path()
	if overlay.has(path):
		return overlay[path]
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if file == null or file.get_length() > _LIMIT_BYTES:
		return null
	return file.get_buffer(file.get_length())


## The names of the folder's files, or null if there is no such folder.
func list(folder: String) -> Variant:
	folder = folder.simplify_path()
	var listing: DirAccess = DirAccess.open(folder)
	var names: PackedStringArray = listing.get_files() if listing != null else PackedStringArray()
	for path: String in overlay:
		if path.get_base_dir() == folder and path.get_file() not in names:
			names.append(path.get_file())
	if listing == null and names.is_empty():
		return null
	return names


## The path of the file or folder that [param path] names in any letter case, or else [param path].
func as_stored(path: String) -> String:
	return path if overlay.has(path.simplify_path()) else find(path)


## For telling cheaply whether a file has changed: its path [code]on_disk[/code], or its [code]size[/code] and
## [code]time[/code], or nothing.
func locate(path: String) -> Dictionary:
	path = path.simplify_path()
	if overlay.has(path):
		return {}
	if is_packed(path):
		return bytes_to_var(FileAccess.get_file_as_bytes(version_path_of(path))) if FileAccess.file_exists(version_path_of(path)) else {}
	return {"on_disk": ProjectSettings.globalize_path(path)}


## A pack has no times. So an export notes there the size and time that a file had on the disk, by which the ground's
## cache knows it.
static func version_path_of(path: String) -> String:
	return "res://.underfoot_versions/" + path.to_lower().md5_text()


## Whether the file is in an exported game's pack, and so cannot change.
static func is_packed(path: String) -> bool:
	return path.begins_with("res://") and (not OS.has_feature("editor") or ProjectSettings.globalize_path("res://") == "")


## The same as [method as_stored], for a node's property, which may hold a UID.
static func find(path: String) -> String:
	path = ResourceUID.ensure_path(path)
	return path if path == "" or _exists(path) else in_stored_case(path, {})


## It looks even where the system opens any case, as an export must, since a pack will not. It keeps what it
## lists in [param listings].
static func in_stored_case(path: String, listings: Dictionary[String, Dictionary]) -> String:
	var found: PackedStringArray = _matches_of(path.simplify_path(), listings)
	if found.size() == 1:
		return found[0]
	if found.size() > 1 and not found.has(path.simplify_path()):
		push_warning('Underfoot: "%s" and "%s" differ only in letter case; write "%s" as one of them' % [found[0], found[1], path])
	return path


static func _exists(path: String) -> bool:
	return FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path)


# Git can check one folder of Windows out as two, so every way is followed.
static func _matches_of(path: String, listings: Dictionary[String, Dictionary]) -> PackedStringArray:
	var name: String = path.get_file()
	if name == "" or path.get_base_dir() == "":
		return [path]
	var found: PackedStringArray = []
	for folder: String in _matches_of(path.get_base_dir(), listings):
		if not listings.has(folder):
			listings[folder] = _entries_of(folder)
		# A folder may be open to pass through and not to list.
		var unlisted: Array = [name] if listings[folder].is_empty() and _exists(folder.path_join(name)) else []
		for entry: String in listings[folder].get(name.to_lower(), unlisted):
			found.append(folder.path_join(entry))
	return found


# By their names in lower case.
static func _entries_of(folder: String) -> Dictionary[String, Array]:
	var entries: Dictionary[String, Array] = {}
	var listing: DirAccess = DirAccess.open(folder)
	if listing != null:
		listing.include_hidden = true
		for entry: String in listing.get_files() + listing.get_directories():
			(entries.get_or_add(entry.to_lower(), []) as Array).append(entry)
	return entries


## The same for any two ways to write one path.
static func identity_of(path: String) -> String:
	return ProjectSettings.globalize_path(ResourceUID.ensure_path(path)).simplify_path()


## Copies a file that is about to be replaced, if it is there, to a new name that ends in .bak, and warns of that.
static func keep_a_copy(path: String) -> Error:
	if not FileAccess.file_exists(path):
		return OK
	var copy: String = path + ".bak"
	var number: int = 1
	while FileAccess.file_exists(copy) and FileAccess.get_md5(copy) != FileAccess.get_md5(path):
		number += 1
		copy = "%s.%d.bak" % [path, number]
	var status: Error = DirAccess.copy_absolute(path, copy)
	if status == OK:
		push_warning("Underfoot: what ", path, " held is kept as ", copy)
	return status


## Writes the bytes to each path. None replaces an earlier file until all are written.
static func write_all(files: Dictionary[String, PackedByteArray]) -> Error:
	var is_written: bool = true
	for file_path: String in files:
		DirAccess.make_dir_recursive_absolute(file_path.get_base_dir())
		var file: FileAccess = FileAccess.open(file_path + ".part", FileAccess.WRITE)
		if file != null and file.store_buffer(files[file_path]):
			file.close()
		# A full disk may show only as the file is closed, which reports nothing.
		if file == null or FileAccess.get_size(file_path + ".part") != files[file_path].size():
			is_written = false
	if is_written:
		# On Windows, Godot's own rename deletes the old file first.
		var paths: PackedStringArray = PackedStringArray(files.keys().map(identity_of))
		var replaced: Dictionary = UnderfootNativeTools.new().replace_files(paths, ".part")
		if not replaced.has("error"):
			return OK
		push_warning("Underfoot: ", replaced["error"])
	for file_path: String in files:
		DirAccess.remove_absolute(file_path + ".part")
	return ERR_FILE_CANT_WRITE
