// Small tools that have an answer for every input.

const float PI = 3.14159265;
const float TAU = 6.28318531;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// a / b, with a very large number in place of infinity and 0 in place of 0 / 0.
float safe_divide(float a, float b) {
    return a / (abs(b) < 1e-12 ? 1e-12 : b);
}

// The zero vector stays zero.
vec3 safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// smoothstep(), with its edges in either order or equal.
float ease(float from, float to, float x) {
    float t = saturate(safe_divide(x - from, to - from));
    return t * t * (3.0 - 2.0 * t);
}

// Anticlockwise.
vec2 rotate(vec2 v, float angle) {
    float s = sin(angle), c = cos(angle);
    return vec2(c * v.x - s * v.y, s * v.x + c * v.y);
}

float luminance(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}
