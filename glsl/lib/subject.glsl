// For unlit effects: lets a model that has no shading painted on it keep its form and its colours.
#include "math.glsl"

// group_uniforms Model
uniform float shading;      // hint_range(0, 1) = 0 "How much the light shapes a model; a sprite stays flat"
uniform bool vertex_colors; // "Multiply by the model's vertex colours"

vec4 shade_subject(vec4 color, Surface surface) {
    if (IS_SPRITE)
        return color;
    // Light that wraps around the form leaves no side black.
    float wrapped = 0.5 + 0.5 * dot(surface.normal, safe_normalize(LIGHT_DIRECTION));
    vec3 light = LIGHT_AMBIENT + 0.8 * LIGHT_COLOR * wrapped * wrapped;
    color.rgb *= mix(vec3(1.0), light, shading);
    return vertex_colors ? color * surface.color : color;
}
