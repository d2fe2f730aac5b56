// Lakes, rivers, the sea and liquid voxels. Its UVs are its current.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "../common/colors.gdshaderinc"
#include "../common/noise.gdshaderinc"

uniform vec3 color : source_color = vec3(0.05, 0.25, 0.36);
uniform vec3 shallow_color : source_color = vec3(0.13, 0.52, 0.52);
uniform bool uses_vertex_colors = false;
// Nothing shows through this much water.
uniform float clear_m = 7.0;
// Water at this height in the mesh's space is the sea, and has waves.
uniform float sea_level_m = -1e9;
uniform float waves : hint_range(0.0, 2.0) = 1.0;
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;

varying vec3 place;
varying vec3 up;
varying float over_sea_m;
varying float mirror;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	up = normalize(MODEL_NORMAL_MATRIX * NORMAL);
	over_sea_m = VERTEX.y - sea_level_m;
	UV = uses_vertex_colors ? vec2(0.0) : (mat3(MODEL_MATRIX) * vec3(UV.x, 0.0, UV.y)).xz;
}

// Slopes along x and z, and two patterns for foam. Each size fades out before it would glitter.
vec4 ripples(vec2 at, float pixel_m, float time) {
	vec4 sum = vec4(0.0);
	float size_m = 1.1;
	for (int octave = 0; octave < 3; octave++) {
		at = mat2(vec2(0.6, 0.8), vec2(-0.8, 0.6)) * at;
		sum += underfoot_noise(at / size_m + time * 0.45) * underfoot_fall(0.2 * size_m, 0.9 * size_m, pixel_m);
		size_m *= 0.37;
	}
	return 0.55 * sum;
}

// The slopes of a few trains of waves that run with the wind, and how high their crest is here.
vec3 swell(vec2 at, float pixel_m, float time) {
	vec3 sum = vec3(0.0);
	vec4 wander = underfoot_noise(at / 47.0);
	vec4 bend = underfoot_noise(at / 11.0);
	float length_m = 26.0;
	for (int train = 0; train < 6; train++) {
		float angle = 0.4 + 0.9 * sin(2.4 * float(train));
		vec2 way = vec2(cos(angle), sin(angle));
		float per_m = TAU / length_m;
		float phase = dot(at, way) * per_m - sqrt(9.8 * per_m) * time + 5.0 * wander[train % 4] + (0.8 + 0.6 * float(train)) * bend[(train + 1) % 4];
		float crest = exp(sin(phase) - 1.0) * underfoot_fall(0.08 * length_m, 0.5 * length_m, pixel_m) * max(0.6 + 0.8 * wander[(train + 2) % 4], 0.0);
		sum += vec3(way * (-0.16 * cos(phase)), 0.3) * crest;
		length_m *= 0.61;
	}
	return sum;
}

