#include "render/renderer.h"

#include "render/timing.h"
#include "render/uniforms.h"

#include <math.h>

/* TIME starts over before a float gets too coarse for smooth motion. This many seconds is a whole number
 * of turns of sin(TIME), to a thousandth of a radian, and of loops of 2, 3, 4, 5, 6 or 10 seconds. */
static const double rollover_seconds = 4260;

enum { MODEL_SIDE = 720, FRAME_WIDTH = 1280, FRAME_HEIGHT = 720 };

/* One frame in the making. */
typedef struct {
    Renderer *renderer;
    const Scene *scene;
    const View *view;
    ShaderOptions options;
    Camera camera;
    float time, time_rolled;
} Pass;

static ShaderOptions options_for(const Scene *scene, const View *view) {
    ShaderOptions options = scene_shader_options(scene);
    options.has_checker = view->checker_size > 0 && scene_stage(scene, VIEW_BACKGROUND)->numbers[3] < 1;
    options.is_bare = view->is_bare;
    options.modes = view->is_bare ? 0 : options.modes;
    return options;
}

static GLuint use_effect(Renderer *renderer, const Scene *scene, ShaderOptions options, Error *error) {
    if (options.purpose == SHADER_LAYER)
        options.has_halo = options.has_checker = false;
    return programs_use_effect(&renderer->programs, scene->effect, scene->values, &options, error);
}

static GLuint use_backdrop(Renderer *renderer, const ShaderOptions *options, Error *error) {
    ShaderOptions own = {
        .is_sprite = options->is_sprite, .has_halo = options->has_halo, .has_checker = options->has_checker};
    return programs_use_host(&renderer->programs, "frame.vert", "backdrop.frag", &own, error);
}

static bool has_plain_backdrop(const ShaderOptions *options) {
    return options->is_sprite && !options->has_halo && !options->has_checker;
}

bool renderer_compile(Renderer *renderer, const Scene *scene, const View *view, Error *error) {
    ShaderOptions options = options_for(scene, view);
    return use_effect(renderer, scene, options, error) &&
           (has_plain_backdrop(&options) || use_backdrop(renderer, &options, error));
}

