// The body of the plant shaders. Each first defines HAS_WEIGHTS, or else sway_weight(vertex, uv).
#include "../common/colors.gdshaderinc"
#include "../impostor/cross_fade.gdshaderinc"
#include "../impostor/crown.gdshaderinc"
#include "../terrain/ground_map.gdshaderinc"
#include "wind.gdshaderinc"

uniform sampler2D color_map : source_color, hint_default_white, filter_linear_mipmap;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap;
uniform vec4 tint : source_color = vec4(1.0);
uniform bool uses_vertex_colors = false;
// The texture's scale, then its offset.
uniform vec4 uv_transform = vec4(1.0, 1.0, 0.0, 0.0);
uniform float normal_depth = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
// What has less alpha is cut away.
uniform float cutoff : hint_range(0.0, 1.0) = 0.5;
// Plain mipmaps blur thin leaves below the cutoff, so each level's alpha is raised by this much.
uniform float alpha_per_mipmap = 0.2;
// The share of the light that comes through a leaf.
uniform float translucency = 0.0;
// The furthest that a vertex moves.
uniform float amount_m = 0.25;
// It has faded out at this distance. 0 never fades.
uniform float far_m = 0.0;

varying flat vec2 shown;
varying vec4 foot;
varying float leaf;

void vertex() {
	shown = underfoot_cross_fade(MODEL_MATRIX, MAIN_CAM_INV_VIEW_MATRIX);
	shown.y *= underfoot_fade(far_m, MODEL_MATRIX, MAIN_CAM_INV_VIEW_MATRIX);
	foot = vec4(0.0, 0.0, 0.0, 4.0);
	leaf = 1.0;
#ifdef HAS_WEIGHTS
	leaf = min(UV2.y * 8.0, 1.0);
	if (UV2 == vec2(0.0)) {
		foot = underfoot_foot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, 0.45);
	}
	// A bough swings as one, and only its leaves flutter.
	vec3 flutter = underfoot_sway(VERTEX, UV2.y, 0.3 * amount_m, MODEL_MATRIX);
	VERTEX += underfoot_sway(VERTEX * 0.15, UV2.x, 0.7 * amount_m, MODEL_MATRIX) + flutter;
#else
	VERTEX += underfoot_sway(VERTEX, clamp(sway_weight(VERTEX, UV), 0.0, 1.0), amount_m, MODEL_MATRIX);
#endif
	if (shown.y <= shown.x) {
		VERTEX = vec3(0.0);
	}
	COLOR = uses_vertex_colors ? COLOR : vec4(1.0);
#ifdef HAS_WEIGHTS
	COLOR.rgb *= mix(vec3(1.0), underfoot_crown_tint(MODEL_MATRIX), leaf);
#endif
	UV = UV * uv_transform.xy + uv_transform.zw;
}

void fragment() {
	vec4 color = texture(color_map, UV) * tint;
	vec2 texels = fwidth(UV) * vec2(textureSize(color_map, 0));
	float alpha = color.a * COLOR.a * (1.0 + alpha_per_mipmap * log2(max(max(texels.x, texels.y), 1.0)));
#ifdef HAS_WEIGHTS
	// A card that is seen edge on would be a line.
	alpha *= mix(1.0, smoothstep(0.06, 0.24, abs(dot(normalize(cross(dFdx(VERTEX), dFdy(VERTEX))), VIEW))), leaf);
#endif
	float dither = underfoot_dither(FRAGCOORD.xy);
	ALPHA = alpha >= cutoff && dither >= shown.x && dither < shown.y ? 1.0 : 0.0;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	ALBEDO = OUTPUT_IS_SRGB ? underfoot_to_srgb(underfoot_to_linear(color.rgb) * COLOR.rgb) : color.rgb * COLOR.rgb;
	ROUGHNESS = roughness;
	SPECULAR = 0.0;
	// Light comes through a leaf, so its back is lit as its front is.
	NORMAL = FRONT_FACING ? NORMAL : -NORMAL;
	vec2 slant = vec2(0.0);
	if (normal_depth != 0.0) {
		slant = (texture(normal_map, UV).rg * 2.0 - 1.0) * normal_depth;
		NORMAL = normalize(TANGENT * slant.x + BINORMAL * slant.y + NORMAL * sqrt(max(1.0 - dot(slant, slant), 0.0)));
	}
	ALBEDO = mix(ALBEDO, underfoot_albedo_of_srgb(0.85 * foot.rgb, OUTPUT_IS_SRGB), underfoot_foot_share(foot, slant.x));
}

#ifdef HAS_WEIGHTS
#define CROWN 1.0
#endif
#define TRANSLUCENCY translucency * leaf
#include "../common/light.gdshaderinc"
