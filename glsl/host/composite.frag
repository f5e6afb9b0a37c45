#include "backdrop.glsl"

uniform sampler2D glint_layer; // a model, premultiplied
uniform vec4 glint_layer_box;  // its left and bottom in the frame, then 1 over its width and height

void main() {
    glint_output = glint_finish(texture(glint_layer, (gl_FragCoord.xy - glint_layer_box.xy) * glint_layer_box.zw));
}