static bool set_clock(Pass *pass, double time, Error *error) {
    double rollover = rollover_seconds;
    if (fabs(time) >= rollover && pass->scene->effect->has_period) {
        Timing timing;
        bool ok = timing_measure(&pass->renderer->programs, pass->scene, &timing, error);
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

static void set_uniforms(const Pass *pass, GLuint program, int x, int y) {
    const Subject *subject = &pass->renderer->resources.outfit.subject;
    const View *view = pass->view;
    uniforms_set_scene(program, pass->scene);
    program_set_floats(program, "glint_time", 1, &pass->time);
    program_set_floats(program, "glint_time_rolled", 1, &pass->time_rolled);
    program_set_floats(program, "glint_resolution", 2, (float[]){(float)view->width, (float)view->height});
    program_set_floats(program, "glint_corner", 2, (float[]){(float)x, (float)y});
    program_set_floats(program, "glint_checker_size", 1, (float[]){(float)view->checker_size});
    program_set_floats(program, "glint_eye", 3, pass->camera.position.raw);
    program_set_floats(program, "glint_origin", 3, pass->camera.origin.raw);
    program_set_matrix(program, "glint_to_clip", 4, pass->camera.to_clip.raw[0]);
    program_set_floats(program, "glint_bounds_low", 3, subject->bounds.low.raw);
    program_set_floats(program, "glint_bounds_high", 3, subject->bounds.high.raw);
    program_set_floats(program, "glint_aspect", 1, (float[]){subject_aspect(subject)});
}

static Sampling sampling_for(const Scene *scene, const Param *param) {
    ViewFilter filter =
        param && param->is_pixelated ? FILTER_POINT : (ViewFilter)scene_stage(scene, VIEW_FILTER)->numbers[0];
    TextureWrap wrap = param ? param->wrap : WRAP_CLAMP_ON_SPRITE;
    return (Sampling){
        .minify = filter == FILTER_TRILINEAR  ? GL_LINEAR_MIPMAP_LINEAR
                  : filter == FILTER_BILINEAR ? GL_LINEAR
                                              : GL_NEAREST,
        .magnify = filter == FILTER_POINT ? GL_NEAREST : GL_LINEAR,
        .wrap = wrap == WRAP_CLAMP || (wrap == WRAP_CLAMP_ON_SPRITE && scene_is_sprite(scene))
                    ? GL_CLAMP_TO_EDGE
                    : GL_REPEAT,
    };
}

static void bind_skins(const Pass *pass, GLuint program, Skin *const *skins) {
    const Outfit *outfit = &pass->renderer->resources.outfit;
    if (pass->view->is_bare) {
        texture_bind(skins[outfit->slot_count - 1]->texture, 0, sampling_for(pass->scene, NULL));
        return;
    }
    GLint unit = 0;
    ARRAY_EACH (const Param, param, pass->scene->effect->params) {
        if (param->type->kind != PARAM_TEXTURE)
            continue;
        texture_bind(skins[unit]->texture, unit, sampling_for(pass->scene, param));
        program_set_ints(program, param->name, 1, &unit);
        unit++;
    }
}

static void set_enabled(GLenum capability, bool is_enabled) {
    (is_enabled ? glEnable : glDisable)(capability);
}

static bool draw_subject(const Pass *pass, int x, int y, Error *error) {
    GLuint program = use_effect(pass->renderer, pass->scene, pass->options, error);
    if (!program)
        return false;
    set_uniforms(pass, program, x, y);
    const Outfit *outfit = &pass->renderer->resources.outfit;
    const Model *model = &outfit->shape->model;
    unsigned modes = pass->options.modes;
    glCullFace(modes & MODE_CULL_FRONT ? GL_FRONT : GL_BACK);
    for (size_t i = 0; i < model->parts.count; i++) {
        const Part *part = &model->parts.items[i];
        bool is_one_sided =
            !model->materials.items[part->material].is_double_sided || modes & MODE_CULL_FRONT;
        set_enabled(GL_CULL_FACE, is_one_sided && !(modes & MODE_CULL_DISABLED) && !pass->options.is_sprite);
        bind_skins(pass, program, outfit->skins + i * outfit->slot_count);
        if (pass->scene->effect->is_shadertoy && !pass->view->is_bare)
            mesh_draw_frame();
        else
            mesh_draw(&outfit->shape->mesh, part);
    }
    glDisable(GL_CULL_FACE);
    return true;
}

/* With a model's layer bound to unit 0, this lays it over the backdrop too. */
static bool draw_backdrop(const Pass *pass, Error *error) {
    const View *view = pass->view;
    glBindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    glViewport(view->x, view->y, view->width, view->height);
    if (has_plain_backdrop(&pass->options)) {
        const double *color = scene_stage(pass->scene, VIEW_BACKGROUND)->numbers;
        glEnable(GL_SCISSOR_TEST);
        glScissor(view->x, view->y, view->width, view->height);
        glClearBufferfv(GL_COLOR, 0,
                        color[3] > 0
                            ? (float[]){(float)color[0], (float)color[1], (float)color[2], (float)color[3]}
                            : (float[4]){0});
        glDisable(GL_SCISSOR_TEST);
        return true;
    }
    GLuint program = use_backdrop(pass->renderer, &pass->options, error);
    if (program) {
        set_uniforms(pass, program, view->x, view->y);
        mesh_draw_frame();
    }
    return program;
}

/* Resolving is dear on a software renderer, so only the pixels that the model can cover are resolved. */
static bool resolve_layer(const Pass *pass, Error *error) {
    Renderer *renderer = pass->renderer;
    int width = pass->view->width, height = pass->view->height;
    if (!target_ensure(&renderer->resolved, &(TargetDesc){.width = width, .height = height}, error))
        return false;
    vec4s box = {{0, 0, 1, 1}};
    if (!pass->scene->effect->has_vertex)
        box = camera_coverage(&pass->camera, &renderer->resources.outfit.subject.bounds);
    int left = (int)floorf(box.x * (float)width), right = (int)ceilf(box.z * (float)width);
    int bottom = (int)floorf(box.y * (float)height), top = (int)ceilf(box.w * (float)height);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->layer.framebuffer);
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return true;
}

/* A model's parts overlap, so they are blended, premultiplied, into a layer of their own. */
static bool draw_model(const Pass *pass, Error *error) {
    Renderer *renderer = pass->renderer;
    unsigned modes = pass->options.modes;
    TargetDesc desc = {pass->view->width, pass->view->height,
                       (int)scene_stage(pass->scene, VIEW_SAMPLES)->numbers[0], true};
    if (!target_ensure(&renderer->layer, &desc, error))
        return false;
    glViewport(0, 0, desc.width, desc.height);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(!(modes & MODE_DEPTH_DRAW_NEVER));
    set_enabled(GL_BLEND, !(modes & MODE_BLEND_DISABLED));
    set_enabled(GL_DEPTH_TEST, !(modes & MODE_DEPTH_TEST_DISABLED));
    bool ok = draw_subject(pass, 0, 0, error);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    if (!ok || (desc.samples > 1 && !resolve_layer(pass, error)))
        return false;
    texture_bind((desc.samples > 1 ? renderer->resolved : renderer->layer).texture, 0,
                 (Sampling){GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE});
    return draw_backdrop(pass, error);
}

/* A sprite is one layer, so its shader writes the finished pixel, and no colour passes through 8-bit
 * premultiplied form. */
static bool draw_sprite(const Pass *pass, Error *error) {
    return draw_backdrop(pass, error) && draw_subject(pass, pass->view->x, pass->view->y, error);
}

bool renderer_draw(Renderer *renderer, const Scene *scene, double time, const View *view, Error *error) {
    Pass pass = {
        .renderer = renderer,
        .scene = scene,
        .view = view,
        .options = options_for(scene, view),
        .camera =
            camera_of(scene, &renderer->resources.outfit.subject, (float)view->width / (float)view->height),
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
