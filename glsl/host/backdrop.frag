#include "backdrop.glsl"

uniform sampler2D glint_layer; // a model, premultiplied

void main() {
    glint_output = glint_finish(GLINT_SPRITE == 1 ? vec4(0.0) : texture(glint_layer, gl_FragCoord.xy / glint_resolution));
}
