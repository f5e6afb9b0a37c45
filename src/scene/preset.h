/* Preset files: INI, with the names and values of --set and paths relative to the file. */
#pragma once

#include "base/output.h"
#include "scene/scene.h"

enum { PRESET_VERSION = 1 };

/* Fills `recipe`, whose effect, model and image become paths. The values of its settings stay as written,
 * since only the effect knows which are paths. The caller frees with recipe_free(), even on failure. */
bool preset_read(const char *path, Recipe *recipe, Error *error);
/* The file that a preset means by `written`; "" stays "". The caller frees. */
char *preset_locate(const char *preset_path, const char *written);

/* The whole scene, as one of a job's outputs. */
bool preset_write(const Scene *scene, const char *path, Outputs *outputs, Error *error);
/* The same, on its own. */
bool preset_save(const Scene *scene, const char *path, Error *error);
