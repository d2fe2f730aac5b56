// The body of all three plant shaders. Each first defines sway_weight(vertex, uv).
#include "../common/colors.gdshaderinc"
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
// The furthest that a vertex moves.
uniform float amount_m = 0.25;
// It has faded out at this distance. 0 never fades.
uniform float far_m = 0.0;

varying flat float shown;

void vertex() {
	shown = underfoot_fade(far_m, MODEL_MATRIX, MAIN_CAM_INV_VIEW_MATRIX);
	VERTEX += underfoot_sway(VERTEX, clamp(sway_weight(VERTEX, UV), 0.0, 1.0), amount_m, MODEL_MATRIX);
	if (shown <= 0.0) {
		VERTEX = vec3(0.0);
	}
	COLOR = uses_vertex_colors ? vec4(underfoot_albedo_of(COLOR.rgb, OUTPUT_IS_SRGB), COLOR.a) : vec4(1.0);
	UV = UV * uv_transform.xy + uv_transform.zw;
}

void fragment() {
	vec4 color = texture(color_map, UV) * tint * COLOR;
	// Mipmaps blur thin leaves below the cutoff, and far plants would go bald.
	vec2 texels = fwidth(UV) * vec2(textureSize(color_map, 0));
	float alpha = color.a * (1.0 + 0.2 * log2(max(max(texels.x, texels.y), 1.0)));
	// Interleaved gradient noise (Jimenez, 2014).
	float dither = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	ALPHA = alpha >= cutoff && shown > dither ? 1.0 : 0.0;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	ALBEDO = color.rgb;
	ROUGHNESS = roughness;
	SPECULAR = 0.1;
	// Light comes through a leaf, so its back is lit as its front is.
	NORMAL = FRONT_FACING ? NORMAL : -NORMAL;
	if (normal_depth != 0.0) {
		vec2 slant = (texture(normal_map, UV).rg * 2.0 - 1.0) * normal_depth;
		NORMAL = normalize(TANGENT * slant.x + BINORMAL * slant.y + NORMAL * sqrt(max(1.0 - dot(slant, slant), 0.0)));
	}
}
