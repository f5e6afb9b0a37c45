/* What each kind of loop file provides. encoder.c drives it. */
#pragma once

#include "asset/image.h"
#include "base/output.h"
#include "encode/clip.h"

typedef struct {
    int index;
    const Image *image;
    const Image *previous; /* NULL for the first frame */
    Text *packet;          /* empty for pack() to fill; what it left there, for append() */
} Frame;

typedef struct {
    /* Returns the state that the others get, or NULL. `clip` and `outputs` outlive it. */
    void *(*open)(const Clip *clip, Outputs *outputs, Error *error);
    /* Optional: sees a few frames from all over the loop before the first is packed. */
    void (*study)(void *state, const Image *image, bool is_last);
    /* Optional: the heavy work. Runs for several frames at once. */
    bool (*pack)(void *state, const Frame *frame, Error *error);
    /* Optional: runs for one frame at a time, in order. */
    bool (*append)(void *state, const Frame *frame, Error *error);
    /* Frees the state. Unless `is_complete`, the file is being abandoned and `error` is left alone. */
    bool (*close)(void *state, bool is_complete, Error *error);
} Format;

extern const Format format_sequence, format_gif, format_webp, format_mp4, format_sheet;
