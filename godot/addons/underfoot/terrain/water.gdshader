// Lakes, rivers, the sea and liquid voxels: clear in the shallows, with ripples, and white where it falls.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "../common/colors.gdshaderinc"

uniform vec3 color : source_color = vec3(0.1, 0.3, 0.42);
uniform bool uses_vertex_colors = false;
// Nothing shows through this much water.
uniform float clear_m = 7.0;
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;

varying vec3 place;
varying vec3 up;

float lumps(vec2 at) {
	vec4 corners = floor(at).xyxy + vec4(0.0, 0.0, 1.0, 1.0);
	vec4 random = fract(sin(mod(corners.xzxz * 12.9898 + corners.yyww * 78.233, TAU)) * 43758.5453);
	vec2 t = smoothstep(0.0, 1.0, fract(at));
	return mix(mix(random.x, random.y, t.x), mix(random.z, random.w, t.x), t.y);
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	up = normalize(MODEL_NORMAL_MATRIX * NORMAL);
}

void fragment() {
	float depth = texture(depths, SCREEN_UV).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
	float through_m = max(length(behind.xyz / behind.w) - length(VERTEX), 0.0);
	float deep = smoothstep(0.0, clear_m, through_m);

	vec2 at = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * place.xz;
	vec2 ripple = vec2(lumps(at * 0.9 + TIME * 0.4) + lumps(place.xz * 2.3 - TIME * 0.7),
			lumps(at * 0.9 - TIME * 0.35 + 40.0) + lumps(place.zx * 2.3 + TIME * 0.6)) - 1.0;
	float nearness = 1.0 / (1.0 + length(VERTEX) * 0.015);
	NORMAL = normalize(NORMAL + (VIEW_MATRIX * vec4(ripple.x, 0.0, ripple.y, 0.0)).xyz * 0.14 * nearness);

	float falls = uses_vertex_colors ? 0.0 : smoothstep(0.2, 0.75, length(up.xz));
	float foam = falls * smoothstep(0.15, 0.9, lumps(vec2(at.x + at.y, place.y + TIME * 2.0) * 2.5));
	vec3 own = uses_vertex_colors ? underfoot_albedo_of(COLOR.rgb, OUTPUT_IS_SRGB) : color;
	ALBEDO = mix(own * mix(1.35, 1.0, deep), vec3(0.9), foam);
	ALPHA = max(mix(0.62, 1.0, deep), foam) * smoothstep(0.0, 0.08, through_m);
	ROUGHNESS = mix(0.3, 0.12, nearness) + 0.5 * foam;
}
