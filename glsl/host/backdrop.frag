#include "backdrop.glsl"

void main() {
    glint_output = glint_finish(vec4(0.0));
}
