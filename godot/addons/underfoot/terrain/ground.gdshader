// The ground: at each pixel, the two strongest of its triangle's four biomes.
shader_type spatial;

#include "../common/colors.gdshaderinc"
#include "ground_map.gdshaderinc"
#include "ground_materials.gdshaderinc"

varying vec3 place;
varying vec3 up;
varying flat ivec4 biomes;
varying vec4 shares;
// How far right of a road's middle it is, how wide that road is, and how far it is from water.
varying vec3 lengths_m;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	up = MODEL_NORMAL_MATRIX * NORMAL;
	biomes = ivec4(CUSTOM0);
	shares = 2.0 * fract(CUSTOM0);
	lengths_m = CUSTOM1.xyz;
}

int strongest(vec4 weights) {
	float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
	return weights.x == most ? 0 : (weights.y == most ? 1 : (weights.z == most ? 2 : 3));
}

// Wheels leave two ruts in each lane, and feet wear a trail's middle.
Surface worn(Surface road, vec3 at, vec3 lengths, float pixel_m) {
	float on = underfoot_fall(-0.4, 0.0, abs(lengths.x) - 0.5 * lengths.y) * underfoot_fall(0.15, 0.7, pixel_m);
	vec4 wander = underfoot_noise(at.xz * 0.19);
	float right_m = lengths.x + 0.1 * wander.x;
	float from_rut_m = lengths.y < 2.5 ? 0.55 * abs(right_m) : abs(mod(right_m, 1.5) - 0.75);
	float rut = underfoot_fall(0.1, 0.42, from_rut_m) * (0.75 + 0.25 * wander.y);
	float streaks = underfoot_noise(vec2(right_m * 11.0, 3.0 * wander.z)).x * underfoot_fall(0.02, 0.08, pixel_m);
	vec3 tone = mix(vec3(0.88, 0.89, 0.86), vec3(1.08), rut) + 0.05 * streaks;
	return Surface(road.color * mix(vec3(1.0), tone, on), road.height, road.bump * (1.0 - 0.6 * rut * on), road.roughness - 0.1 * rut * on);
}

void fragment() {
	Spot spot = Spot(place, dFdx(place), dFdy(place), normalize(up));
	float pixel_m = sqrt(length(spot.across) * length(spot.down));
	bool is_plain = biome_colors[biomes[strongest(shares)]].a < 0.0;
	vec4 coarse = underfoot_noise((place.xz + place.y * vec2(0.5, -0.4)) * 0.45);
	vec4 fray = coarse + 0.6 * underfoot_noise(place.xz * 1.9) * underfoot_fall(0.1, 0.6, pixel_m);
	// Each biome reads the noise its own way, whichever place it has in a triangle.
	vec4 ways = vec4(biomes) * 2.4;
	vec4 weights = shares + (is_plain ? 0.0 : (lengths_m.y > 0.0 ? 0.45 : 0.95)) * shares * (1.0 - shares) * (cos(ways) * fray.x + sin(ways) * fray.y);
	int first = strongest(weights);
	float most = weights[first];
	weights[first] = -1.0;
	int second = strongest(weights);
	float next = weights[second];
	weights[second] = -1.0;
	// Less the third, a biome has faded out by the time that it drops from the two.
	float third = max(weights[strongest(weights)], 0.0);
	float share = (most - third + 1e-4) / (most + next - 2.0 * third + 2e-4);
	Surface surface = blended(biomes[first], biomes[second], share, is_plain ? 1.0 : smoothstep(0.02, 1.2, pixel_m), spot);

	if (is_plain) {
		surface.color *= 1.0 + 0.04 * (fray.z + coarse.w);
	} else {
		// Each takes on some of the other's colour, as grass dries out towards a beach.
		vec3 between = mix(biome_colors[biomes[second]].rgb, biome_colors[biomes[first]].rgb, share);
		surface.color = mix(surface.color, between * (0.7 + 0.6 * surface.height), 0.9 * (1.0 - share));
		surface.color *= underfoot_ground_tone(place.xz, surface.color);
		// From afar a texture is one colour, and so larger lumps take its place.
		float far = smoothstep(0.02, 0.15, pixel_m) * underfoot_fall(0.8, 3.0, pixel_m);
		surface.color *= 1.0 + 0.04 * far * fray.z;
		surface.bump += vec3(coarse.z, 0.0, coarse.w) * (far * mix(0.08, 0.4, underfoot_fall(0.7, 0.9, spot.normal.y)));
		// A cliff of a built-in material has ledges that are larger than its tiles.
		float steep = 4.0 * fract(biome_colors[biomes[first]].a) * underfoot_fall(0.6, 0.8, spot.normal.y) * underfoot_fall(1.0, 3.0, pixel_m);
		vec4 beds = underfoot_noise(vec2(0.1 * place.x + 0.06 * place.z, 0.6 * place.y) + 0.22 * coarse.xy);
		surface.bump.y += 0.9 * steep * clamp(2.0 * beds.x, -1.0, 1.0);
		surface.color *= 1.0 + steep * (0.1 * beds.y - 0.3 * underfoot_fall(0.0, 0.16, abs(beds.x + 0.25)) * (0.5 + 0.5 * beds.z));
		if (lengths_m.y > 0.0) {
			surface = worn(surface, place, lengths_m, pixel_m);
		}
		float wet = underfoot_fall(0.7, 2.0, lengths_m.z * (3.0 - 2.0 * spot.normal.y) + 0.35 * fray.w + 0.6 * (surface.height - 0.4));
		surface.color *= 1.0 - 0.26 * wet;
		surface.roughness = mix(surface.roughness, 0.4, wet * step(-0.05, lengths_m.z));
	}
	ALBEDO = underfoot_albedo_of_srgb(surface.color, OUTPUT_IS_SRGB);
	NORMAL = mat3(VIEW_MATRIX) * bumped(spot.normal, surface.bump);
	ROUGHNESS = surface.roughness;
	SPECULAR = 0.5 * underfoot_fall(0.3, 0.85, surface.roughness);
}

#include "../common/light.gdshaderinc"
