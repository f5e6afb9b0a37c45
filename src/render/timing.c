#include "render/timing.h"

#include "gpu/mesh.h"
#include "gpu/target.h"
#include "render/subject.h"
#include "render/uniforms.h"

#include <math.h>
#include <string.h>

enum { COMPONENTS = 4 };

/* Each pixel of the table is the bits of one float. */
static bool evaluate(Renderer *renderer, const Scene *scene, Image *table, Error *error) {
    ShaderOptions options = {.purpose = SHADER_TIMING, .is_sprite = scene_is_sprite(scene)};
    GLuint program = programs_use_effect(&renderer->programs, scene->effect, scene->values, &options, error);
    Target target = {0};
    bool ok = program &&
              target_ensure(&target, &(TargetDesc){.width = table->width, .height = table->height}, error);
    if (ok) {
        uniforms_set_scene(program, scene, &renderer->resources.outfit.subject);
        subject_bind_textures(scene, program, renderer->resources.outfit.skins);
        glViewport(0, 0, table->width, table->height);
        mesh_draw_frame();
        target_read(&target, table);
    }
    target_free(&target);
    return ok;
}

static float table_entry(const Image *table, size_t row, int component) {
    float number = 0;
    memcpy(&number, table->pixels + (row * COMPONENTS + (size_t)component) * PIXEL_BYTES, sizeof number);
    return number;
}

static double table_length(const Image *table, size_t row, int component) {
    float number = table_entry(table, row, component);
    return isfinite(number) ? fabsf(number) : 0;
}

/* A rate that states no cycle goes round once in period(), or failing that, once as rate * time passes 1. */
static void collect_motions(const Scene *scene, const Image *table, size_t index, Timing *timing) {
    const Param *param = scene_param(scene, index);
    for (int component = 0; param->is_rate && scene_uses(scene, index) && component < param->type->count;
         component++) {
        double rate = fabs(scene->values[index].numbers[component]);
        double cycle = param->cycle                ? table_length(table, ROW_CYCLES + index, component)
                       : scene->effect->has_period ? rate * timing->stated_period
                                                   : 1;
        if (rate > 0 && cycle > 0)
            ARRAY_PUSH(timing->motions, (Motion){index, component, cycle / rate});
    }
}

bool timing_measure(Renderer *renderer, const Scene *scene, Timing *timing, Error *error) {
    const Effect *effect = scene->effect;
    bool needs_gpu = effect->has_period;
    ARRAY_EACH (const Param, param, effect->params)
        needs_gpu |= param->cycle && !effect->is_shadertoy;
    *timing = (Timing){0};
    Image table = image_create(COMPONENTS, ROW_CYCLES + (int)effect->params.count);
    bool ok = !needs_gpu || evaluate(renderer, scene, &table, error);
    timing->stated_period = table_length(&table, ROW_PERIOD, 0);
    for (size_t i = 0; ok && i < effect->params.count; i++)
        collect_motions(scene, &table, i, timing);
    image_free(&table);
    return ok;
}

bool timing_moving_box(Renderer *renderer, const Scene *scene, vec4s *box, Error *error) {
    Image table = image_create(COMPONENTS, ROW_MOVING_BOX + 1);
    bool ok = evaluate(renderer, scene, &table, error);
    for (int i = 0; i < COMPONENTS; i++)
        box->raw[i] = table_entry(&table, ROW_MOVING_BOX, i);
    image_free(&table);
    return ok;
}
