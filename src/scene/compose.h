/* Recipe to scene. Later layers win: declared defaults, the preset, the subject named, the settings. */
#pragma once

#include "scene/scene.h"

typedef enum {
    COMPOSE_STRICT,  /* a setting that does not fit is a wrong call */
    COMPOSE_LENIENT, /* it is dropped: the effect may have been edited since the recipe was taken */
} Strictness;

/* Adds each file that it wants to `files`, whether or not it succeeds. Returns NULL and fills `error`
 * on failure. The caller frees with scene_free(). */
Scene *scene_compose(const Recipe *recipe, Strictness strictness, Strings *files, Error *error);
/* The last layer alone. */
bool scene_apply_settings(Scene *scene, const Recipe *recipe, Strictness strictness, Error *error);
