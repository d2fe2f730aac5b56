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


## The path of the file or folder that [param path] names in any letter case, or else [param path]. It looks even where
## the system opens either, since a pack will not.
func as_stored(path: String) -> String:
	var typed: String = path.simplify_path()
	var stored: String = _in_stored_case(typed)
	return path if stored == typed or overlay.has(typed) else stored


static func _in_stored_case(path: String) -> String:
	var name: String = path.get_file()
	if name == "" or path.get_base_dir() == "":
		return path
	var folder: String = _in_stored_case(path.get_base_dir())
	var listing: DirAccess = DirAccess.open(folder)
	var matches: PackedStringArray = []
	if listing != null:
		for entry: String in listing.get_files() + listing.get_directories():
			if entry.nocasecmp_to(name) == 0:
				matches.append(entry)
	return folder.path_join(matches[0] if matches.size() == 1 else name)


## Writes the bytes to each path. None replaces an earlier file until all are written.
static func write_all(files: Dictionary[String, PackedByteArray]) -> Error:
	var status: Error = OK
	for file_path: String in files:
		DirAccess.make_dir_recursive_absolute(file_path.get_base_dir())
		var file: FileAccess = FileAccess.open(file_path + ".part", FileAccess.WRITE)
		if file != null and file.store_buffer(files[file_path]):
			file.close()
		# A full disk may show only as the file is closed, which reports nothing.
		if file == null or FileAccess.get_size(file_path + ".part") != files[file_path].size():
			status = ERR_FILE_CANT_WRITE
	for file_path: String in files:
		if status == OK:
			status = DirAccess.rename_absolute(file_path + ".part", file_path)
			# On Windows, Godot deletes the old file first. If the move then fails, the new one is all there is.
			if status != OK and not FileAccess.file_exists(file_path):
				continue
		if status != OK:
			DirAccess.remove_absolute(file_path + ".part")
	return status
