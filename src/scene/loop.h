/* How long a scene takes to repeat, and how to make it repeat when it would not. */
#pragma once

#include "scene/scene.h"

/* One component of a rate parameter that is moving something. */
typedef struct {
    size_t param;
    int component;
    double period; /* seconds for one cycle */
} Motion;

/* What an effect says about its timing with the current values. */
typedef struct {
    double stated_period; /* from period(); 0 if there is none */
    ARRAY(Motion) motions;
} Timing;

/* The length of one loop in seconds, or 0 if the effect has none. */
double loop_length(const Timing *timing);
/* Whether everything is back where it began after `length`. */
bool loop_closes(const Timing *timing, double length);
/* Changes each rate by the least that fits whole cycles into `length`, and appends the changes to
 * `report` as " --set NAME=VALUE". */
void loop_nudge(const Timing *timing, double length, Scene *scene, Text *report);
void timing_free(Timing *timing);
