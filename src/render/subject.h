/* The sprite or the model, wearing its effect. */
#pragma once

#include "render/pass.h"

/* Puts the effect's program in use and returns it, or returns 0. */
GLuint subject_compile(Programs *programs, const Scene *scene, ShaderOptions options, Error *error);
/* `skins` are those of one part. */
void subject_bind_textures(const Scene *scene, GLuint program, Skin *const *skins);
/* Takes its place as pass_aim() does. */
bool subject_draw(const Pass *pass, GLuint framebuffer, int x, int y, Error *error);
