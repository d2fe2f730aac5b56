// The wind, for any spatial shader. In vertex():
//     VERTEX += underfoot_sway(VERTEX, weight, amount_m, MODEL_MATRIX);
// UnderfootWind sets these three, and without one nothing moves.

// Its direction on the ground, its strength, and how gusty it is.
global uniform vec4 underfoot_wind;
// How far the gusts have travelled, and their radians in a metre; then the beat of the leaves, in radians.
global uniform vec4 underfoot_gusts;
// The player's feet, and how near to the player plants bend.
global uniform vec4 underfoot_player;

// From 0 in a lull to 1 in a gust. It repeats every TAU, where the node wraps what it counts.
float underfoot_gust_at(vec2 ground) {
	vec2 at = ground * underfoot_gusts.z - underfoot_gusts.xy;
	return 0.5 + 0.3 * sin(at.x + 1.3 * sin(at.y)) + 0.2 * sin(2.0 * at.y + at.x + 1.1 * sin(2.0 * at.x));
}

// How far a vertex moves, in its model's space. That is at most `amount_m` times `weight`, which runs from 0 to 1.
vec3 underfoot_sway(vec3 vertex, float weight, float amount_m, mat4 model) {
	vec3 root = model[3].xyz;
	vec3 point = (model * vec4(vertex, 1.0)).xyz;
	float own = TAU * fract(dot(fract(root.xz * vec2(0.731, 0.917)), vec2(7.13, 11.71)));
	float beat = underfoot_gusts.w;
	// A tall plant rocks slowly, and each part of it flutters in its own time.
	float rocking = amount_m > 0.45 ? sin(2.0 * beat + own) : sin(5.0 * beat + own);
	float flutter = sin(11.0 * beat + own + dot(vertex, vec3(2.9, 1.7, 2.3)));
	float blast = mix(0.7, underfoot_gust_at(point.xz), underfoot_wind.w);
	vec2 across = vec2(-underfoot_wind.y, underfoot_wind.x);
	vec2 lean = underfoot_wind.xy * (blast * (1.0 + 0.35 * rocking) + 0.07 * flutter);
	lean = (lean + across * (0.13 * blast * sin(3.0 * beat + 2.0 * own) + 0.05 * flutter)) * underfoot_wind.z;

	vec3 from_player = point - underfoot_player.xyz;
	from_player.y -= clamp(from_player.y, 0.0, 1.5);
	float push = underfoot_player.w > 0.0 ? 1.0 - smoothstep(0.35, 1.0, length(from_player) / underfoot_player.w) : 0.0;
	lean = mix(lean, from_player.xz / max(length(from_player.xz), 0.1), push);

	// A stem does not stretch, so its tip dips as it leans.
	vec3 move = vec3(lean.x, -0.3 * dot(lean, lean) * weight, lean.y);
	move /= max(length(move), 1.0);
	return move * mat3(model) / length(model[0].xyz) * (amount_m * weight);
}

// 1 near the camera, and 0 from `far_m` on, measured on the ground from the model's origin.
// Give it MAIN_CAM_INV_VIEW_MATRIX, so that shadows fade with their plants.
float underfoot_fade(float far_m, mat4 model, mat4 camera) {
	return far_m > 0.0 ? 1.0 - smoothstep(0.7, 1.0, distance(model[3].xz, camera[3].xz) / far_m) : 1.0;
}
