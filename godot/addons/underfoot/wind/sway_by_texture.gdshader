// Still where the sway map is black, and moving most where it is white.
shader_type spatial;
render_mode cull_disabled;

// Clamped, or a vertex on one edge of an atlas would take half its sway from the other.
uniform sampler2D sway_map : hint_default_black, repeat_disable, filter_linear;

float sway_weight(vec3 vertex, vec2 uv) {
	return textureLod(sway_map, uv, 0.0).r;
}

#include "plant.gdshaderinc"
