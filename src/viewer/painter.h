/* Draws ImGui's triangles into the window. */
#pragma once

#include "render/programs.h"
#include "viewer/window.h"

/* All zeros is ready for use. */
typedef struct {
    GLuint layout, buffers[2];
} Painter;

/* Fills a box at once, which a software renderer does far faster than it blends two triangles. */
void painter_clear(const Window *window, Box box, Ink ink);
bool painter_paint(Painter *painter, const Window *window, Programs *programs, GLuint font_texture,
                   Error *error);
void painter_free(Painter *painter);

/* Left, bottom, width and height in pixels. */
typedef struct {
    int x, y, width, height;
} PixelBox;

PixelBox pixel_box(const Window *window, Box box);
