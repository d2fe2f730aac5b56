// Bricks, flags or planks in staggered courses, each of its own shade, chipped and mossy.
shader_type spatial;

#include "res://addons/underfoot/common/noise.gdshaderinc"

uniform vec3 color : source_color;
uniform vec2 size = vec2(0.5, 0.25);

float random(vec2 at) {
	return fract(sin(dot(at, vec2(12.9898, 78.233))) * 43758.5453);
}

void fragment() {
	vec4 wear = underfoot_noise(UV * 0.8) + 0.5 * underfoot_noise(UV * 6.0);
	vec2 at = (UV + 0.014 * wear.xy) / size;
	vec2 blur = fwidth(at);
	at.x += 0.5 * floor(at.y);
	vec2 inside = smoothstep(vec2(0.0), 0.006 / size + blur, 0.5 - abs(fract(at) - 0.5));
	float grain = random(floor(UV * 90.0)) * (1.0 - smoothstep(0.005, 0.02, blur.x * size.x));
	ALBEDO = color * (0.8 + 0.3 * random(floor(at)) + 0.1 * grain) * mix(0.5, 1.0, inside.x * inside.y);
	ALBEDO = mix(ALBEDO * (1.0 + 0.25 * wear.z), vec3(0.07, 0.1, 0.03), 0.7 * smoothstep(0.2, 0.9, wear.w + 0.4 * (1.0 - inside.x * inside.y)));
	ROUGHNESS = 0.95;
}
