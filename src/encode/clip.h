/* A loop as a file will hold it: its format, size and timing, and for a sheet its grid. */
#pragma once

#include "base/text.h"

enum { CLIP_USUAL_FPS = 30, CLIP_MOST_FRAMES = 100000, OUTPUT_MOST_SIDE = 16384, SHEET_USUAL_SIDE = 4096 };

typedef enum { CLIP_SEQUENCE, CLIP_GIF, CLIP_WEBP, CLIP_MP4, CLIP_SHEET } ClipFormat;

/* What the user asked for; 0 leaves the choice to glint. */
typedef struct {
    int width, height;
    int frames;
    double fps, duration;
    int columns, padding;
} ClipWishes;

typedef struct {
    const char *path; /* borrowed */
    ClipFormat format;
    int width, height; /* of one frame */
    int frame_count;
    double seconds; /* to play it once */
    int columns, padding;
} Clip;

/* The format that --record means by this path. */
bool clip_format_of(const char *path, ClipFormat *format, Error *error);
/* `clip` comes with its path, format, natural size, and the loop's length in `seconds`. This settles the
 * rest, and adds a line to `notes` for each compromise. */
bool clip_plan(Clip *clip, const ClipWishes *wishes, Text *notes, Error *error);

/* A frame's duration in whole ticks, rounded so that all of them add up to the clip's length. */
int clip_frame_ticks(const Clip *clip, int frame, int ticks_per_second);
/* The file of one frame of a sequence. The caller frees. */
char *clip_frame_path(const Clip *clip, int frame);
int clip_sheet_width(const Clip *clip);
int clip_sheet_height(const Clip *clip);
