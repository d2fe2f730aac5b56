// Ground in its biomes' colours, the same on every renderer.
shader_type spatial;

#include "../common/colors.gdshaderinc"

void fragment() {
	ALBEDO = underfoot_albedo_of(COLOR.rgb, OUTPUT_IS_SRGB);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
