/* Asks an effect, on the GPU, how long its motions take; so no C code needs to know any effect. */
#pragma once

#include "render/renderer.h"
#include "scene/loop.h"

/* The caller frees with timing_free(), even on failure. */
bool timing_measure(Renderer *renderer, const Scene *scene, Timing *timing, Error *error);
/* What the effect's glint_moving_box() returns: the left, bottom, right and top of a box of UVs. */
bool timing_moving_box(Renderer *renderer, const Scene *scene, vec4s *box, Error *error);
