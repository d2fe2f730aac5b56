shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform;

void vertex() {
	// Toward the eye, since the ground under it is drawn more coarsely further off.
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	float away = max(length(VERTEX), 0.1);
	VERTEX *= 1.0 - min(0.03 / away + 0.00015 * away, 0.05);
}

void fragment() {
	ALBEDO = COLOR.rgb;
	ALPHA = COLOR.r > 0.5 ? 0.5 : 0.22;
}
