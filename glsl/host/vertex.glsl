#include "inputs.glsl"

uniform mat4 glint_to_clip; // projection * view * model
uniform vec3 glint_origin;  // taken off each position first, for models far from 0; 0 will do

layout(location = 0) in vec3 glint_position;
layout(location = 1) in vec3 glint_normal;
layout(location = 2) in vec4 glint_tangent;
layout(location = 3) in vec2 glint_uv; // (0, 0) is the picture's bottom left
layout(location = 4) in vec4 glint_color;

#define GLINT_VARYING out
#include "varyings.glsl"

Vertex glint_read_vertex() {
    return Vertex(glint_position, glint_normal, glint_tangent, glint_uv, glint_color, vec4(0.0));
}

void glint_emit(Vertex point) {
    gl_Position = glint_to_clip * vec4(point.position - glint_origin, 1.0);
    glint_v_depth = gl_Position.w;
    glint_v_uv = point.uv;
    glint_v_position = point.position;
    glint_v_normal = point.normal;
    glint_v_tangent = point.tangent.xyz;
    glint_v_bitangent = cross(point.normal, point.tangent.xyz) * point.tangent.w;
    glint_v_tangent_to_eye = (glint_eye - point.position) * mat3(glint_v_tangent, glint_v_bitangent, glint_v_normal);
    glint_v_color = point.color;
    glint_v_custom = point.custom;
}
