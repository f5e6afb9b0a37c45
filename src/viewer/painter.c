#include "viewer/painter.h"

#include "gpu/texture.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    const Window *window;
    GLuint font_texture;
} Stroke;

PixelBox pixel_box(const Window *window, Box box) {
    int left = (int)lroundf(box.x * window->scale), right = (int)lroundf((box.x + box.width) * window->scale);
    int top = (int)lroundf(box.y * window->scale),
        bottom = (int)lroundf((box.y + box.height) * window->scale);
    return (PixelBox){left, window->height - bottom, MAX(right - left, 1), MAX(bottom - top, 1)};
}

static void clip_to(const Window *window, Box box) {
    PixelBox pixels = pixel_box(window, box);
    glScissor(pixels.x, pixels.y, pixels.width, pixels.height);
}

void painter_clear(const Window *window, Box box, Ink ink) {
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = (float)(ink >> (24 - 8 * i) & 0xff) / 255;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    clip_to(window, box);
    glClearBufferfv(GL_COLOR, 0, color);
    glDisable(GL_SCISSOR_TEST);
}

static void upload(const ImVertex *vertices, size_t vertex_count, const uint16_t *indices,
                   size_t index_count) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices), indices,
                 GL_STREAM_DRAW);
}

static void draw(void *context, unsigned texture, Box clip, size_t first_index, size_t index_count) {
    const Stroke *stroke = context;
    GLint minify = texture == stroke->font_texture ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    texture_bind(texture, 0, (Sampling){minify, GL_LINEAR, GL_CLAMP_TO_EDGE});
    clip_to(stroke->window, clip);
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_SHORT,
                   (const void *)(first_index * sizeof(uint16_t)));
}

static void bind_layout(Painter *painter) {
    if (!painter->layout) {
        glGenVertexArrays(1, &painter->layout);
        glGenBuffers(2, painter->buffers);
    }
    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->buffers[1]);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(ImVertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImVertex),
                          (const void *)offsetof(ImVertex, color));
}

bool painter_paint(Painter *painter, const Window *window, Programs *programs, GLuint font_texture,
                   Error *error) {
    GLuint program = programs_use_host(programs, "panel.vert", "panel.frag", &(ShaderOptions){0}, error);
    if (!program)
        return false;
    program_set_floats(
        program, "window_size", 2,
        (float[]){(float)window->width / window->scale, (float)window->height / window->scale});
    bind_layout(painter);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, window->width, window->height);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    im_paint(&(ImPainter){upload, draw, &(Stroke){window, font_texture}});
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    return gpu_check("drawing the panel", error);
}

void painter_free(Painter *painter) {
    if (painter->layout) {
        glDeleteVertexArrays(1, &painter->layout);
        glDeleteBuffers(2, painter->buffers);
    }
}
