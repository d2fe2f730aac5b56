@tool
extends RefCounted
## Stands between a game's callables and the native library, which takes only well-formed answers.

signal problem_found(message: String)

var heights: Callable
var biomes: Callable
## Indices, by name in lower case.
var biome_indices: Dictionary[String, int] = {}


func _init(height_source: Callable, biome_source: Callable) -> void:
	heights = height_source
	biomes = biome_source


## What the native library calls for [param source], or null if that is not set. It keeps this object alive.
func answerer(source: Callable, method: StringName) -> Variant:
	if source.is_null():
		return null
	return func(points: PackedVector2Array) -> PackedFloat32Array: return call(method, points)


## Not a number where there is no ground.
func ask_heights(points: PackedVector2Array) -> PackedFloat32Array:
	var answers: Variant = _ask(heights, points, "height_source")
	if answers is PackedFloat32Array:
		return answers
	var found: PackedFloat32Array = _holes(points.size())
	for index: int in len(answers):
		if answers[index] is float or answers[index] is int:
			found[index] = answers[index]
	return found


## Not a number where the biomes' own conditions are to decide.
func ask_biomes(points: PackedVector2Array) -> PackedFloat32Array:
	var answers: Variant = _ask(biomes, points, "biome_source")
	var found: PackedFloat32Array = _holes(points.size())
	for index: int in len(answers):
		var biome: String = str(answers[index]).to_lower()
		if biome_indices.has(biome):
			found[index] = biome_indices[biome]
		elif biome != "":
			problem_found.emit('biome_source: unknown biome "%s"; add it to the biomes' % answers[index])
	return found


func _ask(source: Callable, points: PackedVector2Array, property: String) -> Variant:
	var answers: Variant = null
	if source.is_valid() and source.get_argument_count() == 1:
		answers = source.call(points)
	if typeof(answers) >= TYPE_ARRAY and len(answers) == points.size():
		return answers
	problem_found.emit("%s: it must take one PackedVector2Array and return an array of the same size" % property)
	return []


func _holes(count: int) -> PackedFloat32Array:
	var holes: PackedFloat32Array = []
	holes.resize(count)
	holes.fill(NAN)
	return holes
