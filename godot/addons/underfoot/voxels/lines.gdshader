// The edges of solids, drawn a little nearer the camera so that the faces which they lie on do not hide them.
shader_type spatial;
render_mode unshaded, skip_vertex_transform, fog_disabled;

void vertex() {
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz * 0.99;
}

void fragment() {
	ALBEDO = vec3(1.0, 0.1, 0.75);
}
