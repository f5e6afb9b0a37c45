/* H.264 in MP4, through the user's ffmpeg. */
#include "base/process.h"
#include "encode/format.h"

#include <string.h>

/* Players need even sides, and show untagged video in the wrong colours. */
#define FILTERS "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"

typedef struct {
    const Clip *clip;
    Process ffmpeg;
} Mp4;

static void *mp4_open(const Clip *clip, Outputs *outputs, Error *error) {
    const char *draft = outputs_draft(outputs, clip->path, error);
    if (!draft)
        return NULL;
    char *size = string_format("%dx%d", clip->width, clip->height);
    char *rate = string_format("%.6g", clip->frame_count / clip->seconds);
    char *target = string_format("file:%s", draft); /* so that no name is taken for an option or a protocol */
    // clang-format off
    const char *arguments[] = {
        "ffmpeg", "-v", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate", rate, "-i", "pipe:0",
        "-vf", FILTERS, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", "libx264", "-preset", "veryfast", "-crf", "17", "-movflags", "+faststart",
        "-f", "mp4", target, NULL,
    };
    // clang-format on
    Mp4 mp4 = {.clip = clip};
    bool ok = process_start(&mp4.ffmpeg, arguments, error) ||
              error_append(error, "; MP4 needs it (apt install ffmpeg), while .gif and .webp do not");
    free(target);
    free(rate);
    free(size);
    return ok ? memory_copy(&mp4, sizeof mp4) : NULL;
}

/* Top row first, over black. */
static bool mp4_pack(void *state, const Frame *frame, Error *error) {
    (void)state, (void)error;
    size_t row_size = (size_t)frame->image->width * PIXEL_BYTES;
    for (int y = 0; y < frame->image->height; y++) {
        const uint8_t *restrict row = image_row(frame->image, y);
        uint8_t *restrict out = (uint8_t *)text_reserve(frame->packet, row_size);
        for (size_t x = 0; x < row_size; x += PIXEL_BYTES)
            for (size_t i = 0; i < PIXEL_BYTES; i++)
                out[x + i] = (uint8_t)((uint16_t)(row[x + i] * row[x + 3] + 127) / 255);
        text_advance(frame->packet, row_size);
    }
    return true;
}

static bool finish(Mp4 *mp4, bool took_all, Error *error) {
    Text log = {0};
    /* ffmpeg can report a full disk and still exit with 0. */
    bool ok = process_finish(&mp4->ffmpeg, &log) && took_all && log.length == 0;
    if (!ok)
        error_set(error, "ffmpeg could not write %s: %.*s", mp4->clip->path,
                  (int)strcspn(text_string(&log), "\n"), text_string(&log));
    text_free(&log);
    return ok;
}

static bool mp4_append(void *state, const Frame *frame, Error *error) {
    Mp4 *mp4 = state;
    return fwrite(frame->packet->data, frame->packet->length, 1, mp4->ffmpeg.input) == 1 ||
           finish(mp4, false, error);
}

static bool mp4_close(void *state, bool is_complete, Error *error) {
    Mp4 *mp4 = state;
    bool ok = is_complete && finish(mp4, true, error);
    process_interrupt(&mp4->ffmpeg);
    process_finish(&mp4->ffmpeg, NULL);
    free(mp4);
    return ok;
}

const Format format_mp4 = {.open = mp4_open, .pack = mp4_pack, .append = mp4_append, .close = mp4_close};
