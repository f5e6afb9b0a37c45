/* Draws in this process, through one EGL context, which is far quicker than a run of glint for each picture.
 * A GL error, or no EGL, fails the test. */
#pragma once

#include "capture/shot.h"
#include "support/pictures.h"

/* `arguments` is a command line, split at spaces. The caller frees with scene_free(). */
Scene *canvas_compose(const char *arguments, ShotDesc *shot);
Image canvas_draw_scene(const Scene *scene, ShotDesc shot);
Image canvas_draw(const char *arguments);
/* Seconds in the scene's loop, or 0. */
double canvas_loop(const char *arguments);
/* What the last drawing warned of. */
const char *canvas_warnings(void);

#define DRAW(...) canvas_draw(FORMAT(__VA_ARGS__))
