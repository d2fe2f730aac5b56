// The edges of solids, given a nearer depth so that the faces which they lie on do not hide them.
shader_type spatial;
render_mode unshaded, fog_disabled;

uniform bool is_on_top = false;

void vertex() {
	vec4 seen = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	vec4 nearer = PROJECTION_MATRIX * vec4(seen.xy, seen.z * (is_on_top ? 0.2 : 0.99), 1.0);
	POSITION = PROJECTION_MATRIX * seen;
	POSITION.z = nearer.z / nearer.w * POSITION.w;
}

void fragment() {
	ALBEDO = vec3(1.0, 0.1, 0.75);
}
