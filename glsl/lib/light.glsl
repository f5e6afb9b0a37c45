// Simple lighting, for effects that have none of their own.
#include "math.glsl"

// Short of 1, so that an effect's own light still shows on a white model.
const float KEY_SHARE = 0.8;

// Light that wraps around the form leaves no side black.
vec3 wrapped_light(vec3 normal) {
    float wrapped = 0.5 + 0.5 * dot(normal, safe_normalize(LIGHT_DIRECTION));
    return LIGHT_AMBIENT + KEY_SHARE * LIGHT_COLOR * wrapped * wrapped;
}
