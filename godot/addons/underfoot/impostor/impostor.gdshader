// A card that faces the camera, and shows the three pictures of its model that were baked from the nearest directions.
shader_type spatial;
render_mode cull_disabled, skip_vertex_transform, shadows_disabled;

#include "../common/colors.gdshaderinc"
#include "../wind/wind.gdshaderinc"
#include "cross_fade.gdshaderinc"
#include "crown.gdshaderinc"

const float FRAMES = 8.0;

uniform sampler2D color_map : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap, repeat_disable;
// The middle of the pictures in the model's space, and how far they reach from it.
uniform vec4 sphere = vec4(0.0, 1.0, 0.0, 1.0);
uniform float translucency = 0.0;
// Its model sways by weights, whose shader tints and shades a crown.
uniform bool is_made_tree = false;
// It has faded out at this distance. 0 never fades.
uniform float far_m = 0.0;

// Where this pixel is in each of the three, from -1 to 1.
varying vec4 first_two;
varying vec2 third;
varying flat vec4 first_frames;
varying flat vec2 third_frame;
varying flat vec3 shares;
varying flat vec2 shown;
varying flat vec3 tint;

// Right, up and back, as the baker has them.
mat3 view_from(vec3 back) {
	vec3 right = back.y > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(back.z, 0.0, -back.x));
	return mat3(right, cross(back, right), back);
}

vec2 place_in(vec2 frame, vec3 point) {
	vec2 at = frame / (FRAMES - 1.0);
	vec2 level = vec2(at.x + at.y - 1.0, at.y - at.x);
	mat3 view = view_from(normalize(vec3(level.x, 1.0 - abs(level.x) - abs(level.y), level.y)));
	return (point * view).xy;
}

void vertex() {
	shown = underfoot_cross_fade(MODEL_MATRIX, MAIN_CAM_INV_VIEW_MATRIX);
	shown.y *= underfoot_fade(far_m, MODEL_MATRIX, MAIN_CAM_INV_VIEW_MATRIX);
	tint = is_made_tree ? underfoot_crown_tint(MODEL_MATRIX) : vec3(1.0);
	vec3 middle = (MODELVIEW_MATRIX * vec4(sphere.xyz, 1.0)).xyz;
	vec3 back = normalize((PROJECTION_MATRIX[3][3] > 0.5 ? vec3(0.0, 0.0, 1.0) : -middle) * mat3(MODELVIEW_MATRIX));
	mat3 view = view_from(back);
	vec3 point = view * vec3((VERTEX.xy - sphere.xy) / sphere.w, 0.0);

	// The frames are a half octahedron, so from below it shows those from the side.
	vec2 level = back.xz / max(abs(back.x) + max(back.y, 0.0) + abs(back.z), 1e-4);
	vec2 at = clamp(vec2(level.x - level.y + 1.0, level.x + level.y + 1.0) * 0.5, 0.0, 0.9999) * (FRAMES - 1.0);
	vec2 past = fract(at);
	first_frames = floor(at).xyxy + vec4(0.0, 0.0, 1.0, 1.0);
	third_frame = floor(at) + (past.x > past.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
	shares = vec3(1.0 - max(past.x, past.y), min(past.x, past.y), abs(past.x - past.y));
	first_two = vec4(place_in(first_frames.xy, point), place_in(first_frames.zw, point));
	third = place_in(third_frame, point);

	VERTEX = shown.y > shown.x ? middle + mat3(MODELVIEW_MATRIX) * point * sphere.w : vec3(0.0);
	// It is drawn nearer along the line of sight, or a hillside would cut off its foot.
	VERTEX *= PROJECTION_MATRIX[3][3] > 0.5 ? 1.0 : max(1.0 - 0.6 * sphere.w * length(MODEL_MATRIX[1].xyz) / length(middle), 0.5);
	TANGENT = normalize(mat3(MODELVIEW_MATRIX) * view[0]);
	BINORMAL = normalize(mat3(MODELVIEW_MATRIX) * view[1]);
	NORMAL = normalize(mat3(MODELVIEW_MATRIX) * view[2]);
}

vec2 uv_of(vec2 frame, vec2 place) {
	return (frame + 0.5 + clamp(place, -0.99, 0.99) * vec2(0.5, -0.5)) / FRAMES;
}

void fragment() {
	// Past its fifth mipmap, frames would run into each other.
	vec2 texels = fwidth(first_two.xy) * (0.5 * float(textureSize(color_map, 0).x) / FRAMES);
	float lod = clamp(log2(max(texels.x, texels.y)) - 0.3, 0.0, 4.0);
	vec2 uvs[3] = {uv_of(first_frames.xy, first_two.xy), uv_of(first_frames.zw, first_two.zw), uv_of(third_frame, third)};
	vec4 color = vec4(0.0);
	vec2 slant = vec2(0.0);
	for (int index = 0; index < 3; index++) {
		color += textureLod(color_map, uvs[index], lod) * shares[index];
		slant += (textureLod(normal_map, uvs[index], max(lod - 1.0, 0.0)).rg * 2.0 - 1.0) * shares[index];
	}
	float dither = underfoot_dither(FRAGCOORD.xy);
	ALPHA = color.a >= 0.47 && dither >= shown.x && dither < shown.y ? 1.0 : 0.0;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	vec3 own = mix(vec3(1.0), tint, smoothstep(1.0, 1.2, color.g / max(color.r, 1e-3)));
	ALBEDO = OUTPUT_IS_SRGB ? underfoot_to_srgb(underfoot_to_linear(color.rgb) * own) : color.rgb * own;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	NORMAL = normalize(TANGENT * slant.x + BINORMAL * slant.y + cross(TANGENT, BINORMAL) * sqrt(max(1.0 - dot(slant, slant), 0.0)));
}

#define CROWN float(is_made_tree)
#define TRANSLUCENCY translucency
#include "../common/light.gdshaderinc"
