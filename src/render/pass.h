/* One frame in the making: what the steps of drawing it share. */
#pragma once

#include "render/renderer.h"

typedef struct {
    Renderer *renderer;
    const Scene *scene;
    const View *view;
    ShaderOptions options;
    Camera camera;
    float time, time_rolled;
} Pass;

/* Aims the drawing at a framebuffer in which the frame's bottom left lies at `x` and `y`, and gives the
 * program, which is in use, all its values but the textures. */
void pass_aim(const Pass *pass, GLuint program, GLuint framebuffer, int x, int y);
