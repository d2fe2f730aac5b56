@tool
@icon("underfoot_terrain.svg")
class_name UnderfootTerrain
extends StaticBody3D
## Draws a world file's ground in its biomes' materials or colours, with its water and grass, and makes it solid.
##
## Near the camera the ground is drawn from every sample, exactly as it is solid, and further off from fewer. Flat
## ground is drawn for 2 km round the origin and is solid everywhere. Each of the file's islands that is near becomes an
## [UnderfootIsland] child, each volume an [UnderfootVoxels], and each map an [UnderfootMap].

## The node of an island, a volume or a map has been made, as a viewer came near it or its file changed.
signal part_added(part: Node3D)

const _Files := preload("../common/files.gd")
const _GroundView := preload("ground_view.gd")
const _Live := preload("../world/live.gd")
const _LiveWorld := preload("../world/live_world.gd")

## The world file, usually the same as an [UnderfootScatter]'s. It is read again whenever it is saved.
@export_file("*.json") var world_file: String = "":
	set(value):
		if _Files.find(value) != _Files.find(world_file) and world_file != "":
			_view.parts.forget(world_file)
		world_file = value
		_live.world_file = value
		_live.refresh()
		if is_node_ready() and _live.holder == self:
			_open()
## The ground is drawn finely round these nodes. With none, it follows the current camera.
@export var viewers: Array[Node3D] = []
## Within this distance, what is drawn is exactly what is solid.
@export_range(0, 1000, 1, "or_greater", "suffix:m") var exact_within_m: float = 96.0:
	set(value):
		exact_within_m = value
		_live.note_settings()
## Beyond it, how far the drawn ground may be off for each metre of distance.
@export_range(0.0005, 0.05, 0.0005) var error_per_m: float = 0.004:
	set(value):
		error_per_m = value
		_live.note_settings()
## Ground of over 2,049 by 2,049 samples is solid this near a viewer, and under every rigid body and character.
## Smaller ground is solid everywhere.
@export_range(1, 2000, 1, "suffix:m") var solid_within_m: float = 128.0:
	set(value):
		solid_within_m = clampf(value, 1.0, 4000.0)
		_live.note_settings()
## Islands, volumes and maps are loaded this near a viewer.
@export_range(0, 10000, 1, "or_greater", "suffix:m") var parts_within_m: float = 1000.0:
	set(value):
		parts_within_m = maxf(value, 0.0)
		_live.note_settings()
## Blades of grass stand this far from the camera, in biomes whose material has any. 0 has none.
@export_range(0, 64, 1, "suffix:m") var grass_within_m: float = 64.0:
	set(value):
		grass_within_m = clampf(value, 0.0, 64.0)
		_view.meshes.near.grass.within_m = grass_within_m
## A material in place of the addon's ground shader. The biome's colour is in the vertex colour, and is linear.
@export var ground_material: Material:
	set(value):
		ground_material = value
		_view.meshes.paint(ground_material, water_material)
## A material in place of the addon's water shader.
@export var water_material: Material:
	set(value):
		water_material = value
		_view.meshes.paint(ground_material, water_material)
## What has been dug and built in the file's volumes, which is saved with the scene. By a volume's name in lower case,
## it has the volume's [code]file[/code] and its [member UnderfootVoxels.edits].
@export_storage var volume_edits: Dictionary = {}:
	get:
		return _view.parts.get_edits()
	set(value):
		_view.parts.set_edits(value)

var _live: _LiveWorld
var _view: _GroundView


## An [UnderfootWorld] gives its own terrain the [param live] world to show.
func _init(live: _LiveWorld = null) -> void:
	_live = live if live != null else _LiveWorld.new(self)
	_view = _GroundView.new(self, _live.native)
	_live.ground = _view
	_live.viewers.terrain = self
	_live.problems_changed.connect(update_configuration_warnings)
	_view.problem_found.connect(_live.note)
	_view.parts.added.connect(part_added.emit.unbind(1))
	set_notify_transform(true)


func _ready() -> void:
	set_process(_live.holder == self)
	if _live.holder == self:
		_open()
	_view.watch_bodies(true, _live.is_loading())


func _exit_tree() -> void:
	_view.watch_bodies(false, false)


func _process(_delta: float) -> void:
	_live.follow()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED or what == NOTIFICATION_ENTER_WORLD:
		_view.solids.follow_transform()
	elif what == NOTIFICATION_PREDELETE:
		_view.meshes.dispose()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_live.error] if _live.error != "" else [])


## Reads the world file again now. Only what differs is made again, and the edits to its volumes are kept, through an
## error in the file too.
func reload() -> void:
	_live.refresh()
	_open()


## What is at a point (x, z) of the node's own space: [code]height_m[/code], which is NAN where there is no ground,
## [code]water_depth_m[/code], and [code]water_distance_m[/code], which is huge or INF with no water. It also has the name
## of the [code]biome[/code], and that of the [code]material[/code] that is drawn there, or of the biome if that has none.
## It waits for a world that is still loading.
func get_ground_at(point: Vector2) -> Dictionary:
	var found: Dictionary = _live.native.ground_at(point) if _live.wait() else {}
	return found if found.has("height_m") else {"height_m": NAN, "water_depth_m": 0.0, "water_distance_m": INF, "biome": "", "material": ""}


## Why the world could not be loaded, as the configuration warnings show it.
func get_problems() -> PackedStringArray:
	_live.wait(false)
	return _get_configuration_warnings()


## Whether its files are being read or its ground made, so that a question would have to wait. With
## [param waits_for_files] it waits for the first, which is brief, and so tells only of the second.
func is_loading(waits_for_files: bool = false) -> bool:
	return _live.is_making_ground() if waits_for_files else _live.is_loading()


## While the world loads, the [code]stage[/code] and how much of that is [code]done[/code], from 0 to 1. Else empty.
func get_progress() -> Dictionary:
	return _live.get_progress()


## Whether the ground and the parts round the viewers are drawn and solid.
func is_settled() -> bool:
	return _live.is_settled(_Live.GROUND)


## The node of the file's island, volume or map of that name, or null. It is loaded if need be, and from then on stays
## wherever the viewers go. A reload replaces it only if its files or its entry have changed.
func get_part(part_name: String) -> Node3D:
	_read_parts()
	return _view.parts.pin(part_name.to_lower())


## Of all the file's islands, volumes and maps, loaded or not.
func get_part_names() -> PackedStringArray:
	_read_parts()
	return _view.parts.names()


## Internal. Why there is no world, or "". It waits for one that is still loading.
func get_load_error() -> String:
	return "" if _live.wait() else _live.error


## Internal. The children that draw the ground and its water.
func get_built_nodes() -> Array[Node]:
	return [_view.meshes.dry, _view.meshes.wet]


## Internal. The ground as it is now, for navigation and the audit. It also loads every part, for them to read.
func take_snapshot() -> UnderfootNativeSnapshot:
	var snapshot: UnderfootNativeSnapshot = UnderfootNativeSnapshot.new()
	if _live.wait():
		_live.native.take_terrain(snapshot)
		_view.parts.load_now()
	return snapshot


# Ground that is quick to load is solid at once, so that a game can stand things on it in its own _ready.
func _open() -> void:
	if Engine.is_editor_hint() or not is_inside_tree():
		_live.start()
	elif _live.wait(false):
		_live.finish_ground(_Live.Output.GROUND_SOLIDS)
		_view.parts.load_now(_live.viewers)


# The parts are known before a slow ground is.
func _read_parts() -> void:
	if _live.is_making_ground():
		_view.parts.set_entries(_live.native.parts())
