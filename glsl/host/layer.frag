#include "blend.glsl"

void main() {
    vec4 color = glint_shade();
    if (GLINT_OPAQUE == 0 && color.a < 0.5 / 255.0) // what cannot be seen must hide nothing
        discard;
    glint_output = glint_premultiplied(color);
}
