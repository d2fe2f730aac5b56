// The ground round the camera, for any spatial shader. The terrain that came last sets these.
#ifndef UNDERFOOT_GROUND_MAP
#define UNDERFOOT_GROUND_MAP

#include "../common/noise.gdshaderinc"

// The height, the water's level, and how thick and how tall the grass is.
global uniform sampler2D underfoot_ground_map : filter_nearest, repeat_disable;
// sRGB, and how much of that is a material.
global uniform sampler2D underfoot_ground_colors : filter_linear, repeat_disable;
// From the world to a column, a height and a row.
global uniform mat4 underfoot_ground_place;
// Its columns and rows, which are 0 with no terrain, and the metres between them. Those are negative if the ground is
// drawn by a material of the game's, whose colours are not known.
global uniform vec4 underfoot_ground_size;

struct UnderfootGround {
	// How far the point is over it. Huge where it is not known.
	float over_m;
	vec3 normal;
	// sRGB.
	vec3 color;
	float grass;
	float grass_height_m;
	// From 1 near the map's middle to 0 at its edge.
	float nearness;
};

// What a material's colour is multiplied by: patches of lighter and darker, drier and lusher ground.
vec3 underfoot_ground_tone(vec2 at, vec3 color) {
	vec4 lumps = 0.6 * underfoot_noise(at / 53.0) + 0.45 * underfoot_noise(at / 17.0) + 0.35 * underfoot_noise(at / 4.7);
	float green = smoothstep(0.0, 0.08, color.g - color.r);
	float pale = smoothstep(0.55, 0.8, color.g);
	vec3 straw = vec3(0.26, 0.1, 0.14) * smoothstep(0.15, 0.7, lumps.z);
	return (1.0 + lumps.x * (0.12 - 0.07 * pale)) * (1.0 + mix(lumps.y * vec3(0.02, 0.0, -0.02), lumps.y * vec3(0.13, 0.03, 0.04) + straw, green));
}

UnderfootGround underfoot_ground_at(vec3 point) {
	vec3 at = (underfoot_ground_place * vec4(point, 1.0)).xyz;
	vec2 from_middle = abs(2.0 * at.xz / max(underfoot_ground_size.xy, 1.0) - 1.0);
	float nearness = underfoot_ground_size.x > 0.0 ? underfoot_fall(0.7, 0.96, max(from_middle.x, from_middle.y)) : 0.0;
	if (nearness <= 0.0) {
		return UnderfootGround(1e6, vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0, 0.0, 0.0);
	}
	// The ground's own triangle.
	ivec2 cell = ivec2(at.xz);
	vec2 past = at.xz - vec2(cell);
	bool is_far = past.x + past.y > 1.0;
	vec4 corner = texelFetch(underfoot_ground_map, is_far ? cell + 1 : cell, 0);
	vec4 across = texelFetch(underfoot_ground_map, cell + (is_far ? ivec2(0, 1) : ivec2(1, 0)), 0) - corner;
	vec4 down = texelFetch(underfoot_ground_map, cell + (is_far ? ivec2(1, 0) : ivec2(0, 1)), 0) - corner;
	past = is_far ? 1.0 - past : past;
	vec4 own = corner + across * past.x + down * past.y;
	vec2 rise = vec2(across.x, down.x) / abs(underfoot_ground_size.zw) * (is_far ? -1.0 : 1.0);
	vec4 color = textureLod(underfoot_ground_colors, (at.xz + 0.5) / underfoot_ground_size.xy, 0.0);
	color.rgb *= mix(vec3(1.0), underfoot_ground_tone(point.xz, color.rgb), color.a);
	bool is_hole = min(corner.x, corner.x + min(across.x, down.x)) < -1e5;
	return UnderfootGround(is_hole ? 1e6 : at.y - own.x, normalize(vec3(-rise.x, 1.0, -rise.y)), color.rgb, own.z,
			max(corner.w, own.w), nearness);
}

// For a varying: the ground's colour, and how far over the ground the point is, in lengths of `reach_m`.
vec4 underfoot_foot(vec3 point, float reach_m) {
	UnderfootGround ground = underfoot_ground_at(point);
	float over = underfoot_ground_size.z > 0.0 ? min(ground.over_m / reach_m, 40.0) : 40.0;
	return vec4(ground.color, over + 3.0 * (1.0 - ground.nearness));
}

// How much of the ground's colour a pixel takes. `rough` is any pattern from -1 to 1, which frays the edge. What is well
// under the ground, as in a cave, takes none.
float underfoot_foot_share(vec4 foot, float rough) {
	return 0.92 * underfoot_fall(0.0, 1.0, foot.a + 0.45 * rough) * smoothstep(-3.0, -1.5, foot.a);
}

#endif
