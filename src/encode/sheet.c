/* A sprite sheet, with its frames listed beside it in TexturePacker's JSON hash layout. */
#include "base/path.h"
#include "encode/format.h"
#include "encode/png.h"

#include <cJSON.h>
#include <string.h>

typedef struct {
    const Clip *clip;
    Outputs *outputs;
    char *json_path;
    Image image;
} Sheet;

static int cell_x(const Clip *clip, int frame) {
    return frame % clip->columns * (clip->width + clip->padding);
}

static int cell_y(const Clip *clip, int frame) {
    return frame / clip->columns * (clip->height + clip->padding);
}

static void *sheet_open(const Clip *clip, Outputs *outputs, Error *error) {
    Sheet sheet = {clip, outputs, path_with_extension(clip->path, ".json"), {0}};
    if (!outputs_check(outputs, sheet.json_path, error)) {
        free(sheet.json_path);
        return NULL;
    }
    sheet.image = image_create(clip_sheet_width(clip), clip_sheet_height(clip));
    return memory_copy(&sheet, sizeof sheet);
}

static bool sheet_pack(void *state, const Frame *frame, Error *error) {
    (void)error;
    const Sheet *sheet = state;
    const Clip *clip = sheet->clip;
    for (int y = 0; y < clip->height; y++)
        memcpy(image_row(&sheet->image, cell_y(clip, frame->index) + y) +
                   (size_t)cell_x(clip, frame->index) * PIXEL_BYTES,
               image_row(frame->image, y), (size_t)clip->width * PIXEL_BYTES);
    return true;
}

static void add_size(cJSON *object, int width, int height) {
    cJSON_AddNumberToObject(object, "w", width);
    cJSON_AddNumberToObject(object, "h", height);
}

static void add_cell(cJSON *object, int x, int y, const Clip *clip) {
    cJSON_AddNumberToObject(object, "x", x);
    cJSON_AddNumberToObject(object, "y", y);
    add_size(object, clip->width, clip->height);
}

static void describe_frame(cJSON *entry, const Clip *clip, int frame) {
    add_cell(cJSON_AddObjectToObject(entry, "frame"), cell_x(clip, frame), cell_y(clip, frame), clip);
    cJSON_AddFalseToObject(entry, "rotated");
    cJSON_AddFalseToObject(entry, "trimmed");
    add_cell(cJSON_AddObjectToObject(entry, "spriteSourceSize"), 0, 0, clip);
    add_size(cJSON_AddObjectToObject(entry, "sourceSize"), clip->width, clip->height);
    cJSON_AddNumberToObject(entry, "duration", clip_frame_ticks(clip, frame, 1000));
}

static void describe_sheet(const Sheet *sheet, Text *text) {
    const Clip *clip = sheet->clip;
    char *stem = path_stem(clip->path);
    cJSON *root = cJSON_CreateObject(), *frames = cJSON_AddObjectToObject(root, "frames");
    cJSON *animation = cJSON_AddArrayToObject(cJSON_AddObjectToObject(root, "animations"), stem);
    for (int frame = 0; frame < clip->frame_count; frame++) {
        char *name = string_format("%s_%04d", stem, frame);
        describe_frame(cJSON_AddObjectToObject(frames, name), clip, frame);
        cJSON_AddItemToArray(animation, cJSON_CreateString(name));
        free(name);
    }
    cJSON *meta = cJSON_AddObjectToObject(root, "meta");
    cJSON_AddStringToObject(meta, "app", "glint");
    cJSON_AddStringToObject(meta, "version", "1.0");
    cJSON_AddStringToObject(meta, "image", path_name(clip->path));
    cJSON_AddStringToObject(meta, "format", "RGBA8888");
    add_size(cJSON_AddObjectToObject(meta, "size"), sheet->image.width, sheet->image.height);
    cJSON_AddStringToObject(meta, "scale", "1");

    char *json = cJSON_Print(root);
    text_printf(text, "%s\n", json);
    cJSON_free(json);
    cJSON_Delete(root);
    free(stem);
}

static bool sheet_close(void *state, bool is_complete, Error *error) {
    Sheet *sheet = state;
    Text json = {0};
    if (is_complete)
        describe_sheet(sheet, &json);
    bool ok = is_complete && png_write(&sheet->image, sheet->clip->path, sheet->outputs, error) &&
              outputs_write(sheet->outputs, sheet->json_path, &json, error);
    text_free(&json);
    image_free(&sheet->image);
    free(sheet->json_path);
    free(sheet);
    return ok;
}

const Format format_sheet = {.open = sheet_open, .pack = sheet_pack, .close = sheet_close};
