@tool
extends RefCounted
## Reads files for the native library, on any thread.

const _LIMIT_BYTES: int = 2_000_000_000


## The file's bytes, or null if it cannot be read.
func read(path: String) -> Variant:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if file == null or file.get_length() > _LIMIT_BYTES:
		return null
	return file.get_buffer(file.get_length())


## The names of the folder's files, or null if there is no such folder.
func list(folder: String) -> Variant:
	var listing: DirAccess = DirAccess.open(folder)
	if listing == null:
		return null
	return listing.get_files()
