// A voxel's shape in its material's colour, times its texture if it has one.
shader_type spatial;

#include "../common/colors.gdshaderinc"
#include "../common/grain.gdshaderinc"

uniform sampler2D picture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;

// How much lighter and darker it is from voxel to voxel, and within one.
uniform float grain : hint_range(0.0, 1.0) = 0.2;

varying vec3 inside;

void vertex() {
	inside = VERTEX - NORMAL * 0.01;
}

void fragment() {
	float lumps = 1.4 * underfoot_dice(floor(inside)) - 0.7 + 0.6 * underfoot_lumps(inside * 3.0) + 0.5 * underfoot_lumps(inside * 17.0);
	ALBEDO = underfoot_albedo_of(COLOR.rgb * (1.0 + grain * lumps), OUTPUT_IS_SRGB) * texture(picture, UV).rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
	// In even shade, flat faces could not be told apart.
	AO = 0.75 + dot(mat3(INV_VIEW_MATRIX) * NORMAL, vec3(0.1, 0.24, 0.04));
}
