@tool
extends RefCounted
## The models and the shapes of a world's pieces. A worker loads each model when it is first needed.

const ModelLoader := preload("model_loader.gd")
const Lod := ModelLoader.Lod
const Model := ModelLoader.Model

## As urgent as the nearest instances.
const _PRIORITY: float = 4.0

## By id, as the native kit lists them, each with its `looks`.
var pieces: Dictionary = {}
## Changes when any model's file does.
var fingerprint: int
## These four are by id.
var models: Dictionary[String, Model] = {}
var jobs: Dictionary[String, UnderfootNativeJob] = {}
## Every placement of a piece shares its shapes.
var shapes: Dictionary[String, Array] = {}
## What [method check] has found.
var faults: Dictionary[String, PackedStringArray] = {}

var _kit: UnderfootNativeKit
var _check_job: UnderfootNativeJob


## [param looks] is laid over the world file's, by id in lower case.
func _init(kit: UnderfootNativeKit, looks: Dictionary[String, Dictionary], models_fingerprint: int) -> void:
	_kit = kit
	fingerprint = models_fingerprint
	pieces = kit.pieces()
	for id: String in pieces:
		pieces[id]["looks"] = (JSON.parse_string(pieces[id]["looks"]) as Dictionary).merged(looks.get(id.to_lower(), {}), true)


## Takes the models that still serve. Returns whether that is all that [param earlier] had.
func take_over(earlier: RefCounted, has_same_solids: bool) -> bool:
	if has_same_solids:
		shapes = earlier.shapes
	for id: String in pieces if earlier.fingerprint == fingerprint else {}:
		if pieces[id] != earlier.pieces.get(id):
			continue
		for own: StringName in [&"models", &"jobs", &"faults"]:
			if earlier.get(own).has(id):
				get(own)[id] = earlier.get(own)[id]
	return models.size() + jobs.size() == earlier.models.size() + earlier.jobs.size()


## By id, for each piece that a scene stands in for.
func live_within_m() -> Dictionary:
	var distances: Dictionary = {}
	for id: String in pieces:
		if pieces[id]["looks"].has("scene"):
			distances[id] = pieces[id]["looks"].get("scene_within_m", 20.0)
	return distances


## It is in [member models] once a worker has loaded it and [method take_loaded] has been called.
func load_model(id: String) -> void:
	if not models.has(id) and not jobs.has(id):
		var loader: ModelLoader = loader_of(id)
		jobs[id] = UnderfootNativeJob.new()
		jobs[id].start(loader.load_model, false, _PRIORITY)


func loader_of(id: String) -> ModelLoader:
	return ModelLoader.new(_kit, pieces[id])


func is_busy() -> bool:
	return not jobs.is_empty() or _check_job != null


## Returns whether any job had ended.
func take_loaded() -> bool:
	var done: Array = jobs.keys().filter(func(id: String) -> bool: return jobs[id].is_done())
	for id: String in done:
		models[id] = jobs[id].finish().get("model", Model.new())
		jobs.erase(id)
	var is_checked: bool = _check_job != null and _check_job.is_done()
	if is_checked:
		check(true)
	return is_checked or not done.is_empty()


## Looks at the files of every model, on a worker unless it [param waits]. See [method problems].
func check(waits: bool) -> void:
	if _check_job == null and faults.size() < pieces.size():
		var loaders: Dictionary[String, ModelLoader] = {}
		for id: String in pieces.keys().filter(func(each: String) -> bool: return not faults.has(each)):
			loaders[id] = loader_of(id)
		_check_job = UnderfootNativeJob.new()
		_check_job.start(_check.bind(loaders), true, 0.0)
	if waits and _check_job != null:
		faults.merge(_check_job.finish().get("faults", {}))
		_check_job = null


## Those that are known so far.
func problems() -> PackedStringArray:
	var all: PackedStringArray = []
	for id: String in pieces:
		all += faults.get(id, PackedStringArray()) + (models[id].problems if models.has(id) else PackedStringArray())
	return all


func shapes_of(id: String) -> Array:
	if not shapes.has(id):
		shapes[id] = []
		for points: PackedVector3Array in _kit.solids(id):
			var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
			shape.points = points
			shapes[id].append(shape)
	return shapes[id]


static func _check(loaders: Dictionary[String, ModelLoader]) -> Dictionary:
	var found: Dictionary[String, PackedStringArray] = {}
	for id: String in loaders:
		found[id] = loaders[id].check()
	return {"faults": found}
