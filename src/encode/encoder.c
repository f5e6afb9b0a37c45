#include "encode/encoder.h"

#include "base/workers.h"
#include "encode/format.h"

#include <stdatomic.h>

enum { MOST_STUDIED = 16, HELD_PIXELS = 48 << 20 };

typedef struct {
    Encoder *encoder;
    Image image;
    Text packet;
    Frame frame;
    Task *task;
} Slot;

struct Encoder {
    const Clip *clip;
    const Format *format;
    void *state;
    Slot *slots;
    int slot_count;
    int studied, added;
    Turns *turns;
    atomic_bool has_failed;
    Error failure;
};

Encoder *encoder_open(const Clip *clip, Outputs *outputs, Error *error) {
    static const Format *const formats[] = {
        [CLIP_SEQUENCE] = &format_sequence, [CLIP_GIF] = &format_gif,     [CLIP_WEBP] = &format_webp,
        [CLIP_MP4] = &format_mp4,           [CLIP_SHEET] = &format_sheet,
    };
    void *state = formats[clip->format]->open(clip, outputs, error);
    if (!state)
        return NULL;
    Encoder *encoder = NEW(Encoder);
    encoder->clip = clip;
    encoder->format = formats[clip->format];
    encoder->state = state;
    encoder->slot_count = 2 + CLAMP(HELD_PIXELS / clip->width / clip->height, 1, workers_core_count());
    encoder->slots = NEW_ARRAY(Slot, (size_t)encoder->slot_count);
    encoder->turns = turns_create();
    return encoder;
}

int encoder_study_count(const Encoder *encoder) {
    return encoder->format->study ? MIN(encoder->clip->frame_count, MOST_STUDIED) : 0;
}

static Slot *slot_for(const Encoder *encoder, int frame) {
    return &encoder->slots[frame % encoder->slot_count];
}

static void wait_for(Slot *slot) {
    task_finish(slot->task);
    slot->task = NULL;
}

Image *encoder_canvas(Encoder *encoder) {
    Slot *slot = slot_for(encoder, encoder->added);
    wait_for(slot);
    wait_for(slot_for(encoder, encoder->added + 1)); /* to which this slot holds the previous frame */
    if (!slot->image.pixels)
        slot->image = image_create(encoder->clip->width, encoder->clip->height);
    return &slot->image;
}

void encoder_study(Encoder *encoder) {
    encoder->format->study(encoder->state, &encoder->slots[0].image,
                           ++encoder->studied == encoder_study_count(encoder));
}

static void encode_slot(void *context) {
    Slot *slot = context;
    Encoder *encoder = slot->encoder;
    const Format *format = encoder->format;
    Error error;
    bool ok = !format->pack || format->pack(encoder->state, &slot->frame, &error);
    turns_wait(encoder->turns, slot->frame.index);
    if (!encoder->has_failed &&
        !(ok && (!format->append || format->append(encoder->state, &slot->frame, &error)))) {
        encoder->failure = error;
        encoder->has_failed = true;
    }
    turns_pass(encoder->turns);
}

bool encoder_add(Encoder *encoder, Error *error) {
    if (encoder->has_failed) {
        *error = encoder->failure;
        return false;
    }
    int index = encoder->added++;
    Slot *slot = slot_for(encoder, index);
    slot->encoder = encoder;
    slot->packet.length = 0;
    slot->frame =
        (Frame){index, &slot->image, index > 0 ? &slot_for(encoder, index - 1)->image : NULL, &slot->packet};
    slot->task = task_start(encode_slot, slot);
    return true;
}

bool encoder_close(Encoder *encoder, Error *error) {
    for (int i = 0; i < encoder->slot_count; i++)
        wait_for(&encoder->slots[i]);
    for (int i = 0; i < encoder->slot_count; i++) {
        image_free(&encoder->slots[i].image);
        text_free(&encoder->slots[i].packet);
    }
    bool has_all = encoder->added == encoder->clip->frame_count;
    if (has_all && encoder->has_failed)
        *error = encoder->failure;
    bool is_complete = has_all && !encoder->has_failed;
    bool ok = encoder->format->close(encoder->state, is_complete, error) && is_complete;
    turns_free(encoder->turns);
    free(encoder->slots);
    free(encoder);
    return ok;
}
