// Ground that is a mesh with no materials, in its vertex colours.
shader_type spatial;

#include "../common/colors.gdshaderinc"
#include "../common/grain.gdshaderinc"

// How much lighter and darker it is from place to place.
uniform float grain : hint_range(0.0, 1.0) = 0.2;

varying vec3 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	float lumps = underfoot_lumps(place * vec3(0.23, 0.9, 0.23)) + 0.6 * underfoot_lumps(place * 1.7) + 0.6 * underfoot_lumps(place * 19.0);
	ALBEDO = underfoot_albedo_of(COLOR.rgb * (1.0 + grain * lumps), OUTPUT_IS_SRGB);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
