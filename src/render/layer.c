#include "render/layer.h"

#include "render/subject.h"

/* A layer grows in steps of this many pixels, so that it is seldom made anew as the camera moves. */
enum { LAYER_STEP = 32 };

static int samples_of(const Scene *scene) {
    return (int)scene_stage(scene, VIEW_SAMPLES)->numbers[0];
}

/* A GPU averages samples for next to nothing. llvmpipe needs a pass for it, and in every process 40 ms to
 * compile that pass. */
bool layer_keeps_samples(const Scene *scene) {
    return samples_of(scene) == SHADER_SAMPLES && gpu_is_llvmpipe() && GLAD_GL_ES_VERSION_3_1;
}

static int layer_side(int needed, int most) {
    return MIN((needed / LAYER_STEP + 1) * LAYER_STEP, most);
}

/* The same number for frames in which an opaque model covers the same samples at the same depths; 0 if
 * there is no telling. */
static uint64_t pose_of(const Pass *pass) {
    const Effect *effect = pass->scene->effect;
    if (!(pass->options.modes & MODE_BLEND_DISABLED) || effect->has_vertex || effect->may_discard ||
        effect->may_set_depth)
        return 0;
    const int sizes[] = {pass->view->frame.width, pass->view->frame.height, samples_of(pass->scene)};
    uint64_t pose = shader_key(effect, pass->scene->values, &pass->options);
    pose = hash_bytes(pose + pass->renderer->resources.upload_count, sizes, sizeof sizes);
    pose = hash_bytes(pose, pass->camera.origin.raw, sizeof pass->camera.origin.raw);
    return hash_bytes(pose, pass->camera.to_clip.raw, sizeof pass->camera.to_clip.raw);
}

static bool fill(const Pass *pass, Rect place, bool hides_last_frame, Error *error) {
    if (!hides_last_frame) {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);

    gpu_set_enabled(GL_BLEND, !(pass->options.modes & MODE_BLEND_DISABLED));
    glEnable(GL_DEPTH_TEST); /* which passes everything in a layer that has no depth */
    bool ok = subject_draw(pass, pass->renderer->layer.framebuffer, -place.x, -place.y, error);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    return ok;
}

const Target *layer_draw(const Pass *pass, const Cover *cover, Error *error) {
    Target *layer = &pass->renderer->layer, *averaged = &pass->renderer->averaged;
    const Rect *frame = &pass->view->frame;
    TargetDesc desc = {
        .width = layer_side(cover->whole.width, frame->width),
        .height = layer_side(cover->whole.height, frame->height),
        .samples = samples_of(pass->scene),
        .has_readable_samples = pass->options.reads_samples,
        .has_depth = !(pass->options.modes & (MODE_DEPTH_DRAW_NEVER | MODE_DEPTH_TEST_DISABLED)),
    };
    uint64_t pose = pose_of(pass);
    bool ok = target_ensure(layer, &desc, error) &&
              fill(pass, cover->whole, pose != 0 && pose == pass->renderer->layer_pose, error);
    pass->renderer->layer_pose = ok ? pose : 0;
    if (!ok)
        return NULL;
    if (layer->texture)
        return layer;
    if (!target_ensure(averaged, &(TargetDesc){.width = desc.width, .height = desc.height}, error))
        return NULL;
    target_copy(layer, averaged->framebuffer, (Rect){0, 0, cover->whole.width, cover->whole.height});
    return averaged;
}
