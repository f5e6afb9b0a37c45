#include "vertex.glsl"

void vertex(inout Vertex point);

void main() {
    Vertex point = glint_read_vertex();
    vertex(point);
    glint_emit(point);
}
