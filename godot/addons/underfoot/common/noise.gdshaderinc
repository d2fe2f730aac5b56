#ifndef UNDERFOOT_NOISE
#define UNDERFOOT_NOISE

// From 1 at `from` to 0 at `to`. GLSL leaves a smoothstep that runs backwards undefined.
float underfoot_fall(float from, float to, float value) {
	return 1.0 - smoothstep(from, to, value);
}

// Four numbers from 0 to 1, and the same for the same whole numbers.
vec4 underfoot_random(vec2 cell) {
	uvec2 whole = uvec2(ivec2(cell) + 0x800000);
	uint bits = whole.x * 0x2c9277b5u + whole.y * 0x6c8e9cf5u;
	bits = (bits ^ (bits >> 15u)) * 0x2c9277b5u;
	bits = (bits ^ (bits >> 13u)) * 0x5f356495u;
	bits ^= bits >> 16u;
	return vec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & uvec4(255u)) / 255.0;
}

// Four kinds of lumps about a unit wide, each from -1 to 1. The lattice is turned, so that it follows no axis.
vec4 underfoot_noise(vec2 at) {
	at = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * at;
	vec2 cell = floor(at);
	vec2 t = smoothstep(0.0, 1.0, at - cell);
	vec4 near = mix(underfoot_random(cell), underfoot_random(cell + vec2(1.0, 0.0)), t.x);
	vec4 far = mix(underfoot_random(cell + vec2(0.0, 1.0)), underfoot_random(cell + 1.0), t.x);
	return 2.0 * mix(near, far, t.y) - 1.0;
}

// From 0 to 1 for each pixel: interleaved gradient noise (Jimenez, 2014).
float underfoot_dither(vec2 pixel) {
	return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

#endif
