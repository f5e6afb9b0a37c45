#include "vertex.glsl"

void main() {
    glint_emit(glint_read_vertex());
}
