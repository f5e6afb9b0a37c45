#include "render/renderer.h"

#include "render/backdrop.h"
#include "render/subject.h"
#include "render/timing.h"

#include <math.h>

/* TIME starts over before a float gets too coarse for smooth motion. This many seconds is a whole number
 * of turns of sin(TIME), to a thousandth of a radian, and of loops of 2, 3, 4, 5, 6 or 10 seconds. */
static const double rollover_seconds = 4260;

enum { MODEL_SIDE = 720, FRAME_WIDTH = 1280, FRAME_HEIGHT = 720 };

/* A model's layer grows in steps of this many pixels, so that it is seldom made anew as the camera moves. */
enum { LAYER_STEP = 32 };

static ShaderOptions options_for(const Scene *scene, const View *view) {
    ShaderOptions options = scene_shader_options(scene);
    if (view->checker_size > 0 && options.backdrop == BACKDROP_CLEAR)
        options.backdrop = BACKDROP_CHECKER;
    options.is_bare = view->is_bare;
    options.modes = view->is_bare ? 0 : options.modes;
    return options;
}

bool renderer_compile(Renderer *renderer, const Scene *scene, const View *view, Error *error) {
    ShaderOptions options = options_for(scene, view);
    return subject_compile(&renderer->programs, scene, options, error) &&
           backdrop_compile(&renderer->programs, &options, error);
}

static bool set_clock(Pass *pass, double time, Error *error) {
    double rollover = rollover_seconds;
    if (fabs(time) >= rollover && pass->scene->effect->has_period) {
        Timing timing;
        bool ok = timing_measure(pass->renderer, pass->scene, &timing, error);
        if (timing.stated_period > 0)
            rollover = timing.stated_period * ceil(rollover / timing.stated_period);
        timing_free(&timing);
        if (!ok)
            return false;
    }
    pass->time = (float)fmod(time, rollover);
    pass->time_rolled = (float)(time - fmod(time, rollover));
    return true;
}

static int layer_side(int needed, int most) {
    return MIN((needed / LAYER_STEP + 1) * LAYER_STEP, most);
}

static bool fill_layer(const Pass *pass, Rect place, Error *error) {
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);

    gpu_set_enabled(GL_BLEND, !(pass->options.modes & MODE_BLEND_DISABLED));
    glEnable(GL_DEPTH_TEST); /* which passes everything in a layer that has no depth */
    bool ok = subject_draw(pass, pass->renderer->layer.framebuffer, -place.x, -place.y, error);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);

    return ok;
}

/* A software driver compiles a program at its first draw. One pixel, soon drawn over, has it do so while
 * the other cores are still busy with the model. */
static bool rehearse_composing(const Pass *pass, Error *error) {
    glFlush();
    return backdrop_compose(pass, &(Cover){.bands = {{0, 0, 1, 1}}, .band_count = 1},
                            &pass->renderer->resolved, error);
}

static bool resolve_layer(const Pass *pass, const Cover *cover, Error *error) {
    Target *layer = &pass->renderer->layer, *resolved = &pass->renderer->resolved;
    bool is_first = resolved->framebuffer == 0;
    if (!target_ensure(resolved, &(TargetDesc){.width = layer->desc.width, .height = layer->desc.height},
                       error) ||
        (is_first && !rehearse_composing(pass, error)))
        return false;
    for (const Rect *band = cover->bands; band < cover->bands + cover->band_count; band++) {
        Rect part = {band->x - cover->whole.x, band->y - cover->whole.y, band->width, band->height};
        target_copy(layer, part, resolved->framebuffer, part.x, part.y);
    }
    return true;
}

/* A model's parts overlap, so they are blended, premultiplied, into a layer of their own. */
static bool draw_model(const Pass *pass, Error *error) {
    Renderer *renderer = pass->renderer;
    const Rect *frame = &pass->view->frame;
    Cover cover = cover_of_model(pass);
    TargetDesc desc = {
        layer_side(cover.whole.width, frame->width), layer_side(cover.whole.height, frame->height),
        (int)scene_stage(pass->scene, VIEW_SAMPLES)->numbers[0],
        .has_depth = !(pass->options.modes & (MODE_DEPTH_DRAW_NEVER | MODE_DEPTH_TEST_DISABLED))};
    bool has_samples = desc.samples > 1;
    return target_ensure(&renderer->layer, &desc, error) && fill_layer(pass, cover.whole, error) &&
           (!has_samples || resolve_layer(pass, &cover, error)) && backdrop_draw(pass, &cover, error) &&
           backdrop_compose(pass, &cover, has_samples ? &renderer->resolved : &renderer->layer, error);
}

/* A sprite is one layer, so its shader writes the finished pixel, and no colour passes through 8-bit
 * premultiplied form. */
static bool draw_sprite(const Pass *pass, Error *error) {
    const View *view = pass->view;
    Cover cover = cover_of_sprite(pass);
    return backdrop_draw(pass, &cover, error) &&
           subject_draw(pass, view->framebuffer, view->frame.x, view->frame.y, error);
}

bool renderer_draw(Renderer *renderer, const Scene *scene, double time, const View *view, Error *error) {
    Pass pass = {
        .renderer = renderer,
        .scene = scene,
        .view = view,
        .options = options_for(scene, view),
        .camera = camera_of(scene, &renderer->resources.outfit.subject,
                            (float)view->frame.width / (float)view->frame.height),
    };
    return set_clock(&pass, time, error) &&
           (pass.options.is_sprite ? draw_sprite : draw_model)(&pass, error) && gpu_check("drawing", error);
}

void renderer_natural_size(const Renderer *renderer, const Scene *scene, int *width, int *height) {
    const Subject *subject = &renderer->resources.outfit.subject;
    *width = subject->width > 0 ? subject->width : scene->effect->is_shadertoy ? FRAME_WIDTH : MODEL_SIDE;
    *height = subject->width > 0 ? subject->height : scene->effect->is_shadertoy ? FRAME_HEIGHT : MODEL_SIDE;
}

void renderer_free(Renderer *renderer) {
    target_free(&renderer->layer);
    target_free(&renderer->resolved);
    programs_free(&renderer->programs);
    resources_free(&renderer->resources);
}
