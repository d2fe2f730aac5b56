#ifndef UNDERFOOT_COLORS
#define UNDERFOOT_COLORS

vec3 underfoot_to_srgb(vec3 linear) {
	return max(1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055, 0.0);
}

vec3 underfoot_to_linear(vec3 srgb) {
	return pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4));
}

// A glTF vertex colour is linear, and the Compatibility renderer takes ALBEDO for sRGB.
vec3 underfoot_albedo_of(vec3 linear, bool output_is_srgb) {
	return output_is_srgb ? underfoot_to_srgb(linear) : linear;
}

vec3 underfoot_albedo_of_srgb(vec3 srgb, bool output_is_srgb) {
	return output_is_srgb ? srgb : underfoot_to_linear(srgb);
}

#endif