void fragment() {
	float depth = texture(depths, SCREEN_UV).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
	float through_m = clamp(length(behind.xyz / behind.w) - length(VERTEX), 0.0, 1e4);
	vec3 normal = normalize(up);
	float facing = abs(dot(mat3(VIEW_MATRIX) * normal, VIEW));
	float depth_m = through_m * facing;
	float pixel_m = sqrt(length(dFdx(place)) * length(dFdy(place))) * 1.5;

	// Two copies drift downstream, and each starts again while the other shows (Vlachos, 2010).
	float speed = length(UV);
	float phase = fract(TIME * 0.6);
	vec4 ripple = ripples(place.xz - UV * (phase / 0.6), pixel_m, TIME);
	if (speed > 0.01) {
		ripple = mix(ripple, ripples(place.xz - UV * (fract(phase + 0.5) / 0.6), pixel_m, TIME), abs(2.0 * phase - 1.0));
	}
	float sea = waves * underfoot_fall(0.0, 0.03, abs(over_sea_m)) * underfoot_fall(0.0, 0.4, speed);
	vec3 wave = sea > 0.0 ? swell(place.xz, pixel_m, TIME) * sea * smoothstep(-0.5, 2.0, depth_m) : vec3(0.0);
	vec2 slant = ripple.xy * (0.035 + 0.1 * sea + 0.09 * speed) + wave.xy;

	// Breakers follow the lines of equal depth ashore.
	vec4 along = underfoot_noise(place.xz / 13.0);
	float breaker = fract(1.3 * sqrt(depth_m) + 0.11 * TIME + 0.35 * along.x);
	float surf = sea * underfoot_fall(0.1, 1.6, depth_m) * smoothstep(0.0, 0.05, breaker) * underfoot_fall(0.0, 0.55, breaker) * (0.62 + 0.5 * along.y);
	float shore = underfoot_fall(0.0, 0.03 + 0.09 * sea, depth_m) * (0.4 + 0.45 * sea + 0.12 * speed);
	float falls = uses_vertex_colors ? 0.0 : smoothstep(0.16, 0.6, length(normal.xz)) * smoothstep(0.0, 0.6, speed);
	float froth = max(max(surf, shore), max(0.1 * speed * speed, 1.6 * (wave.z - 0.85)));
	// Foam gathers in threads, and down a fall in streaks.
	float lace = mix(0.45, 2.4 * min(abs(ripple.z), abs(ripple.w) + 0.12), underfoot_fall(0.05, 0.7, pixel_m));
	float foam = smoothstep(0.0, 0.5, froth - lace) * smoothstep(0.0, 0.4, froth);
	if (falls > 0.0) {
		vec2 down = vec2(1.3 * place.x + 0.9 * place.z + 0.04 * ripple.x, 0.1 * place.y + 0.45 * TIME);
		float streaks = 0.6 * underfoot_noise(down * 5.0).x + 0.5 * underfoot_noise(down * vec2(17.0, 13.0)).x + 0.3 * underfoot_noise(down * vec2(41.0, 45.0)).x;
		foam = mix(foam, clamp(0.62 + 0.75 * streaks, 0.08, 1.0), falls);
		depth_m -= 0.12 * falls * (0.6 - streaks);
	}

	float deep = 1.0 - exp(-4.5 * mix(max(depth_m, 0.0), through_m, 0.25) / clear_m);
	vec3 own = uses_vertex_colors ? underfoot_albedo_of(COLOR.rgb, OUTPUT_IS_SRGB) : mix(shallow_color, color, deep * deep);
	mirror = pow(max(1.0 - facing, 0.0), 4.0);
	float edge = smoothstep(0.0, 0.05 + 0.1 * falls, depth_m + 0.012 * ripple.w);
	ALBEDO = mix(own, underfoot_albedo_of_srgb(vec3(0.9, 0.93, 0.94), OUTPUT_IS_SRGB), foam);
	ALPHA = max(mix(uses_vertex_colors ? 0.62 : 0.28, 1.0, max(deep, mirror)), 0.9 * foam) * edge;
	ROUGHNESS = mix(0.08, 0.24, smoothstep(0.05, 3.0, pixel_m)) + 0.6 * foam;
	SPECULAR = 0.35;
	NORMAL = mat3(VIEW_MATRIX) * normalize(normal + vec3(slant.x, 0.0, slant.y));
	if (!FRONT_FACING) {
		// From below, the sky shows in a circle overhead. Outside that, the surface mirrors the deep.
		float window = smoothstep(0.55, 0.7, abs(dot(normalize(NORMAL + 1.5 * mat3(VIEW_MATRIX) * vec3(slant.x, 0.0, slant.y)), VIEW)));
		ALBEDO = mix(color, shallow_color, 0.35 + 0.65 * underfoot_fall(0.0, 0.14, abs(ripple.x + 2.0 * wave.x)));
		ALPHA = 1.0 - 0.75 * window;
		ROUGHNESS = 1.0;
		SPECULAR = 0.0;
	}
}

#define MIRRORED (0.04 + 0.5 * mirror)
#include "../common/light.gdshaderinc"
