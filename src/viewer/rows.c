#include "viewer/rows.h"

#include "base/file.h"
#include "effect/value.h"
#include "scene/catalog.h"
#include "viewer/browser.h"
#include "viewer/pickers.h"

#include <math.h>

static Row scene_row(const Viewer *viewer, size_t index) {
    const Scene *scene = viewer_scene(viewer);
    Row row = {ROW_SCENE,
               index,
               {.param = scene_param(scene, index)},
               scene->values[index],
               scene_is_tuned(scene, index)};
    for (int i = 0; i < row.dial.param->type->count; i++)
        row.dial.magnitude = fmax(row.dial.magnitude, fabs(scene->preset_values[index].numbers[i]));
    bool is_position = index == scene_stage_index(scene, CAMERA_POSITION);
    if (is_position || index == scene_stage_index(scene, CAMERA_TARGET)) {
        Camera camera = viewer_camera(viewer);
        for (int i = 0; i < 3; i++)
            row.value.numbers[i] = (is_position ? camera.position : camera.target).raw[i];
        row.dial.magnitude = viewer->session.document.renderer.resources.outfit.subject.bounds.radius;
    }
    return row;
}

static Row export_row(Viewer *viewer, ExportParam index) {
    const Exporter *exporter = &viewer->exporter;
    Row row = {ROW_EXPORT, index, {.param = &exporter->params.items[index]}, exporter->values[index], false};
    row.is_tuned = !value_equal(&row.value, &row.dial.param->initial);
    if (index == EXPORT_SIZE) {
        ShotDesc shot = viewer_shot(viewer);
        row.value.numbers[0] = shot.width;
        row.value.numbers[1] = shot.height;
        row.dial.magnitude = 200;
    } else if (row.value.is_auto) {
        row.value.numbers[0] =
            index == EXPORT_FPS ? CLIP_USUAL_FPS : exporter_usual_seconds(&viewer->session.document);
    }
    return row;
}

Rows rows_list(Viewer *viewer) {
    const Scene *scene = viewer_scene(viewer);
    Rows rows = {.selected = PICKER_COUNT};
    pickers_declare(viewer, &rows.pickers);
    for (size_t i = 0; i < PICKER_COUNT; i++)
        ARRAY_PUSH(
            rows.list,
            (Row){ROW_PICKER, i, {.param = &rows.pickers.items[i]}, rows.pickers.items[i].initial, false});
    for (size_t i = 0; i < scene->count; i++)
        if (scene_uses(scene, i))
            ARRAY_PUSH(rows.list, scene_row(viewer, i));
    for (ExportParam i = 0; i < EXPORT_PARAM_COUNT; i++)
        ARRAY_PUSH(rows.list, export_row(viewer, i));

    Selection *selection = &viewer->selection;
    for (size_t i = 0; i < rows.list.count; i++)
        if (rows.list.items[i].kind == selection->kind &&
            string_equal(rows.list.items[i].dial.param->name, selection->name))
            rows.selected = i;
    if (selection->component >= rows.list.items[rows.selected].dial.param->type->count)
        selection->component = 0;
    return rows;
}

void rows_free(Rows *rows) {
    params_free(&rows->pickers);
    free(rows->list.items);
}

void row_select(Viewer *viewer, const Row *row, int component) {
    viewer->selection.kind = row->kind;
    viewer->selection.component = component;
    string_assign(&viewer->selection.name, row->dial.param->name);
}

void row_set(Viewer *viewer, const Row *row, const Value *value) {
    Error error;
    if (row->kind == ROW_PICKER)
        picker_pick(viewer, (Picker)row->index, (size_t)value->numbers[0]);
    else if (row->kind == ROW_EXPORT)
        viewer->exporter.values[row->index] = *value;
    else
        viewer_check(viewer, document_set(&viewer->session.document, row->index, value, &error), &error);
}

void row_reset(Viewer *viewer, const Row *row) {
    if (row->kind != ROW_PICKER)
        row_set(viewer, row,
                row->kind == ROW_EXPORT ? &row->dial.param->initial
                                        : &viewer_scene(viewer)->preset_values[row->index]);
}

/* Goes round the built-in textures, and none. */
static void step_texture(Viewer *viewer, const Row *row, int direction) {
    Strings names = folder_list(TEXTURE_FOLDER);
    bool is_builtin = row->value.path && path_is_builtin(row->value.path);
    size_t count = names.count,
           current = is_builtin ? strings_intern(&names, path_name(row->value.path)) : count;
    size_t next = index_beside(current, direction, count + 1);
    Value value = {.path = next < count ? path_join(TEXTURE_FOLDER, names.items[next]) : NULL};
    row_set(viewer, row, &value);
    value_free(&value);
    strings_free(&names);
}

static void set_component(Viewer *viewer, const Row *row, double number) {
    Value value = row->value;
    value.is_auto = false;
    value.numbers[viewer->selection.component] = number;
    row_set(viewer, row, &value);
}

void row_step(Viewer *viewer, const Row *row, int direction, Pace pace) {
    if (row->dial.param->type->kind == PARAM_TEXTURE)
        step_texture(viewer, row, direction);
    else
        set_component(
            viewer, row,
            dial_step(&row->dial, row->value.numbers[viewer->selection.component], direction, pace));
}

void row_begin_typing(Viewer *viewer, const Row *row) {
    if (row->dial.param->type->kind == PARAM_TEXTURE) {
        browser_open(viewer, BROWSE_FOR_TEXTURE);
        return;
    }
    char *text = value_format(row->dial.param, &row->value);
    entry_open(&viewer->ui.entry, text);
    free(text);
}

void row_set_text(Viewer *viewer, const Row *row, const char *text) {
    const Param *param = row->dial.param;
    Value value = {0};
    Error error, not_a_number;
    double number = 0;
    if (row->kind == ROW_EXPORT && row->index == EXPORT_SIZE) { /* "512x512", as on the command line */
        int width = 0, height = 0;
        if (size_parse(text, &width, &height, &error)) {
            row_set(viewer, row, &(Value){.numbers = {width, height}});
            return;
        }
    }
    if (value_parse(param, text, &value, &error))
        row_set(viewer, row, &value);
    else if (param->type->count > 1 && number_parse(text, &number, &not_a_number))
        set_component(viewer, row, value_representable(param, number));
    else
        viewer_check(viewer, error_prepend(&error, "%s: ", param->name), &error);
    value_free(&value);
}
