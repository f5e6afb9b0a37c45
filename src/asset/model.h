/* A model, flattened: one list of triangles in the file's space, with its node transforms applied. */
#pragma once

#include "asset/bounds.h"

enum { MODEL_MOST_TRIANGLES = 10000000, NO_PICTURE = -1 };

/* A texture that the model names: a file, or the bytes of an image within the model. */
typedef struct {
    Text path, bytes;
    uint64_t hash; /* of the bytes */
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
void model_make_sprite(Model *model, uint32_t cells);
void model_free(Model *model);
