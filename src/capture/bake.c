#include "capture/bake.h"

#include "base/system.h"
#include "render/timing.h"

static void make_loop_close(const Timing *timing, double span, Scene *scene, Text *notes) {
    if (timing->motions.count > 0) {
        text_printf(notes, "to close a loop of %.6g seconds, used", span);
        loop_nudge(timing, span, scene, notes);
        text_append(notes, "\n");
    } else if (timing->stated_period > 0) {
        text_printf(notes,
                    "the loop will not close: the period is %.6g seconds, and no parameter has hint_rate\n",
                    timing->stated_period);
    }
}

bool bake_close_loop(Renderer *renderer, Scene *scene, const ClipWishes *wishes, double *span, Text *notes,
                     Error *error) {
    Timing timing;
    bool ok = timing_measure(&renderer->programs, scene, &timing, error);
    *span = wishes->duration > 0 ? wishes->duration : loop_length(&timing);
    if (*span == 0 && wishes->frames > 0 && wishes->fps > 0)
        *span = wishes->frames / wishes->fps;
    if (ok && *span == 0)
        ok = error_wrong_call(error,
                              "%s has no period with these values; give the length with --duration SECONDS",
                              scene->effect->name);
    if (ok && !loop_closes(&timing, *span))
        make_loop_close(&timing, *span, scene, notes);
    timing_free(&timing);
    return ok;
}

typedef struct {
    Renderer *renderer;
    const Scene *scene;
    const BakeDesc *desc;
    Encoder *encoder;
    Target target;
    Readback readbacks[2];
} Bake;

static bool draw_frame(const Bake *bake, int frame, Error *error) {
    const BakeDesc *desc = bake->desc;
    View view = {
        .framebuffer = bake->target.framebuffer, .width = desc->clip->width, .height = desc->clip->height};
    if (system_is_interrupted())
        return error_set(error, "interrupted");
    return renderer_draw(bake->renderer, bake->scene,
                         desc->start + frame * desc->span / desc->clip->frame_count, &view, error);
}

static bool show_samples(const Bake *bake, Error *error) {
    int count = encoder_study_count(bake->encoder);
    for (int i = 0; i < count; i++) {
        if (!draw_frame(bake, i * bake->desc->clip->frame_count / count, error))
            return false;
        target_read(&bake->target, encoder_canvas(bake->encoder));
        encoder_study(bake->encoder);
    }
    return true;
}

/* Each frame is collected while the next is being drawn. */
static bool add_frames(Bake *bake, Error *error) {
    int count = bake->desc->clip->frame_count;
    for (int frame = 0; frame <= count; frame++) {
        if (frame < count) {
            if (!draw_frame(bake, frame, error))
                return false;
            readback_start(&bake->readbacks[frame % 2], &bake->target);
        }
        if (frame > 0 &&
            !(readback_finish(&bake->readbacks[(frame - 1) % 2], encoder_canvas(bake->encoder), error) &&
              encoder_add(bake->encoder, error)))
            return false;
        bake->desc->on_progress(bake->desc->context, frame, count);
    }
    return true;
}

bool bake_clip(Renderer *renderer, const Scene *scene, const BakeDesc *desc, Outputs *outputs, Error *error) {
    Bake bake = {.renderer = renderer, .scene = scene, .desc = desc};
    if (target_ensure(&bake.target, &(TargetDesc){.width = desc->clip->width, .height = desc->clip->height},
                      error))
        bake.encoder = encoder_open(desc->clip, outputs, error);
    bool ok = bake.encoder && show_samples(&bake, error) && add_frames(&bake, error);
    ok = bake.encoder && encoder_close(bake.encoder, error) && ok;
    readback_free(&bake.readbacks[0]);
    readback_free(&bake.readbacks[1]);
    target_free(&bake.target);
    return ok;
}
