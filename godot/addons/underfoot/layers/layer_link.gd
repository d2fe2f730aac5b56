@tool
extends RefCounted
## Ties the node of a layer to its world. The node gives the keys of its own kind, and says what it still lacks.

const Marking := preload("../markers/marking.gd")

## Keys that all kinds have, and the values that are left out.
const _USUAL: Dictionary[String, Variant] = {"enabled": true, "biome": "", "blend_m": -1.0, "clears": null}

var _layer: Node3D
var _keys_at: Callable
var _lack: Callable
var _entry: Dictionary = {}
## Where the node was when that was made. Null once it has changed.
var _made_for: Variant


func _init(layer: Node3D, keys_at: Callable, lack: Callable) -> void:
	_layer = layer
	_keys_at = keys_at
	_lack = lack


## The [code]at[/code] and the [code]yaw_deg[/code] of a place.
static func keys_of(own: Transform3D) -> Dictionary:
	return {"at": Marking.flat(own.origin), "yaw_deg": snappedf(rad_to_deg(atan2(own.basis.z.x, own.basis.z.z)), 0.01)}


## For the node's [method Object._notification].
func notify(what: int) -> void:
	if what == Node3D.NOTIFICATION_TRANSFORM_CHANGED:
		if _made_for != place():
			note_change()
		return
	if what == Node.NOTIFICATION_PATH_RENAMED:
		Marking.note_change(_layer)
	Marking.notify(_layer, what)
	# The order of the nodes is that of the layers.
	var above: Node = _layer.get_parent() if what == Node.NOTIFICATION_ENTER_TREE and Engine.is_editor_hint() else null
	var scatter: Node = Marking.scatter_of(_layer) if above != null and world() != null else null
	while scatter != null and above != world().get_parent():
		if not above.child_order_changed.is_connected(scatter.refresh):
			above.child_order_changed.connect(scatter.refresh)
		above = above.get_parent()


func note_change() -> void:
	_made_for = null
	_layer.update_gizmos()
	_layer.update_configuration_warnings.call_deferred()
	if world() != null:
		world().call(&"get_shaping").note_change(_layer)


## The [UnderfootWorld] that the node is under, or null.
func world() -> Node3D:
	var scatter: Node = Marking.scatter_of(_layer) if _layer.is_inside_tree() else null
	return scatter.get_parent() if scatter != null and Marking.is_own_scatter(scatter) else null


## In its world's space. It does not change by rounding when the world moves.
func place() -> Transform3D:
	var own: Transform3D = Transform3D.IDENTITY
	var holder: Node3D = world()
	var node: Node = _layer
	while node is Node3D and node != holder and not (node as Node3D).top_level:
		own = (node as Node3D).transform * own
		node = node.get_parent()
	return own if node == holder or holder == null else holder.global_transform.affine_inverse() * _layer.global_transform


## The layer in the world file's format, named by its path from the world. Empty if it is not complete yet.
func entry() -> Dictionary:
	if world() == null or _lack.call() != "":
		return {}
	if _made_for != place():
		_made_for = place()
		_entry = _keys_at.call(_made_for)
		for key: String in _USUAL:
			if _layer.get(key) != null and not is_same(_layer.get(key), _USUAL[key]):
				_entry[key] = _layer.get(key)
	return {"name": str(world().get_path_to(_layer))}.merged(_entry)


func warnings() -> PackedStringArray:
	if world() == null:
		return ["A layer shapes only the UnderfootWorld that it is under."]
	var problem: String = _lack.call() if _lack.call() != "" else _layer.get(&"problem")
	return PackedStringArray([problem] if problem != "" else [])


## For the node's [method Object._validate_property].
func suggest_biomes(property: Dictionary) -> void:
	if property["name"] == "biome" and Engine.is_editor_hint() and world() != null:
		property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
		property["hint_string"] = ",".join(world().call(&"get_shaping").biome_names())
