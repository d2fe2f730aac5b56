// Near where two levels meet, an instance is in both of their batches, marked by one slightly longer axis. The two then
// share out the pixels. One that is in a single batch is drawn whole, wherever the camera is.

// The distances between which this level is drawn.
uniform vec2 range_m = vec2(0.0, 1e6);

// A pixel is drawn if its dither is between the two.
vec2 underfoot_cross_fade(mat4 model, mat4 camera) {
	float away_m = distance(model[3].xz, camera[3].xz);
	float limit = 1.002 * dot(model[1].xyz, model[1].xyz);
	bool fades_in = dot(model[2].xyz, model[2].xyz) > limit;
	bool fades_out = dot(model[0].xyz, model[0].xyz) > limit;
	return vec2(fades_out ? smoothstep(0.78, 0.9, away_m / range_m.y) : 0.0,
			fades_in ? smoothstep(0.78, 0.9, away_m / max(range_m.x, 0.01)) : 1.0);
}
