@tool
@abstract
class_name UnderfootEntry
extends Resource
## A part of a world or whitebox file as a resource. Each key has a checkbox in the inspector, and one that is
## not checked, or is null, keeps the world file's value or else its default.

var _values: Dictionary[StringName, Variant] = {}
## What each key was when it was last unset.
var _earlier: Dictionary[StringName, Variant] = {}


## By property: its path in the JSON, the value that it starts from, and perhaps a hint and its text.
@abstract func _keys() -> Dictionary[StringName, Array]


func _validate_property(property: Dictionary) -> void:
	var row: Array = _keys().get(StringName(property["name"]), [])
	if row.is_empty():
		return
	property["type"] = typeof(row[1])
	property["usage"] = PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_CHECKABLE
	if _values.has(StringName(property["name"])):
		property["usage"] |= PROPERTY_USAGE_CHECKED | PROPERTY_USAGE_STORAGE
	if row.size() > 2:
		property.merge({"hint": row[2], "hint_string": row[3]}, true)


func _put(key: StringName, value: Variant) -> void:
	var was_set: bool = _values.has(key)
	if value == null:
		if was_set:
			_earlier[key] = _values[key]
		_values.erase(key)
	elif not was_set and not value and Engine.is_editor_hint() and property_list_changed.has_connections():
		# Ticking a box sets a zero. Only an inspector that shows this listens, so a zero that is loaded or copied stays.
		_values[key] = _earlier.get(key, _keys()[key][1])
	else:
		_values[key] = type_convert(value, typeof(_keys()[key][1]))
	if was_set != _values.has(key):
		notify_property_list_changed()
	emit_changed()


func _property_can_revert(key: StringName) -> bool:
	return _values.has(key)


func _property_get_revert(key: StringName) -> Variant:
	return _keys()[key][1] if _keys().has(key) else null


## The keys that are set, in the form of a world file or a whitebox file.
func to_json() -> Dictionary:
	var json: Dictionary = {}
	var keys: Dictionary[StringName, Array] = _keys()
	for key: StringName in keys:
		if not _values.has(key):
			continue
		var path: PackedStringArray = (keys[key][0] as String).split(".")
		var into: Dictionary = json
		for part: String in path.slice(0, -1):
			into = into.get_or_add(part, {})
		into[path[-1]] = _to_json_value(_values[key])
	return json


# Single precision would show as 0.6000000238, so such numbers are rounded.
func _to_json_value(value: Variant) -> Variant:
	if value is Vector2:
		return [snappedf(value.x, 0.0001), snappedf(value.y, 0.0001)]
	if value is Vector3:
		return [snappedf(value.x, 0.0001), snappedf(value.y, 0.0001), snappedf(value.z, 0.0001)]
	if value is Color:
		return "#" + (value as Color).to_html(false)
	if value is String:
		return ResourceUID.ensure_path(value)
	return value


# A change to any of them is a change to this.
func _watch(entries: Array) -> void:
	for entry: Resource in entries:
		if entry != null and not entry.changed.is_connected(emit_changed):
			entry.changed.connect(emit_changed)
	emit_changed()
