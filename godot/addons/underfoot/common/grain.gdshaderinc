// From 0 to 1, and the same for the same whole numbers.
float underfoot_dice(vec3 cell) {
	uvec3 whole = uvec3(ivec3(cell) + 0x800000);
	uint bits = whole.x * 0x2c9277b5u + whole.y * 0x5f356495u + whole.z * 0x6c8e9cf5u;
	bits = (bits ^ (bits >> 15u)) * 0x2c9277b5u;
	return float((bits ^ (bits >> 13u)) * 0x5f356495u >> 16u) / 65535.0;
}

// Lumps about a unit wide, from -1 to 1. They fade out before they would shimmer.
float underfoot_lumps(vec3 at) {
	vec3 cell = floor(at);
	vec3 t = smoothstep(0.0, 1.0, at - cell);
	vec2 levels;
	for (int y = 0; y < 2; y++) {
		vec3 row = cell + vec3(0.0, float(y), 0.0);
		levels[y] = mix(mix(underfoot_dice(row), underfoot_dice(row + vec3(1.0, 0.0, 0.0)), t.x),
				mix(underfoot_dice(row + vec3(0.0, 0.0, 1.0)), underfoot_dice(row + vec3(1.0, 0.0, 1.0)), t.x), t.z);
	}
	return (2.0 * mix(levels.x, levels.y, t.y) - 1.0) * (1.0 - smoothstep(0.3, 1.0, length(fwidth(at))));
}
