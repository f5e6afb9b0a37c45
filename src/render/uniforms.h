/* A scene's values, into the program in use. */
#pragma once

#include "gpu/program.h"
#include "scene/scene.h"

/* All but the textures. */
void uniforms_set_scene(GLuint program, const Scene *scene);
