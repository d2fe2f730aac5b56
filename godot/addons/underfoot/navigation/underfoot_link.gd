@tool
@icon("underfoot_link.svg")
class_name UnderfootLink
extends Marker3D
## An off-mesh link: a way that agents can take besides walking, from this node to [member end].
##
## An [UnderfootNavigation] fits it to each profile, and warns if it has no ground at an end or no room on its way.

## What an agent does to cross it.
enum Kind {
	LIFT = 3, ## It waits for a platform, and rides it.
	JUMP_PAD = 4, ## It is thrown at [member velocity].
	TELEPORTER = 5, ## It is at the other end at once.
	LADDER = 6, ## It climbs.
	CUSTOM = 7, ## It glides along the link, to any animation of yours.
}

## What an agent does to cross it. Your game can pick an animation by this.
@export var kind: Kind = Kind.LADDER
## Where it leads, in this node's space. A jump pad ends where its flight does.
@export var end: Vector3 = Vector3(0.0, 3.0, -1.0)
## Whether agents may also come back along it. Jump pads and teleporters go one way, whatever this says.
@export var two_way: bool = true
## The velocity that a jump pad gives a body, in this node's space.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var velocity: Vector3 = Vector3(0.0, 10.0, -3.0)
