@tool
extends RefCounted
## The maps on Godot's NavigationServer3D of one navigation's agents. The first agent has the world's own.

var _maps: Dictionary[int, RID] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for map: RID in _maps.values():
			NavigationServer3D.free_rid(map)


func of(agent: int, world: World3D) -> RID:
	if agent == 0:
		return world.navigation_map
	if not _maps.has(agent):
		_maps[agent] = NavigationServer3D.map_create()
		NavigationServer3D.map_set_active(_maps[agent], true)
	return _maps[agent]


## Puts the agent on the map, and lifts the limit at which Godot's search gives up without a word.
static func set_up(agent: NavigationAgent3D, map: RID) -> void:
	agent.set_navigation_map(map)
	agent.path_search_max_polygons = 0
