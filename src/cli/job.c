#include "cli/job.h"

#include "base/file.h"
#include "base/system.h"
#include "base/workers.h"
#include "capture/bake.h"
#include "capture/headless.h"
#include "capture/shot.h"
#include "cli/report.h"
#include "scene/compose.h"
#include "scene/export.h"
#include "scene/preset.h"

typedef struct {
    const Options *options;
    Scene *scene;
    Strings inputs;
    Outputs outputs;
    Headless headless;
    Renderer renderer;
    Text notes, summary;
    bool is_loaded;
    Error load_error;
} Job;

static void load_files(void *context) {
    Job *job = context;
    job->is_loaded =
        resources_load(&job->renderer.resources, job->scene, &job->inputs, &job->notes, &job->load_error);
}

/* The files are decoded while the driver starts and compiles. */
static bool prepare(Job *job, Error *error) {
    Task *loading = task_start(load_files, job);
    bool ok = headless_start(&job->headless, error) &&
              renderer_compile(&job->renderer, job->scene, &(View){0}, error);
    task_finish(loading);
    report_lines(&job->notes);
    if (!job->is_loaded)
        *error = job->load_error;
    return ok && job->is_loaded && resources_upload(&job->renderer.resources, error);
}

static bool save_preset(Job *job, Error *error) {
    const char *path = job->options->save_preset;
    job->outputs.inputs = file_is_same(path, job->scene->preset_path) ? NULL : &job->inputs;
    bool ok = preset_write(job->scene, path, &job->outputs, error);
    job->outputs.inputs = &job->inputs;
    return ok;
}

static const char *plural(double count) {
    return count == 1 ? "" : "s";
}

static void describe_clip(const Clip *clip, Text *summary) {
    char *next = clip->format == CLIP_SEQUENCE ? clip_frame_path(clip, clip->frame_count) : NULL;
    if (next && file_exists(next))
        text_printf(summary, "%s and any after it are older files, not part of this loop\n", next);
    free(next);
    text_printf(summary, "wrote %s", clip->path);
    if (clip->format == CLIP_SHEET)
        text_printf(summary, " (%dx%d, %d column%s) and its .json", clip_sheet_width(clip),
                    clip_sheet_height(clip), clip->columns, plural(clip->columns));
    text_printf(summary, ": %d frame%s of %dx%d, %.6g second%s\n", clip->frame_count,
                plural(clip->frame_count), clip->width, clip->height, clip->seconds, plural(clip->seconds));
}

static bool bake_one(Job *job, const char *path, ClipFormat format, double span, Error *error) {
    Clip clip = {.path = path, .format = format, .seconds = span};
    renderer_natural_size(&job->renderer, job->scene, &clip.width, &clip.height);
    if (!outputs_check(&job->outputs, path, error) ||
        !clip_plan(&clip, &job->options->wishes, &job->notes, error))
        return false;
    report_lines(&job->notes);
    Progress progress = {.is_traced = job->options->trace};
    BakeDesc desc = {&clip, job->options->time, span, progress_show, &progress};
    bool ok = bake_clip(&job->renderer, job->scene, &desc, &job->outputs, error);
    progress_hide(&progress);
    describe_clip(&clip, &job->summary);
    return ok;
}

static bool bake_all(Job *job, Error *error) {
    const Options *options = job->options;
    double span = 0;
    ClipFormat format = CLIP_SEQUENCE;
    return bake_close_loop(&job->renderer, job->scene, &options->wishes, &span, &job->notes, error) &&
           (!options->record || (clip_format_of(options->record, &format, error) &&
                                 bake_one(job, options->record, format, span, error))) &&
           (!options->sheet || bake_one(job, options->sheet, CLIP_SHEET, span, error));
}

/* Loops come last, because closing one may change the scene. */
static bool write_outputs(Job *job, Error *error) {
    const Options *options = job->options;
    ShotDesc shot = {options->time, options->wishes.width, options->wishes.height};
    return (!options->shot ||
            shot_write(&job->renderer, job->scene, shot, options->shot, &job->outputs, error)) &&
           (!options->save_preset || save_preset(job, error)) &&
           (!options->export_glsl || (folder_create(options->export_glsl, error) &&
                                      export_glsl(job->scene, options->export_glsl, &job->outputs, error))) &&
           (!(options->record || options->sheet) || bake_all(job, error));
}

bool job_run(const Options *options, Error *error) {
    Job job = {.options = options, .outputs.inputs = &job.inputs};
    job.scene = scene_compose(&options->recipe, COMPOSE_STRICT, &job.inputs, error);
    bool ok = job.scene && prepare(&job, error);
    system_catch_signals();
    ok = ok && write_outputs(&job, error);
    if (system_is_interrupted())
        ok = error_set(error, "interrupted; nothing was written");
    ok = ok && outputs_commit(&job.outputs, error);
    if (ok)
        report_lines(&job.summary);

    outputs_free(&job.outputs);
    renderer_free(&job.renderer);
    headless_stop(&job.headless);
    scene_free(job.scene);
    strings_free(&job.inputs);
    text_free(&job.notes);
    text_free(&job.summary);
    return ok;
}
