/* The sprite or the model, wearing its effect. */
#pragma once

#include "render/pass.h"

/* Puts the effect's program in use and returns it, or returns 0. */
GLuint subject_compile(Programs *programs, const Scene *scene, ShaderOptions options, Error *error);
/* Takes its place as pass_aim() does. */
bool subject_draw(const Pass *pass, GLuint framebuffer, int x, int y, Error *error);
