// The picture twists around a point, most at the middle.
#include <glint/math.glsl>
#include <glint/time.glsl>

const int STILL = 0, WIND = 1, SWAY = 2;

// group_uniforms Twist
uniform float _Angle;       // hint_range(0, 10) = 2 "The twist at the middle, in radians"
uniform float _Radius;      // hint_range(0, 1) = 0.5 "How far the twist reaches, in UV units"
uniform vec2 center;        // hint_range(0, 1) hint_label(Centre) = 0.5, 0.5 "The point that it turns around, in UV"
uniform bool keep_round;    // "A circle on a picture that is not square, where the original makes an ellipse"
uniform bool edge_fade;     // = true "Fade to transparent at the radius"

// group_uniforms Motion
uniform int motion;         // hint_enum(still, wind, sway) "Wind up and back down, or sway to both sides"
uniform float speed;        // hint_range(-2, 2) hint_rate show_if(motion = wind | sway) = 0.25 "Cycles a second"

// group_uniforms Portal
uniform bool portal;        // "Arms of light spiral into a bright core as the twist tightens"
uniform vec3 portal_color;  // source_color hint_label(Colour) show_if(portal) = 0.45, 0.35, 1 "The colour of that light"
uniform float portal_glow;  // hint_range(0, 3) hint_label(Glow) show_if(portal) = 1 "Its brightness"

// group_uniforms Textures
uniform sampler2D _MainTex; // hint_default_white repeat_disable_on_sprite hint_label(Main) "The subject's colours"

#include <glint/subject.glsl>

// The fade starts at this share of the radius.
const float FADE_START = 0.8;

// The share of _Angle that applies now.
float winding() {
    float turn = TAU * phase(speed);
    return motion == WIND ? 0.5 - 0.5 * cos(turn) : motion == SWAY ? sin(turn) : 1.0;
}

// `depth` is 0 at the radius and 1 at the middle. The arms are straight before the twist bends them.
vec3 portal_light(vec2 twisted, float depth) {
    vec2 spoke = rotate(twisted, motion == STILL ? 0.0 : TAU * phase(speed)) * inversesqrt(max(dot(twisted, twisted), 1e-12));
    float arms = 0.5 + 0.5 * spoke.x * (4.0 * spoke.x * spoke.x - 3.0); // cos(3 * angle)
    float core = depth * depth * depth;
    return portal_glow * abs(winding()) * (portal_color * depth * (0.3 + arms * arms) + core * core);
}

vec4 effect(Surface surface) {
    vec2 shape = keep_round ? vec2(ASPECT, 1.0) / min(ASPECT, 1.0) : vec2(1.0);
    vec2 offset = (surface.uv - center) * shape;
    float away = length(offset);
    float depth = _Radius == 0.0 ? 0.0 : saturate(1.0 - away / _Radius);
    vec2 twisted = rotate(offset, _Angle * winding() * depth);

    vec4 color = shade_subject(texture(_MainTex, center + twisted / shape), surface);
    if (portal)
        color.rgb += portal_light(twisted, depth);
    if (edge_fade)
        color.a *= _Radius == 0.0 ? 0.0 : ease(_Radius, FADE_START * _Radius, away);
    return color;
}
