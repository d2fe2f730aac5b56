// Reads the ground's materials. Each takes at most eight texture reads: two maps, twice against tiling, on two planes.
#include "../common/noise.gdshaderinc"

// These are mixed as sRGB, which all three renderers then do alike. Their alphas are height and roughness.
uniform sampler2DArray albedo_maps : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray normal_maps : filter_linear_mipmap_anisotropic, repeat_enable;
// By biome: its sRGB colour and its layer, or -1; what its texture is multiplied by, and its tiles in a metre.
uniform vec4 biome_colors[256];
uniform vec4 biome_tints[256];

struct Surface {
	vec3 color;
	float height;
	// What it adds to the normal.
	vec3 bump;
	float roughness;
};

// Where a pixel is, and how that changes across and down the screen.
struct Spot {
	vec3 at;
	vec3 across;
	vec3 down;
	vec3 normal;
};

Surface mixed(Surface from, Surface to, float share) {
	return Surface(mix(from.color, to.color, share), mix(from.height, to.height, share), mix(from.bump, to.bump, share),
			mix(from.roughness, to.roughness, share));
}

// One of several copies of the tile, each moved and, on level ground, turned. `u` and `v` are the plane's axes.
Surface copy_of(float layer, Spot spot, vec3 u, vec3 v, float per_m, float copy) {
	float angle = v.y == 0.0 ? 2.4 * copy : 0.0;
	vec3 right = (u * cos(angle) + v * sin(angle)) * per_m;
	vec3 down = (v * cos(angle) - u * sin(angle)) * per_m;
	vec3 uv = vec3(vec2(dot(spot.at, right), dot(spot.at, down)) + copy * vec2(0.377, 0.613), layer);
	vec2 per_x = vec2(dot(spot.across, right), dot(spot.across, down));
	vec2 per_y = vec2(dot(spot.down, right), dot(spot.down, down));
	vec4 albedo = textureGrad(albedo_maps, uv, per_x, per_y);
	vec4 normal = textureGrad(normal_maps, uv, per_x, per_y);
	vec2 slant = (2.0 * normal.xy - 1.0) / per_m;
	return Surface(albedo.rgb, albedo.a, right * slant.x - down * slant.y, normal.a);
}

// Noise says which copy shows, and where two meet the higher does (after Quilez, 2017).
Surface projected(float layer, Spot spot, vec3 u, vec3 v, float per_m) {
	float copy = 2.2 * underfoot_noise(vec2(dot(spot.at, u), dot(spot.at, v)) * (0.45 * per_m)).x;
	float past = fract(copy);
	Surface first = copy_of(layer, spot, u, v, per_m, floor(copy + 0.5));
	float other = 0.5 - abs(past - 0.5);
	if (other < 0.15) {
		return first;
	}
	Surface second = copy_of(layer, spot, u, v, per_m, floor(copy) + (past < 0.5 ? 1.0 : 0.0));
	return mixed(first, second, smoothstep(-0.15, 0.15, other - 0.5 + 0.2 * (second.height - first.height)));
}

// A cliff is projected from the side, on the two planes that it faces most.
Surface surface_of(int biome, Spot spot) {
	vec4 own = biome_colors[biome];
	if (own.a < 0.0) {
		float fine = smoothstep(0.05, 0.01, length(spot.across) + length(spot.down));
		float grain = underfoot_noise(spot.at.xz * 0.23).x + 0.6 * underfoot_noise(spot.at.xz * 1.7 + spot.at.y).x;
		return Surface(own.rgb * (1.0 + 0.07 * grain + 0.05 * fine * underfoot_noise(spot.at.xz * 19.0).x), 0.5, vec3(0.0), 1.0);
	}
	vec3 facing = abs(spot.normal);
	vec3 side = facing.x > facing.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
	bool is_steep = facing.y < min(facing.x, facing.z);
	vec2 weights = max(vec2(max(facing.y, min(facing.x, facing.z)), max(facing.x, facing.z)) - 0.57, 1e-4);
	float share = smoothstep(0.25, 0.75, weights.y / (weights.x + weights.y));
	float per_m = biome_tints[biome].a;
	Surface made = Surface(vec3(0.0), 0.0, vec3(0.0), 0.0);
	if (share < 1.0) {
		made = projected(own.a, spot, is_steep ? side.zyx : vec3(1.0, 0.0, 0.0), is_steep ? vec3(0.0, -1.0, 0.0) : vec3(0.0, 0.0, 1.0), per_m);
	}
	if (share > 0.0) {
		made = mixed(made, projected(own.a, spot, side, vec3(0.0, -1.0, 0.0), per_m), share);
	}
	made.color *= biome_tints[biome].rgb;
	return made;
}

// Two biomes, of which the first has `share`, from a half to 1. The higher shows, unless `softness` is near 1.
Surface blended(int first, int second, float share, float softness, Spot spot) {
	float by_height = 0.85 * (1.0 - softness);
	float edge = mix(0.1, 1.0, softness);
	Surface made = surface_of(first, spot);
	if (2.0 * share - 1.0 >= min(edge + by_height * (1.0 - made.height), 0.99)) {
		return made;
	}
	Surface other = surface_of(second, spot);
	return mixed(other, made, smoothstep(-edge, edge, 2.0 * share - 1.0 + by_height * (made.height - other.height)));
}

vec3 bumped(vec3 normal, vec3 bump) {
	return normalize(normal + bump - normal * dot(bump, normal));
}
