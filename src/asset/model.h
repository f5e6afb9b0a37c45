/* A model, flattened: one list of triangles in the file's space, with its node transforms applied. */
#pragma once

#include "base/text.h"

#include <cglm/types-struct.h>

enum { MODEL_MOST_TRIANGLES = 10000000, BOUNDS_CORNERS = 8, NO_PICTURE = -1 };

typedef struct {
    vec3s position, normal;
    vec3s tangent;
    float handedness; /* bitangent = cross(normal, tangent) * handedness */
    vec2s uv;
    float color[4];
} Vertex;

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices; /* three a triangle, anticlockwise from the front */
} Geometry;

typedef struct {
    vec3s low, high;
    float radius; /* around the middle of the box; above 0 */
} Bounds;

/* A texture that the model names: a file, or the bytes of an image within the model. */
typedef struct {
    Text path, bytes;
} Picture;

typedef struct {
    uint8_t color[4];
    int color_picture, normal_picture; /* or NO_PICTURE */
    bool is_double_sided;
    bool is_opaque; /* whatever alpha its picture has */
} Material;

typedef struct {
    uint32_t material, first_index, index_count;
} Part;

typedef struct {
    Geometry geometry;
    Bounds bounds;
    ARRAY(Part) parts; /* one for each material in use, opaque ones first */
    ARRAY(Material) materials;
    ARRAY(Picture) pictures;
    Strings files; /* all that were read or looked for, pictures aside */
    Text warnings; /* whole lines */
} Model;

/* The flat square from -0.5 to 0.5, as a grid of `cells` a side. */
void model_make_sprite(Model *model, int cells);
void model_free(Model *model);
void geometry_free(Geometry *geometry);

Bounds bounds_of(const Geometry *geometry);
vec3s bounds_center(const Bounds *bounds);
vec3s bounds_corner(const Bounds *bounds, int index);
