/* Recipe to scene. Later layers win: declared defaults, the preset, the subject named, the settings. */
#pragma once

#include "scene/scene.h"

/* What to do with a value that does not fit, as when the effect has been edited since it was stored. */
typedef enum {
    COMPOSE_STRICT = 0,                /* fail */
    COMPOSE_LENIENT_SETTINGS = 1 << 0, /* drop the recipe's */
    COMPOSE_LENIENT_PRESET = 1 << 1,   /* drop the preset's, with a line in the scene's `warnings` */
    COMPOSE_LENIENT = COMPOSE_LENIENT_SETTINGS | COMPOSE_LENIENT_PRESET,
} Strictness;

/* Adds each file that it wants to `files`, whether or not it succeeds. Returns NULL and fills `error`
 * on failure. The caller frees with scene_free(). */
Scene *scene_compose(const Recipe *recipe, Strictness strictness, Strings *files, Error *error);
/* The same, for a caller that has no use for the files. */
Scene *scene_sketch(const Recipe *recipe, Strictness strictness, Error *error);
/* The last layer alone. */
bool scene_apply_settings(Scene *scene, const Recipe *recipe, Strictness strictness, Error *error);
