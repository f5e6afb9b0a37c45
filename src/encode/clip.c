#include "encode/clip.h"

#include "base/path.h"

#include <math.h>
#include <string.h>

static const double lowest_sheet_fps = 12;

/* Browsers slow a frame of 10 ms or less down to 100 ms. */
static double highest_fps(ClipFormat format) {
    return format == CLIP_GIF ? 50 : format == CLIP_WEBP ? 90 : HUGE_VAL;
}

/* The last "%d" or "%04d" of the file's name. Any other percent sign is only a character. */
static const char *find_counter(const char *path, int *digits, const char **rest) {
    const char *counter = NULL;
    for (const char *sign = strchr(path_name(path), '%'); sign; sign = strchr(sign + 1, '%')) {
        size_t length = strspn(sign + 1, "0123456789");
        if (length <= 2 && sign[1 + length] == 'd') {
            counter = sign;
            *digits = length > 0 ? (int)strtol(sign + 1, NULL, 10) : 0;
            *rest = sign + length + 2;
        }
    }
    return counter;
}

char *clip_frame_path(const Clip *clip, int frame) {
    int digits = 0;
    const char *rest = "";
    const char *counter = find_counter(clip->path, &digits, &rest);
    return string_format("%.*s%0*d%s", (int)(counter - clip->path), clip->path, digits, frame, rest);
}

bool clip_format_of(const char *path, ClipFormat *format, Error *error) {
    static const char *const extensions[] = {
        [CLIP_SEQUENCE] = ".png", [CLIP_GIF] = ".gif", [CLIP_WEBP] = ".webp", [CLIP_MP4] = ".mp4"};
    int digits = 0;
    const char *rest = NULL;
    for (*format = 0; *format < COUNT_OF(extensions); ++*format)
        if (path_has_extension(path, extensions[*format]) &&
            (*format != CLIP_SEQUENCE || find_counter(path, &digits, &rest)))
            return true;
    return error_wrong_call(
        error, "cannot record to '%s': use .gif, .webp, .mp4, or a pattern like out/%%04d.png", path);
}

int clip_frame_ticks(const Clip *clip, int frame, int ticks_per_second) {
    double ticks = clip->seconds * ticks_per_second / clip->frame_count;
    return (int)fmin(round(ticks * (frame + 1)) - round(ticks * frame), INT32_MAX);
}

static int span_of(int cells, int side, int padding) {
    return (int)fmin((double)cells * (side + padding) - padding, INT32_MAX);
}

static int row_count(const Clip *clip) {
    return (clip->frame_count + clip->columns - 1) / clip->columns;
}

int clip_sheet_width(const Clip *clip) {
    return span_of(clip->columns, clip->width, clip->padding);
}

int clip_sheet_height(const Clip *clip) {
    return span_of(row_count(clip), clip->height, clip->padding);
}

static int longer_side(const Clip *clip) {
    return MAX(clip_sheet_width(clip), clip_sheet_height(clip));
}

/* As many columns as rows; if that is too large, as many pixels across as down. Returns whether it fits. */
static bool lay_out(Clip *clip, const ClipWishes *wishes) {
    clip->columns = wishes->columns > 0 ? wishes->columns : (int)ceil(sqrt(clip->frame_count));
    if (longer_side(clip) > SHEET_USUAL_SIDE)
        clip->columns = MIN(clip->columns, clip->frame_count);
    if (wishes->columns > 0 || longer_side(clip) <= SHEET_USUAL_SIDE)
        return longer_side(clip) <= SHEET_USUAL_SIDE;
    Clip other = *clip;
    int balanced = (int)sqrt((double)clip->frame_count * clip->height / clip->width);
    for (int columns = balanced - 1; columns <= balanced + 2; columns++) {
        other.columns = CLAMP(columns, 1, clip->frame_count);
        if (longer_side(&other) < longer_side(clip))
            *clip = other;
    }
    return longer_side(clip) <= SHEET_USUAL_SIDE;
}

static bool plan_sheet(Clip *clip, const ClipWishes *wishes, Text *notes, Error *error) {
    const Clip wanted = *clip;
    bool may_thin = wishes->frames == 0 && wishes->fps == 0;
    int fewest = may_thin ? (int)ceil(clip->seconds * lowest_sheet_fps - 1e-3) : clip->frame_count;
    /* With its columns given, fewer frames cannot make a sheet narrower. */
    while (!lay_out(clip, wishes) && clip->frame_count > MAX(fewest, 1) &&
           (wishes->columns == 0 || clip_sheet_height(clip) > clip_sheet_width(clip)))
        clip->frame_count--;
    int longer = MAX(wanted.width, wanted.height);
    for (int side = longer - 1; wishes->width == 0 && side > 0 && !lay_out(clip, wishes); side--) {
        clip->width = MAX((int)lround((double)wanted.width * side / longer), 1);
        clip->height = MAX((int)lround((double)wanted.height * side / longer), 1);
    }

    if (longer_side(clip) > OUTPUT_MOST_SIDE)
        return error_set(error, "the sheet would be %dx%d; the limit is %dx%d", clip_sheet_width(clip),
                         clip_sheet_height(clip), OUTPUT_MOST_SIDE, OUTPUT_MOST_SIDE);
    if (clip->frame_count < wanted.frame_count)
        text_printf(notes, "lowered the rate to %.3g frames a second, for a sheet within %dx%d\n",
                    clip->frame_count / clip->seconds, SHEET_USUAL_SIDE, SHEET_USUAL_SIDE);
    if (clip->width < wanted.width || clip->height < wanted.height)
        text_printf(notes, "shrank the cells from %dx%d to %dx%d, for a sheet within %dx%d\n", wanted.width,
                    wanted.height, clip->width, clip->height, SHEET_USUAL_SIDE, SHEET_USUAL_SIDE);
    if (longer_side(clip) > SHEET_USUAL_SIDE)
        text_printf(notes, "the sheet is %dx%d, more than some devices can load\n", clip_sheet_width(clip),
                    clip_sheet_height(clip));
    return true;
}

bool clip_plan(Clip *clip, const ClipWishes *wishes, Text *notes, Error *error) {
    double highest = highest_fps(clip->format);
    double fps = wishes->fps > 0      ? wishes->fps
                 : wishes->frames > 0 ? wishes->frames / clip->seconds
                                      : CLIP_USUAL_FPS;
    if (fps > highest * 1.0001)
        text_printf(notes, "browsers play this format at %g frames a second at most, so that is its rate\n",
                    highest);
    double frames = wishes->frames > 0
                        ? wishes->frames
                        : fmax(fmin(round(clip->seconds * fps), floor(clip->seconds * highest + 1e-3)), 1);
    if (frames > CLIP_MOST_FRAMES)
        return error_set(error,
                         "a loop of %g seconds would have %.0f frames; the limit is %d (try --duration)",
                         clip->seconds, frames, CLIP_MOST_FRAMES);
    clip->frame_count = (int)frames;
    clip->seconds = fmax(wishes->frames > 0 ? frames / fps : clip->seconds, frames / highest);
    clip->padding = wishes->padding;
    if (wishes->width > 0) {
        clip->width = wishes->width;
        clip->height = wishes->height;
    }
    return clip->format != CLIP_SHEET || plan_sheet(clip, wishes, notes, error);
}
