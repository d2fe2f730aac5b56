// A voxel's shape in its material's colour, times its texture if it has one.
shader_type spatial;

#include "../common/colors.gdshaderinc"

uniform sampler2D picture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;

void fragment() {
	ALBEDO = underfoot_albedo_of(COLOR.rgb, OUTPUT_IS_SRGB) * texture(picture, UV).rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
	// In even shade, flat faces could not be told apart.
	AO = 0.75 + dot(mat3(INV_VIEW_MATRIX) * NORMAL, vec3(0.1, 0.24, 0.04));
}
