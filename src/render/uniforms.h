/* A scene's values, into the program in use. */
#pragma once

#include "gpu/program.h"
#include "scene/camera.h"

/* All that does not depend on the time or the frame, but for the textures. */
void uniforms_set_scene(GLuint program, const Scene *scene, const Subject *subject);
