// Writes the bits of one float into each pixel. shader.c appends glint_timing_entry().
#include "inputs.glsl"
#include "pixel.glsl"

float glint_timing_entry(int row, int component);

float glint_component(float value, int component) { return value; }
float glint_component(vec2 value, int component) { return value[min(component, 1)]; }
float glint_component(vec3 value, int component) { return value[min(component, 2)]; }
float glint_component(vec4 value, int component) { return value[component]; }

void main() {
    uint bits = floatBitsToUint(glint_timing_entry(int(gl_FragCoord.y), int(gl_FragCoord.x)));
    glint_output = vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}
