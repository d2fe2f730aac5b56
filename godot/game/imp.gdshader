// Animates an imp from what its crowd gives each instance: its speed, how far it has walked, and a number of its own.
shader_type spatial;

const float STRIDE_M = 0.8;

varying vec3 tint;

void vertex() {
	float own = INSTANCE_CUSTOM.w;
	float pace = clamp(INSTANCE_CUSTOM.x / 2.0, 0.0, 1.0);
	float phase = TAU * (INSTANCE_CUSTOM.y / STRIDE_M + own);
	// Legs hang from the hip, and arms from the shoulder.
	float swing = 2.0 * COLOR.a - 1.0;
	float hang = max((abs(swing) > 0.8 ? 0.28 : 0.52) - VERTEX.y, 0.0);
	VERTEX.z += swing * hang * sin(phase) * 1.1 * sqrt(pace);
	VERTEX.z -= 0.3 * pace * VERTEX.y * VERTEX.y;
	VERTEX.y += 0.05 * pace * abs(sin(phase));
	// One that stands sways and breathes.
	VERTEX.x += 0.05 * (1.0 - pace) * VERTEX.y * sin(TIME * (1.5 + 2.0 * own) + 40.0 * own);
	VERTEX *= 0.85 + 0.3 * fract(7.0 * own);
	tint = vec3(0.7 + 0.6 * own, 0.7 + 0.7 * fract(13.0 * own), 1.0);
}

void fragment() {
	vec3 color = COLOR.rgb * tint;
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
	ROUGHNESS = 0.8;
}
