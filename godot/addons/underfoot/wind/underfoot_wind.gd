@tool
@icon("underfoot_wind.svg")
class_name UnderfootWind
extends Node3D
## The wind for every plant, and for any shader that includes wind.gdshaderinc.
##
## If there are several, the one that came last blows. Its own transform makes no difference.

const _Globals := preload("../common/globals.gd")

## The leaves' slowest beat, in radians a second.
const _BEAT: float = 0.6

static var _in_tree: Array[UnderfootWind] = []

## Where it blows to, in the world. Its y and its length are ignored.
@export var direction: Vector3 = Vector3.RIGHT
## 0 is calm, and at 1 a gust bends each plant as far as it goes.
@export_range(0, 1, 0.01) var strength: float = 0.5
## 0 is a steady wind, and at 1 it dies down between gusts.
@export_range(0, 1, 0.01) var gusts: float = 0.7
## The distance from one gust to the next.
@export_range(1, 200, 0.1, "or_greater", "suffix:m") var gust_size_m: float = 24.0
## How fast gusts cross a field.
@export_range(0, 40, 0.1, "or_greater", "suffix:m/s") var gust_speed_m_s: float = 6.0
## Plants bend away from this node, whose origin should be at its feet.
@export var player: Node3D
## How far from [member player] plants bend away.
@export_range(0, 10, 0.05, "or_greater", "suffix:m") var player_radius_m: float = 1.2
## Lets plants sway in the editor too, which then redraws all the time.
@export var moves_in_editor: bool = false

var _travelled: Vector2 = Vector2.ZERO
var _beat: float = 0.0
var _sent: Array[Vector4] = []


func _enter_tree() -> void:
	_Globals.declare()
	_in_tree.append(self)
	_sent = []
	advance(0.0)


func _exit_tree() -> void:
	_in_tree.erase(self)
	_send([Vector4.ZERO, Vector4.ZERO, Vector4.ZERO])
	if not _in_tree.is_empty():
		_in_tree[-1]._sent = []
		_in_tree[-1].advance(0.0)


func _process(delta: float) -> void:
	advance(delta if moves_in_editor or not Engine.is_editor_hint() else 0.0)


## Lets the wind blow for so long. The node does this itself each frame, unless it is paused.
func advance(seconds: float) -> void:
	if _in_tree.is_empty() or _in_tree[-1] != self:
		return
	var way: Vector2 = Vector2(direction.x, direction.z).normalized()
	var per_m: float = TAU / maxf(gust_size_m, 0.01)
	var travelled: Vector2 = (_travelled + way * (gust_speed_m_s * per_m * seconds)).posmod(TAU)
	_travelled = travelled if travelled.is_finite() else Vector2.ZERO
	_beat = fposmod(_beat + _BEAT * seconds, TAU)
	var feet: Vector4 = Vector4.ZERO
	if is_instance_valid(player) and player.is_inside_tree():
		feet = Vector4(player.global_position.x, player.global_position.y, player.global_position.z, player_radius_m)
	_send([
		Vector4(way.x, way.y, clampf(strength, 0.0, 1.0), clampf(gusts, 0.0, 1.0)),
		Vector4(_travelled.x, _travelled.y, per_m, _beat),
		feet,
	])


# Any call makes the editor draw again, so nothing is sent twice.
func _send(values: Array[Vector4]) -> void:
	for index: int in values.size():
		if _sent.is_empty() or _sent[index] != values[index]:
			RenderingServer.global_shader_parameter_set([_Globals.WIND, _Globals.GUSTS, _Globals.PLAYER][index], values[index])
	_sent = values
