#include "encode/dither.h"

#include <stdatomic.h>

enum { PATTERN_SIDE = 8, PATTERN_LEVELS = PATTERN_SIDE * PATTERN_SIDE };

/* For each cell of colour, its two entries and a mark that they are known. Filled as cells are met. */
enum { PAIR_KNOWN = 1 << 16 };

struct Dither {
    const Palette *palette;
    int thresholds[PATTERN_SIDE][PATTERN_SIDE]; /* in halves of a level */
    atomic_uint pairs[COLOR_CELL_COUNT];
};

static unsigned pair_of(int first, int second) {
    return (unsigned)(first | second << 8 | PAIR_KNOWN);
}

/* The partner lies beyond the cell's middle, seen from the first entry. */
static unsigned find_pair(const Palette *palette, const uint8_t *color, int first) {
    int middle[3], beyond[3];
    for (int i = 0; i < 3; i++)
        middle[i] = color[i] / 4 * 4 + 2;
    first = first >= 0 ? first : palette_nearest(palette, middle, -1);
    for (int i = 0; i < 3; i++)
        beyond[i] = 2 * middle[i] - palette->colors[first][i];
    return pair_of(first, palette_nearest(palette, beyond, first));
}

static int bayer_rank(int x, int y) {
    int rank = 0;
    for (int bit = 1; bit < PATTERN_SIDE; bit *= 2)
        rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return rank;
}

Dither *dither_create(const Palette *palette) {
    Dither *dither = NEW(Dither);
    dither->palette = palette;
    for (int i = 0; i < PATTERN_LEVELS; i++)
        dither->thresholds[i / PATTERN_SIDE][i % PATTERN_SIDE] =
            2 * bayer_rank(i % PATTERN_SIDE, i / PATTERN_SIDE) + 1;
    /* A colour that the palette has must come out as itself. */
    for (int entry = 0; entry < palette->count; entry++) {
        atomic_uint *pair = &dither->pairs[color_cell(palette->colors[entry])];
        *pair =
            *pair ? pair_of((int)(*pair & 0xff), entry) : find_pair(palette, palette->colors[entry], entry);
    }
    return dither;
}

static inline uint8_t choose_entry(Dither *dither, const uint8_t *color, int threshold) {
    atomic_uint *known = &dither->pairs[color_cell(color)];
    unsigned pair = atomic_load_explicit(known, memory_order_relaxed);
    if (!pair) {
        pair = find_pair(dither->palette, color, -1);
        atomic_store_explicit(known, pair, memory_order_relaxed);
    }
    const uint8_t *from = dither->palette->colors[pair & 0xff],
                  *to = dither->palette->colors[pair >> 8 & 0xff];
    int along = 0, length = 0;
    for (int i = 0; i < 3; i++) {
        along += (color[i] - from[i]) * (to[i] - from[i]);
        length += (to[i] - from[i]) * (to[i] - from[i]);
    }
    return (uint8_t)(pair >> (along * 2 * PATTERN_LEVELS > threshold * length) * 8);
}

bool dither_image(Dither *dither, const Image *image, uint8_t *entries) {
    bool has_transparency = false;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *color = image_row(image, y);
        const int *thresholds = dither->thresholds[y % PATTERN_SIDE];
        for (int x = 0; x < image->width; x++, color += PIXEL_BYTES) {
            bool is_transparent = color[3] < PALETTE_LEAST_ALPHA;
            *entries++ = is_transparent ? (uint8_t)dither->palette->count
                                        : choose_entry(dither, color, thresholds[x % PATTERN_SIDE]);
            has_transparency |= is_transparent;
        }
    }
    return has_transparency;
}

void dither_free(Dither *dither) {
    free(dither);
}
