/* One PNG file for each frame. */
#include "encode/format.h"
#include "encode/png.h"

typedef struct {
    const Clip *clip;
    Outputs *outputs;
    PngSeries *series;
} Sequence;

static void *sequence_open(const Clip *clip, Outputs *outputs, Error *error) {
    (void)error;
    return memory_copy(&(Sequence){clip, outputs, png_series_create()}, sizeof(Sequence));
}

static bool sequence_pack(void *state, const Frame *frame, Error *error) {
    (void)error;
    png_series_encode(((Sequence *)state)->series, frame->index, frame->image, frame->previous,
                      frame->packet);
    return true;
}

static bool sequence_append(void *state, const Frame *frame, Error *error) {
    const Sequence *sequence = state;
    char *path = clip_frame_path(sequence->clip, frame->index);
    bool ok = outputs_write(sequence->outputs, path, frame->packet, error);
    free(path);
    return ok;
}

static bool sequence_close(void *state, bool is_complete, Error *error) {
    (void)error;
    png_series_free(((Sequence *)state)->series);
    free(state);
    return is_complete;
}

const Format format_sequence = {
    .open = sequence_open, .pack = sequence_pack, .append = sequence_append, .close = sequence_close};
