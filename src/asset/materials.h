/* Assimp's materials as glint's. */
#pragma once

#include "asset/model.h"

#include <assimp/scene.h>

/* How a material reads a mesh's UVs: uv = columns[0] * u + columns[1] * v + columns[2]. */
typedef struct {
    unsigned channel;
    vec2s columns[3];
} UvMapping;

/* Adds the material and its pictures to the model. A picture that cannot be found adds a warning. */
UvMapping material_import(Model *model, const struct aiScene *scene, const struct aiMaterial *source,
                          const char *model_path);
