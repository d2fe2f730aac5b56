// A glTF vertex colour is linear, and the Compatibility renderer takes ALBEDO for sRGB.
vec3 underfoot_albedo_of(vec3 linear, bool output_is_srgb) {
	return output_is_srgb ? max(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 0.0) : linear;
}
