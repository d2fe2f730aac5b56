// Covers the screen of a camera that is under water, and fogs all that it sees.
shader_type spatial;
render_mode cull_disabled, depth_test_disabled, depth_draw_never, skip_vertex_transform, shadows_disabled, fog_disabled, specular_disabled;

#include "../common/noise.gdshaderinc"

uniform vec3 color : source_color = vec3(0.11, 0.33, 0.38);
uniform float clear_m = 22.0;
// Of the camera.
uniform float depth_m = 0.0;
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;

void vertex() {
	VERTEX = vec3(VERTEX.xy * 4.0, -1.0);
	NORMAL = VIEW_MATRIX[1].xyz;
	// Other cameras see nothing of it.
	bool is_here = distance(INV_VIEW_MATRIX[3].xyz, MODEL_MATRIX[3].xyz) < 2.0;
	POSITION = vec4(is_here ? VERTEX.xy : vec2(0.0), 0.5, 1.0);
}

void fragment() {
	float depth = texture(depths, SCREEN_UV).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 seen = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
	float rise = dot(normalize(seen.xyz), VIEW_MATRIX[1].xyz);
	float through_m = min(length(seen.xyz / seen.w), rise > 0.0 ? depth_m / rise : 1e6);
	// The ripples focus the light into a net on the bed.
	vec2 bed = (INV_VIEW_MATRIX * vec4(seen.xyz / seen.w, 1.0)).xz;
	vec2 net = abs(underfoot_noise(bed * 4.3 + 0.4 * TIME).xy + 0.45 * underfoot_noise(bed * 7.9 - 0.5 * TIME).xy);
	float caustics = rise < 0.0 ? dot(exp(-7.0 * net), vec2(0.5)) * underfoot_fall(1.0, 10.0, through_m) : 0.0;
	ALBEDO = mix(color * (1.0 + 0.3 * rise), vec3(0.7, 0.9, 0.85), 0.3 * caustics * caustics + 0.05 * caustics);
	float clearness = 0.3 * exp(-3.0 * through_m / clear_m);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It blends sRGB values, in which a bright bed counts for less.
	clearness *= 1.4;
#endif
	ALPHA = 1.0 - clearness;
	NORMAL = VIEW_MATRIX[1].xyz;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
