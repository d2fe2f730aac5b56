// Still at its foot, and moving most at its top.
shader_type spatial;
render_mode cull_disabled;

uniform float height_m = 1.0;

float sway_weight(vec3 vertex, vec2 uv) {
	float up = max(vertex.y, 0.0) / max(height_m, 0.001);
	return up * up;
}

#include "plant.gdshaderinc"
