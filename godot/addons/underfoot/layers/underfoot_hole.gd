@tool
@icon("underfoot_hole.svg")
class_name UnderfootHole
extends UnderfootAreaLayer
## Takes the ground away inside the curve, as for the mouth of a cave.


func _keys_at(place: Transform3D) -> Dictionary:
	return {"kind": "hole", "points": _points_at(place)}
