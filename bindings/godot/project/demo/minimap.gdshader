shader_type canvas_item;

uniform sampler2D fog : filter_nearest;
uniform sampler2D palette : filter_nearest;

void fragment() {
	float kind = texture(TEXTURE, UV).r;
	float light = texture(fog, UV).r;
	vec3 colour = texture(palette, vec2((kind * 255.0 + 0.5) / 256.0, 0.5)).rgb;
	COLOR = light > 0.0 ? vec4(colour * (0.5 + 0.5 * light), 1.0) : vec4(0.04, 0.03, 0.07, 0.85);
	float out_from_middle = max(abs(UV.x - 0.5), abs(UV.y - 0.5));
	if (out_from_middle < 0.014) {
		COLOR = vec4(1.0, 0.95, 0.4, 1.0);
	} else if (out_from_middle > 0.49) {
		COLOR = vec4(0.55, 0.46, 0.41, 1.0);
	}
}
