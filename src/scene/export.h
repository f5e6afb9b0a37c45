/* An effect as a pair of shaders that need nothing of glint. */
#pragma once

#include "base/output.h"
#include "scene/scene.h"

/* Writes FOLDER/NAME.vert and FOLDER/NAME.frag, with the current values listed at the top of each. */
bool export_glsl(const Scene *scene, const char *folder, Outputs *outputs, Error *error);
