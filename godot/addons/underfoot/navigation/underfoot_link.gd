@tool
@icon("underfoot_link.svg")
class_name UnderfootLink
extends Marker3D
## A way that agents can take besides walking, from this node to [member end].
##
## An [UnderfootNavigation] fits it to each profile, and warns if it has no ground at an end or no room on its way.

## The values are the native library's.
enum Kind { LIFT = 3, JUMP_PAD = 4, TELEPORTER = 5, LADDER = 6, CUSTOM = 7 }

@export var kind: Kind = Kind.LADDER
## Where it leads, in this node's space. A jump pad ends where its flight does.
@export var end: Vector3 = Vector3(0.0, 3.0, -1.0)
## Jump pads and teleporters go one way, whatever this says.
@export var two_way: bool = true
## What a jump pad gives a body, in this node's space.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var velocity: Vector3 = Vector3(0.0, 10.0, -3.0)
