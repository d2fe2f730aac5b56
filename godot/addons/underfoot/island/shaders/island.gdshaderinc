// The body of all the island shaders. PREVIEW, LOW or GROUND may be defined before it is included.
// Baked vertex colours hold the open sky in red, dirt in green, sand in blue and noise in alpha.

#include "../../common/colors.gdshaderinc"
#include "../../terrain/ground_map.gdshaderinc"
#ifdef GROUND
#include "../../terrain/ground_materials.gdshaderinc"

// Of its top, and of its sides.
uniform ivec2 biomes = ivec2(0, 1);
#endif

uniform sampler2D noise_map : repeat_enable, filter_linear_mipmap;
uniform sampler2D normal_map : repeat_enable, filter_linear_mipmap;
uniform sampler2D rock_ramp : source_color, repeat_disable, filter_linear;
uniform sampler2D dirt_ramp : source_color, repeat_disable, filter_linear;
uniform sampler2D sand_ramp : source_color, repeat_disable, filter_linear;
uniform float tile_m = 7.0;

// In the mesh's own space, so that the pattern rides with it.
varying vec3 own_point;
varying vec3 own_normal;
varying vec4 masks;
varying vec4 foot;

// What finalizing would bake, by the default slopes and with no occlusion.
vec4 masks_of(vec3 normal) {
	return vec4(1.0, smoothstep(0.423, 0.819, normal.y), smoothstep(0.906, 0.996, normal.y), 0.5);
}

void vertex() {
	own_point = VERTEX * length(MODEL_MATRIX[0].xyz);
	own_normal = NORMAL;
	foot = underfoot_foot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, 0.6);
#ifndef PREVIEW
	// Baked alpha stays under 1, so that is a mesh from elsewhere.
	masks = COLOR.a < 0.99 ? COLOR : masks_of(NORMAL);
	if (COLOR.a < 0.99 && UV != vec2(0.0) && UV2.x == UV.y) {
		own_point = vec3(UV.x, UV2.y, UV.y);
	}
#endif
}

// Projected along each axis. Walls are squashed, which reads as layers of rock.
vec4 project(sampler2D map, vec3 point, vec3 shares) {
	point.y *= 1.8;
	return texture(map, point.zy) * shares.x + texture(map, point.xz) * shares.y + texture(map, point.xy + 0.5) * shares.z;
}

#ifdef GROUND
void fragment() {
	Spot spot = Spot(own_point, dFdx(own_point), dFdy(own_point), normalize(own_normal));
	vec4 fray = underfoot_noise(own_point.xz * 0.9 + own_point.y);
	float top = clamp(masks.g + 0.8 * masks.g * (1.0 - masks.g) * fray.x, 0.0, 1.0);
	Surface surface = blended(biomes[top > 0.5 ? 0 : 1], biomes[top > 0.5 ? 1 : 0], max(top, 1.0 - top), 0.1, spot);
	surface.color *= underfoot_ground_tone(own_point.xz, surface.color) * mix(1.0, masks.r, 0.3);
	ALBEDO = underfoot_albedo_of_srgb(mix(surface.color, foot.rgb, underfoot_foot_share(foot, 2.0 * surface.height - 1.0)), OUTPUT_IS_SRGB);
	AO = masks.r;
	ROUGHNESS = surface.roughness;
	SPECULAR = 0.1;
	NORMAL = normalize(mat3(VIEW_MATRIX) * (MODEL_NORMAL_MATRIX * bumped(spot.normal, surface.bump)));
}
#else
void fragment() {
	vec3 normal = normalize(own_normal);
	vec3 shares = normal * normal;
	shares *= shares * shares;
	shares /= shares.x + shares.y + shares.z;
	vec3 point = own_point / tile_m;
#ifdef PREVIEW
	vec4 cover = masks_of(normal);
#else
	vec4 cover = masks;
#endif
	vec4 fine = project(noise_map, point, shares) - 0.5;
#ifdef LOW
	float broad = (cover.a - 0.5) * 0.8;
#else
	// At a scale that shares no period with the first.
	vec2 wide = project(noise_map, point * 0.193 + 0.31, shares).rg - 0.5;
	float broad = wide.r * 0.65 + wide.g * 0.3;
#endif

	float grain = dot(fine, vec4(0.25, 0.35, 0.3, 0.25));
	float shade = 0.5 + grain + broad * 0.6;
	float edge = dot(fine, vec4(0.3, 0.5, 0.3, 0.15));
	float dirt = smoothstep(0.4, 0.6, cover.g + edge + broad * 0.4);
	float sand = smoothstep(0.45, 0.95, cover.b * 0.8 + edge * 0.45 + broad * 1.2) * dirt;
	vec3 color = mix(texture(rock_ramp, vec2(shade, 0.5)).rgb, texture(dirt_ramp, vec2(shade, 0.5)).rgb, dirt);
	color = mix(color, texture(sand_ramp, vec2(shade - grain * 0.4, 0.5)).rgb, sand);

	// Half of the occlusion darkens sunlight too, which keeps hollows readable.
	ALBEDO = mix(color * mix(1.0, cover.r, 0.5), underfoot_albedo_of_srgb(foot.rgb, OUTPUT_IS_SRGB), underfoot_foot_share(foot, 3.0 * edge));
	AO = cover.r;
	ROUGHNESS = 0.95;
	SPECULAR = 0.15;
#ifndef LOW
	point.y *= 1.8;
	vec3 bump = vec3(0.0, texture(normal_map, point.zy).yx - 0.5) * shares.x;
	bump.xz += (texture(normal_map, point.xz).xy - 0.5) * shares.y;
	bump.xy += (texture(normal_map, point.xy + 0.5).xy - 0.5) * shares.z;
	bump *= mix(1.3, 0.7, dirt) * mix(1.0, 0.4, sand);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (MODEL_NORMAL_MATRIX * (normal + bump - normal * dot(bump, normal))));
#endif
}
#endif

#include "../../common/light.gdshaderinc"
