// Lights a surface alike on all three renderers. Include it last. TRANSLUCENCY may be defined as the share of the light
// that comes through from behind, MIRRORED as the share of the sky that it reflects, and CROWN as 1 for a tree's leaves.
#include "colors.gdshaderinc"

// The Compatibility renderer adds a sun that casts shadows after it has left linear colour, which about doubles it. To
// undo that, this has the light of the sky and how much the sun has been dimmed by. All are 0 where there is no need.
global uniform vec4 underfoot_ambient;
// The fog's colour and density.
global uniform vec4 underfoot_haze;

void light() {
	float facing = dot(NORMAL, LIGHT);
	vec3 arriving = LIGHT_COLOR * (ATTENUATION / PI);
#ifdef CROWN
	// Past the sun's shadows a crown still shades itself, most on its far side.
	float unshadowed = CROWN * smoothstep(45.0, 85.0, 1.0 / FRAGCOORD.w);
	arriving *= mix(1.0, 0.42 + 0.36 * max(facing, 0.0), unshadowed);
#endif
	vec3 diffuse = arriving * max(facing, 0.0);
#ifdef TRANSLUCENCY
	float against = max(-dot(VIEW, LIGHT), 0.0);
	diffuse += arriving * vec3(1.0, 1.05, 0.55) * (TRANSLUCENCY * (0.5 - 0.5 * facing) * (0.6 + against * against * against));
#endif
	// GGX, with Kelemen's visibility and the reflectance of a dielectric.
	vec3 between = normalize(LIGHT + VIEW);
	float alpha = max(ROUGHNESS * ROUGHNESS, 0.02);
	float along = max(dot(NORMAL, between), 0.0);
	float spread = alpha / (along * along * (alpha * alpha - 1.0) + 1.0);
	float edge = max(dot(LIGHT, between), 0.4);
	vec3 shine = arriving * (max(facing, 0.0) * SPECULAR_AMOUNT * spread * spread * 0.01 * (1.0 - alpha) / (edge * edge));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	if (LIGHT_IS_DIRECTIONAL && underfoot_ambient.a > 0.0) {
		float clear = max(exp(-underfoot_haze.a / (FRAGCOORD.w * max(abs(VIEW.z), 0.1))), 0.01);
		float skyward = (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).y;
		vec3 drawn = mix(underfoot_haze.rgb, ALBEDO * underfoot_ambient.rgb * (0.8 + 0.2 * skyward), clear);
#ifdef MIRRORED
		drawn += underfoot_haze.rgb * (MIRRORED * clear);
#endif
		vec3 wanted = drawn + (ALBEDO * diffuse + shine) * (underfoot_ambient.a * clear);
		shine = underfoot_to_linear(underfoot_to_srgb(wanted) - underfoot_to_srgb(drawn)) / clear;
		diffuse = vec3(0.0);
	}
#endif
	DIFFUSE_LIGHT += diffuse;
	SPECULAR_LIGHT += shine;
}
