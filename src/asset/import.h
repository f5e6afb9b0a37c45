/* Reads a model with Assimp, in this process. model_load() is the safe way to do so. */
#pragma once

#include "asset/model.h"

/* `on_growth` is optional; see ModelFiles. The caller frees with model_free(), even on failure, when
 * `files` still lists what was wanted. */
bool model_import(const char *path, void (*on_growth)(size_t bytes), Model *model, Error *error);
