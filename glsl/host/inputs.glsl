#include "common.glsl"

// Positions and directions are all in object space.
uniform vec3 glint_eye;
uniform vec3 glint_light_direction; // toward the light
uniform vec3 glint_light_color;
uniform vec3 glint_light_ambient;
uniform vec3 glint_bounds_low;      // the box around the subject
uniform vec3 glint_bounds_high;
uniform float glint_aspect;         // a sprite's width over its height; 1 for a model

#define TIME glint_time
#define TIME_ROLLED glint_time_rolled
#define RESOLUTION glint_resolution
#define CAMERA_POSITION glint_eye
#define LIGHT_DIRECTION glint_light_direction
#define LIGHT_COLOR glint_light_color
#define LIGHT_AMBIENT glint_light_ambient
#define BOUNDS_LOW glint_bounds_low
#define BOUNDS_HIGH glint_bounds_high
#define ASPECT glint_aspect
#define IS_SPRITE (GLINT_SPRITE == 1)

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent; // w is the bitangent's sign
    vec2 uv;
    vec4 color;
    vec4 custom;  // free for vertex() to fill
};

struct Surface {
    vec2 uv;
    vec3 position;
    vec3 normal;           // of length 1, on the side that is seen
    vec4 color;            // the vertex colour, or white
    mat3 to_tangent;       // object to tangent space; interpolated, so not quite orthonormal
    vec3 tangent_to_eye;   // toward the camera in tangent space; interpolated, not normalised
    vec4 custom;
};
