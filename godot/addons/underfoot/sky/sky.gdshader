// A clear sky with a few clouds. Its colours are linear, and UnderfootSky sets them.
shader_type sky;

#include "../common/colors.gdshaderinc"
#include "../common/noise.gdshaderinc"

uniform vec3 zenith;
uniform vec3 horizon;
// What the land throws back up.
uniform vec3 bounce;
uniform vec3 sunlight;
// Towards the sun.
uniform vec3 sun = vec3(0.0, 1.0, 0.0);
uniform float clouds = 0.4;
uniform float night = 0.0;

float cloud_at(vec2 at) {
	float sum = 0.0;
	float strength = 0.55;
	for (int octave = 0; octave < 5; octave++) {
		sum += strength * underfoot_noise(at).x;
		at = mat2(vec2(1.3, 1.7), vec2(-1.7, 1.3)) * at + 7.0;
		strength *= 0.5;
	}
	return sum;
}

void sky() {
	float up = max(EYEDIR.y, 0.0);
	float towards = max(dot(EYEDIR, sun), 0.0);
	vec3 color = mix(zenith, horizon, exp(-up * vec3(5.2, 3.9, 3.0)));
	color += sunlight * (0.1 * pow(towards, 6.0) + 0.22 * pow(towards, 90.0)) * smoothstep(0.0, 0.06, up);
	if (AT_CUBEMAP_PASS) {
		// As light it is whiter than it looks, which stands in for all that scatters it.
		color = mix(color, horizon, 0.25 + 0.3 * up);
		color = mix(color, bounce, underfoot_fall(-0.4, -0.1, EYEDIR.y));
	} else if (up > 0.0) {
		color += sunlight * (8.0 * smoothstep(0.99982, 0.99992, towards));
		vec2 stars = EYEDIR.xz / (1.0 + up) * 130.0;
		vec4 star = underfoot_random(floor(stars));
		color += night * night * step(0.96, star.z) * star.w * underfoot_fall(0.0, 0.2, distance(fract(stars), 0.25 + 0.5 * star.xy));
		vec2 at = EYEDIR.xz / (up + 0.16) * 1.5;
		float density = cloud_at(at);
		float cover = smoothstep(0.0, 0.38, density + 1.1 * clouds - 0.6) * smoothstep(0.01, 0.16, up);
		float lit = clamp(0.62 + 2.2 * (density - cloud_at(at + 0.12 * sun.xz + 0.04)) - 0.5 * max(density - 0.2, 0.0), 0.0, 1.0);
		color = mix(color, 0.8 * horizon + 0.42 * sunlight * lit, 0.92 * cover);
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	color = underfoot_to_srgb(color);
#endif
	COLOR = color;
}
