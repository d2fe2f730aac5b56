extends "case.gd"
## What is read of a scene without making it, against what Godot makes of it.

const SceneParts = preload("res://addons/underfoot/scatter/scene_parts.gd")

const TRUNK = """[gd_scene format=3]
[sub_resource type="BoxMesh" id="box"]
[sub_resource type="StandardMaterial3D" id="bark"]
[node name="Trunk" type="StaticBody3D"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 0)
[node name="Wood" type="MeshInstance3D" parent="."]
position = Vector3(1, 2, 3)
rotation = Vector3(0.1, 0.2, 0.3)
scale = Vector3(1, 2, 3)
mesh = SubResource("box")
surface_material_override/0 = SubResource("bark")
[node name="Notes" type="Node" parent="."]
[node name="Apart" type="MeshInstance3D" parent="Notes"]
mesh = SubResource("box")
"""
const TWINS = """[gd_scene format=3]
[ext_resource type="PackedScene" path="%s" id="trunk"]
[sub_resource type="SphereMesh" id="ball"]
[sub_resource type="StandardMaterial3D" id="moss"]
[node name="Twins" instance=ExtResource("trunk")]
[node name="Wood" parent="." index="0"]
mesh = SubResource("ball")
[node name="Second" parent="Wood" instance=ExtResource("trunk")]
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 4, 0, 0)
[node name="Wood" parent="Wood/Second" index="0"]
material_override = SubResource("moss")
[editable path="Wood/Second"]
"""


func test_inherited_and_instanced_scenes_read_as_godot_makes_them():
	var scene = load(write("twins.tscn", TWINS % write("trunk.tscn", TRUNK)))
	var made = add(scene.instantiate())
	var parts = SceneParts.of(scene)
	check_equal(parts.map(func(part): return "/".join(part.names)), ["wood/twins", "wood/second/wood/twins"])
	for pair in [[parts[0], made.get_node("Wood")], [parts[1], made.get_node("Wood/Second/Wood")]]:
		check(pair[0].place.is_equal_approx(pair[1].global_transform), "its place")
		check_equal([pair[0].mesh, pair[0].material_of(0)], [pair[1].mesh, pair[1].get_active_material(0)])
