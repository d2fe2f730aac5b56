@tool
extends RefCounted
## Where a scene is looked at from.


## The editor's camera, or the game's current one, or else the node itself.
static func of(node: Node3D) -> Vector3:
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d().global_position
	var camera: Camera3D = node.get_viewport().get_camera_3d()
	return camera.global_position if camera != null else node.global_position
