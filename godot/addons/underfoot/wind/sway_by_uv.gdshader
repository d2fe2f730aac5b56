// Still at the bottom of its texture, and moving most at the top.
shader_type spatial;
render_mode cull_disabled;

float sway_weight(vec3 vertex, vec2 uv) {
	float up = clamp(1.0 - uv.y, 0.0, 1.0);
	return up * up;
}

#include "plant.gdshaderinc"
