extends Node3D
## What the game adds to a world: monsters and a horde at its marks, lamps and doors in its maps, and the drift of its islands.

const Horde := preload("../game/horde.gd")
const Monster := preload("monster.gd")

const _DOOR_SEES_M: float = 4.0

var _world: UnderfootWorld
var _player: Node3D
var _start: Vector3
var _seconds: float = 0.0
## Each with where it rests.
var _islands: Dictionary[UnderfootIsland, Vector3] = {}
## Each with its name, its middle, and how far it has sunk.
var _doors: Dictionary[StaticBody3D, Array] = {}


func _init(world: UnderfootWorld, player: Node3D, start: Vector3) -> void:
	_world = world
	_player = player
	_start = start


func _ready() -> void:
	for part_name: String in _world.get_part_names():
		var part: Node3D = _world.get_part(part_name)
		if part is UnderfootIsland and (part as UnderfootIsland).body is AnimatableBody3D:
			_islands[part as UnderfootIsland] = (part as Node3D).position
		elif part is UnderfootMap:
			_dress_map(part)
	var points: Dictionary = _world.get_marks()["points"]
	for mark: String in points:
		var profile: UnderfootAgentProfile = _world.get_agent(mark.get_slice("_", 0))
		if mark == "horde":
			var horde: Horde = Horde.new()
			horde.world = _world
			horde.prey = _player
			horde.position = points[mark]
			add_child(horde)
		elif profile != null:
			var monster: Monster = Monster.new(_world, profile, _player)
			monster.position = points[mark]
			add_child(monster)


func _physics_process(delta: float) -> void:
	_seconds += delta
	for island: UnderfootIsland in _islands:
		island.position = _islands[island] + Vector3(3.0 * sin(_seconds / 9.0), 0.8 * sin(_seconds / 3.0), 0.0)
	for door: StaticBody3D in _doors:
		var is_open: bool = _player.global_position.distance_to(_doors[door][1]) < _DOOR_SEES_M
		var depth_m: float = move_toward(-door.position.y, _doors[door][2] if is_open else 0.0, 4.0 * delta)
		if depth_m != -door.position.y:
			door.position.y = -depth_m
			_world.set_gate_shut(_doors[door][0], not is_open)


## Over the first island that moves, or else the start.
func landing() -> Vector3:
	return _start if _islands.is_empty() else (_islands.keys()[0] as Node3D).to_global(Vector3(3.0, 4.0, 3.0))


func _dress_map(map: UnderfootMap) -> void:
	for entity: Dictionary in map.get_entities():
		match entity["properties"].get("classname"):
			"light":
				var lamp: OmniLight3D = OmniLight3D.new()
				lamp.light_color = Color(1.0, 0.72, 0.42)
				lamp.light_energy = 1.5
				lamp.position = map.to_global(entity["transform"].origin)
				add_child(lamp)
			"func_door":
				for door: StaticBody3D in map.get_bodies(entity["name"]):
					for drawn: MeshInstance3D in door.find_children("*", "MeshInstance3D", false, false):
						_doors[door] = [entity["name"], map.to_global(drawn.get_aabb().get_center()), drawn.get_aabb().size.y + 0.01]
					_world.set_gate_shut(entity["name"], true)
