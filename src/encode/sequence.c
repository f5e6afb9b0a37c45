/* One PNG file for each frame. */
#include "encode/format.h"
#include "encode/png.h"

typedef struct {
    const Clip *clip;
    Outputs *outputs;
    Png *first; /* so that rows which never change are compressed once */
} Sequence;

static void *sequence_open(const Clip *clip, Outputs *outputs, Error *error) {
    (void)error;
    return memory_copy(&(Sequence){.clip = clip, .outputs = outputs}, sizeof(Sequence));
}

static void sequence_study(void *state, const Image *image, bool is_last) {
    (void)is_last;
    ((Sequence *)state)->first = png_create(image);
}

static bool sequence_pack(void *state, const Frame *frame, Error *error) {
    (void)error;
    png_encode(frame->image, ((const Sequence *)state)->first, frame->packet);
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
    png_free(((Sequence *)state)->first);
    free(state);
    return is_complete;
}

const Format format_sequence = {.open = sequence_open,
                                .most_studied = 1,
                                .study = sequence_study,
                                .pack = sequence_pack,
                                .append = sequence_append,
                                .close = sequence_close};
