#include "shade.glsl"

void main() {
    glint_output = glint_shade();
}
