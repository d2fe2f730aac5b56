@tool
extends RefCounted
## Compresses a model's encoded textures, on any thread. An exported game has no compressor of its own.
##
## A world that is read again, or a second one, finds those that are still in use.

## The first three are in the order of the native library's maps. A cutout is a colour map whose alpha counts.
enum Kind { COLOR, NORMAL, ORM, CUTOUT }

const Resources := preload("resources.gd")

const _FORMATS: Array[Image.Format] = [Image.FORMAT_DXT1, Image.FORMAT_RGTC_RG, Image.FORMAT_DXT1, Image.FORMAT_DXT5]

## By what each was made from.
static var _textures: Dictionary[String, WeakRef] = {}
static var _mutex: Mutex = Mutex.new()


## Null if it is empty, or is no sound PNG or JPEG, which adds to [param problems]. As much of each of a cutout's mipmaps
## has an alpha of [param cutoff] as of the first, so far leaves neither thin out nor grow a fringe.
static func compressed(encoded: PackedByteArray, kind: Kind, problems: PackedStringArray, cutoff: float = 0.0) -> Texture2D:
	if encoded.is_empty():
		return null
	return shared("%d %f %d %d" % [kind, cutoff, encoded.size(), hash(encoded)], _compress.bind(encoded, kind, problems, cutoff))


## [param make_image] may give null.
static func shared(key: String, make_image: Callable) -> Texture2D:
	_mutex.lock()
	var texture: Texture2D = _textures[key].get_ref() if _textures.has(key) else null
	_mutex.unlock()
	var image: Image = make_image.call() if texture == null else null
	if image != null:
		texture = Resources.texture_of(image)
		_mutex.lock()
		_textures[key] = weakref(texture)
		_mutex.unlock()
	return texture


static func _compress(encoded: PackedByteArray, kind: Kind, problems: PackedStringArray, cutoff: float) -> Image:
	var tools: UnderfootNativeTools = UnderfootNativeTools.new()
	var map: Dictionary = tools.compress_cutout(encoded, cutoff) if kind == Kind.CUTOUT else tools.compress(encoded, kind)
	if map.has("error"):
		problems.append(map["error"])
		return null
	return Image.create_from_data(map["columns"], map["rows"], true, _FORMATS[kind], map["blocks"])
