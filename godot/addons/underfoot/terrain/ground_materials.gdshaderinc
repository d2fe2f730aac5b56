// Reads the ground's materials. Each takes at most eight texture reads: two maps, twice against tiling, on two planes.
#include "../common/noise.gdshaderinc"

// These are mixed as sRGB, which all three renderers then do alike. Their alphas are height and roughness.
uniform sampler2DArray albedo_maps : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray normal_maps : filter_linear_mipmap_anisotropic, repeat_enable;
// By biome: its sRGB colour and its layer, or -1, with a quarter added if it is built in; what its texture is multiplied by, and its tiles in a metre.
uniform vec4 biome_colors[256];
uniform vec4 biome_tints[256];

struct Surface {
	vec3 color;
	float height;
	// What it adds to the normal.
	vec3 bump;
	float roughness;
};

#define NOTHING Surface(vec3(0.0), 0.0, vec3(0.0), 0.0)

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

// Noise says which copy shows, and where two meet the higher does (after Quilez, 2017). Here and below, a loop that
// mostly runs once keeps the shader small, and spares the reads even on a renderer that takes both sides of a branch.
Surface projected(float layer, Spot spot, vec3 u, vec3 v, float per_m) {
	float copy = 2.2 * underfoot_noise(vec2(dot(spot.at, u), dot(spot.at, v)) * (0.45 * per_m)).x;
	float nearest = floor(copy + 0.5);
	float other = abs(copy - nearest);
	Surface made = NOTHING;
	for (int index = 0; index < (other < 0.25 ? 1 : 2); index++) {
		Surface own = copy_of(layer, spot, u, v, per_m, nearest + float(index) * sign(copy - nearest));
		made = mixed(made, own, index == 0 ? 1.0 : smoothstep(-0.12, 0.12, other - 0.5 + 0.2 * (own.height - made.height)));
	}
	return made;
}

// A cliff is projected from the side, on the two planes that it faces most.
Surface surface_of(int biome, Spot spot) {
	vec4 own = biome_colors[biome];
	vec3 facing = abs(spot.normal);
	vec3 side = facing.x > facing.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
	bool is_steep = facing.y < min(facing.x, facing.z);
	vec2 weights = max(vec2(max(facing.y, min(facing.x, facing.z)), max(facing.x, facing.z)) - 0.57, 1e-4);
	float share = smoothstep(0.25, 0.75, weights.y / (weights.x + weights.y));
	Surface made = Surface(own.rgb, 0.5, vec3(0.0), 1.0);
	int first = share < 1.0 ? 0 : 1;
	for (int plane = first; plane < (share > 0.0 ? 2 : 1) && own.a >= 0.0; plane++) {
		bool is_level = plane == 0 && !is_steep;
		vec3 u = is_level ? vec3(1.0, 0.0, 0.0) : (plane == 0 ? side.zyx : side);
		Surface read = projected(floor(own.a), spot, u, is_level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0), biome_tints[biome].a);
		read.color *= biome_tints[biome].rgb;
		made = mixed(made, read, plane == first ? 1.0 : share);
	}
	return made;
}

// Two biomes, of which the first has `share`, from a half to 1. The higher shows, unless `softness` is near 1.
Surface blended(int first, int second, float share, float softness, Spot spot) {
	float by_height = 0.85 * (1.0 - softness);
	float edge = mix(0.12, 1.0, softness);
	float lead = 2.0 * share - 1.0;
	Surface made = NOTHING;
	for (int index = 0; index < (lead >= min(edge + by_height * (1.0 - made.height), 0.98) ? 1 : 2); index++) {
		Surface own = surface_of(index == 0 ? first : second, spot);
		made = mixed(own, made, index == 0 ? 0.0 : smoothstep(-edge, edge, lead + by_height * (made.height - own.height)));
	}
	return made;
}

vec3 bumped(vec3 normal, vec3 bump) {
	return normalize(normal + bump - normal * dot(bump, normal));
}
