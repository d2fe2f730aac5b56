#include "../common/noise.gdshaderinc"

// What a tree's leaves are multiplied by, in linear light. Each tree has its own, and keeps it at every level.
vec3 underfoot_crown_tint(mat4 model) {
	vec4 own = underfoot_random(floor(model[3].xz * 3.0 + 0.37));
	return mix(vec3(0.8, 0.95, 1.0), vec3(1.3, 1.05, 0.85), own.x * own.x) * (0.85 + 0.3 * own.y);
}
