#include "render/backdrop.h"

static bool is_plain(const ShaderOptions *options) {
    return !options->has_halo && options->backdrop != BACKDROP_CHECKER;
}

static GLuint use_backdrop(Programs *programs, const ShaderOptions *options, Error *error) {
    ShaderOptions own = {.backdrop = options->backdrop, .has_halo = options->has_halo};
    return programs_use_host(programs, "frame.vert", "backdrop.frag", &own, error);
}

static GLuint use_composite(Programs *programs, const ShaderOptions *options, Error *error) {
    ShaderOptions own = {.backdrop = options->backdrop,
                         .has_halo = options->has_halo,
                         .reads_samples = options->reads_samples};
    return programs_use_host(programs, "frame.vert", "composite.frag", &own, error);
}

bool backdrop_compile(Programs *programs, const ShaderOptions *options, Error *error) {
    return (is_plain(options) || use_backdrop(programs, options, error)) &&
           (options->is_sprite || use_composite(programs, options, error));
}

static void aim(const Pass *pass, GLuint program) {
    pass_aim(pass, program, pass->view->framebuffer, pass->view->frame.x, pass->view->frame.y);
}

static void fill(const Pass *pass, Rect part) {
    const Rect *frame = &pass->view->frame;
    if (part.width <= 0 || part.height <= 0)
        return;
    glViewport(frame->x + part.x, frame->y + part.y, part.width, part.height);
    mesh_draw_frame();
}

bool backdrop_draw(const Pass *pass, const Cover *cover, Error *error) {
    const Rect *frame = &pass->view->frame;
    if (is_plain(&pass->options)) {
        const double *background = scene_stage(pass->scene, VIEW_BACKGROUND)->numbers;
        float color[4] = {0};
        for (int i = 0; i < 4 && background[3] > 0; i++)
            color[i] = (float)background[i];
        target_clear(pass->view->framebuffer, *frame, color);
        return true;
    }
    GLuint program = use_backdrop(&pass->renderer->programs, &pass->options, error);
    if (!program)
        return false;
    aim(pass, program);
    int top = cover->whole.y + cover->whole.height;
    fill(pass, (Rect){0, 0, frame->width, cover->whole.y});
    fill(pass, (Rect){0, top, frame->width, frame->height - top});
    for (const Rect *band = cover->bands; band < cover->bands + cover->band_count; band++) {
        fill(pass, (Rect){0, band->y, band->x, band->height});
        fill(pass,
             (Rect){band->x + band->width, band->y, frame->width - band->x - band->width, band->height});
    }
    return true;
}

bool backdrop_compose(const Pass *pass, const Cover *cover, const Target *layer, Error *error) {
    GLuint program = use_composite(&pass->renderer->programs, &pass->options, error);
    if (!program)
        return false;
    aim(pass, program);
    program_set_floats(program, "glint_layer_corner", 2,
                       (float[]){(float)cover->whole.x, (float)cover->whole.y});
    target_bind_texture(layer);
    for (int i = 0; i < cover->band_count; i++)
        fill(pass, cover->bands[i]);
    return true;
}
