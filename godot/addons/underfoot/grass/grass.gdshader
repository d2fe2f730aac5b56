// A blade of grass, stood on the ground's map in the ground's colour.
shader_type spatial;
render_mode cull_disabled, skip_vertex_transform;

#include "../common/colors.gdshaderinc"
#include "../terrain/ground_map.gdshaderinc"
#include "../wind/wind.gdshaderinc"

// These blades, and the last of all, have thinned out at this distance.
uniform float within_m = 16.0;
uniform float last_m = 64.0;

varying vec3 color;

void vertex() {
	vec3 root = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 eye = INV_VIEW_MATRIX[3].xyz;
	vec4 own = underfoot_random(floor(root.xz * 64.0 + 0.5));
	float reach_m = within_m * (0.45 + 0.55 * own.x);
	VERTEX = vec3(0.0);
	color = vec3(0.0);
	// Most blades are out of reach or behind the camera, and read nothing.
	vec3 back = INV_VIEW_MATRIX[2].xyz;
	float flat_m = distance(root.xz, eye.xz);
	if (flat_m < reach_m && dot(root.xz - eye.xz, back.xz) < 1.0 + flat_m * (2.0 * abs(back.y) - 0.3)) {
		UnderfootGround ground = underfoot_ground_at(root);
		root.y -= ground.over_m;
		float away_m = distance(root, eye);
		vec4 more = underfoot_random(floor(root.zx * 64.0 + 0.5));
		vec4 clump = underfoot_noise(root.xz * 0.8);
		// Sparse grass stands in tufts, and an edge is as sharp as the ground's.
		float thick = smoothstep(0.25, 0.8, ground.grass + 0.6 * clump.x * smoothstep(0.0, 0.1, ground.grass) * (1.0 - ground.grass * ground.grass));
		float size = underfoot_fall(0.7 * reach_m, reach_m, away_m) * step(own.y + 0.002, thick) * ground.nearness;
		if (size > 0.0 && ground.over_m < 1e5) {
			float height_m = ground.grass_height_m * size * (0.45 + 0.55 * own.z) * (0.85 + 0.35 * clump.y) * (0.55 + 0.45 * thick);
			vec2 way = vec2(cos(TAU * own.w), sin(TAU * own.w));
			vec2 lean = (more.xy - 0.5) * 1.3 + 0.35 * clump.zw;
			float width_m = (0.005 + 0.004 * more.z + 0.0009 * away_m) * sqrt(size);
			vec3 stem = vec3(lean.x * UV.y, 1.0 - 0.3 * UV.y * dot(lean, lean), lean.y * UV.y) * (UV.y * height_m);
			mat4 standing = mat4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), vec4(root, 1.0));
			stem += underfoot_sway(stem, UV.y * UV.y, min(0.9 * height_m, 0.45), standing);
			VERTEX = (VIEW_MATRIX * vec4(root + stem + vec3(way.x, 0.0, way.y) * (UV.x * width_m) - vec3(0.0, 0.01, 0.0), 1.0)).xyz;
			// Far blades are shaded just as the ground is, and so melt into it.
			float near = underfoot_fall(0.0, 0.8 * last_m, away_m);
			vec3 tip = mix(vec3(1.1, 1.14, 1.05), vec3(1.55, 1.36, 1.35), more.w * more.w * more.w) * (0.86 + 0.3 * more.z);
			color = ground.color * mix(vec3(1.0), mix(vec3(0.58), tip, sqrt(UV.y)), 0.25 + 0.75 * near);
			NORMAL = mat3(VIEW_MATRIX) * normalize(ground.normal + vec3(-lean.x, 0.0, -lean.y) * (0.45 * near));
		}
	}
}

void fragment() {
	ALBEDO = underfoot_albedo_of_srgb(clamp(color, 0.0, 1.0), OUTPUT_IS_SRGB);
	NORMAL = FRONT_FACING ? NORMAL : -NORMAL;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}

#include "../common/light.gdshaderinc"
