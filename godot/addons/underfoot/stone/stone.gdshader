// All stone: a piece's three baked textures, with one tiling grain for what is too fine to bake.
shader_type spatial;

#include "../common/colors.gdshaderinc"
#include "../terrain/ground_map.gdshaderinc"

uniform sampler2D color_map : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap_anisotropic;
// Occlusion, roughness and metal. Stone has no use for the last.
uniform sampler2D orm_map : hint_default_white, filter_linear_mipmap;
uniform sampler2D grain_map : repeat_enable, filter_linear_mipmap;
uniform vec3 tint : source_color = vec3(1.0);
uniform float grain_tile_m = 1.3;
uniform float grain_within_m = 30.0;
// It takes the ground's colour up to this height over it.
uniform float foot_m = 0.35;

// In the piece's own space, so that the grain rides with it.
varying vec3 own_point;
varying flat vec3 own_x;
varying flat vec3 own_y;
varying vec4 foot;

void vertex() {
	own_point = VERTEX * length(MODEL_MATRIX[0].xyz) / grain_tile_m;
	foot = underfoot_foot((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, foot_m * length(MODEL_MATRIX[1].xyz));
	own_x = normalize(MODELVIEW_MATRIX[0].xyz);
	own_y = normalize(MODELVIEW_MATRIX[1].xyz);
}

void fragment() {
	vec2 slant = texture(normal_map, UV).rg * 2.0 - 1.0;
	vec3 normal = normalize(TANGENT * slant.x + BINORMAL * slant.y + NORMAL * sqrt(max(1.0 - dot(slant, slant), 0.0)));
	vec2 surface = texture(orm_map, UV).rg;
	ALBEDO = texture(color_map, UV).rgb * tint;
	AO = surface.r;
	ROUGHNESS = surface.g;
	SPECULAR = 0.3 * surface.r;

	float rough = slant.x + slant.y;
	float nearness = 1.0 - smoothstep(0.5, 1.0, length(VERTEX) / grain_within_m);
	if (nearness > 0.0) {
		// The baked normal is the same on both sides of a seam, which the mesh's own is not.
		mat3 own_axes = mat3(own_x, own_y, cross(own_x, own_y));
		vec3 shares = normal * own_axes;
		shares *= shares;
		shares *= shares;
		shares *= 2.0 * nearness / (shares.x + shares.y + shares.z);
		vec3 across_x = (texture(grain_map, own_point.zy).rgb - 0.5) * shares.x;
		vec3 across_y = (texture(grain_map, own_point.xz).rgb - 0.5) * shares.y;
		vec3 across_z = (texture(grain_map, own_point.xy + 0.5).rgb - 0.5) * shares.z;
		vec3 fall = own_axes * vec3(across_y.r + across_z.r, across_x.g + across_z.g, across_x.r + across_y.g);
		normal = normalize(normal + 0.6 * (fall - normal * dot(fall, normal)));
		ALBEDO *= 1.0 + 0.45 * (across_x.b + across_y.b + across_z.b);
		rough += across_x.b + across_y.b + across_z.b;
	}
	float buried = underfoot_foot_share(foot, rough);
	ALBEDO = mix(ALBEDO, underfoot_albedo_of_srgb(foot.rgb * (0.88 + 0.1 * rough), OUTPUT_IS_SRGB), buried);
	NORMAL = normalize(mix(normal, VIEW_MATRIX[1].xyz, 0.6 * buried));
}

#include "../common/light.gdshaderinc"
