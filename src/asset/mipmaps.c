#include "asset/mipmaps.h"

#include <string.h>

static uint8_t *texel(const Image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * PIXEL_BYTES;
}

typedef struct {
    unsigned plain[4], weighted[3], count;
} Sum;

/* The ranges exclude their ends. */
static inline Sum sum_block(const Image *image, int left, int right, int bottom, int top) {
    Sum sum = {.count = (unsigned)((right - left) * (top - bottom))};
    for (int y = bottom; y < top; y++) {
        for (int x = left; x < right; x++) {
            const uint8_t *color = texel(image, x, y);
            for (int i = 0; i < 4; i++)
                sum.plain[i] += color[i];
            for (int i = 0; i < 3; i++)
                sum.weighted[i] += (unsigned)color[i] * color[3];
        }
    }
    return sum;
}

static inline void store_visible_color(const Sum *sum, uint8_t *color) {
    float share = 1.0F / (float)sum->plain[3];
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)(int)((float)sum->weighted[i] * share + 0.499F);
}

static void halve_evenly(const Image *image, Image *half) {
    for (int y = 0; y < half->height; y++) {
        const uint8_t *lower = texel(image, 0, 2 * y), *upper = texel(image, 0, 2 * y + 1);
        uint8_t *row = texel(half, 0, y);
        for (size_t x = 0; x < (size_t)half->width; x++)
            for (size_t i = 0; i < 4; i++)
                row[x * 4 + i] = (uint8_t)((lower[x * 8 + i] + lower[x * 8 + 4 + i] + upper[x * 8 + i] +
                                            upper[x * 8 + 4 + i] + 2) /
                                           4);
    }
}

/* Along an odd side the blocks are three wide and overlap, so that the picture does not creep. */
static Image halve(const Image *image, bool is_cutout) {
    Image half = image_create(MAX(image->width / 2, 1), MAX(image->height / 2, 1));
    int across = MIN(2 + image->width % 2, image->width), up = MIN(2 + image->height % 2, image->height);
    if (!is_cutout && across == 2 && up == 2) {
        halve_evenly(image, &half);
        return half;
    }
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            Sum sum = across == 2 && up == 2 ? sum_block(image, 2 * x, 2 * x + 2, 2 * y, 2 * y + 2)
                                             : sum_block(image, 2 * x, 2 * x + across, 2 * y, 2 * y + up);
            uint8_t *color = texel(&half, x, y);
            float share = 1.0F / (float)sum.count;
            for (int i = 0; i < 4; i++)
                color[i] = (uint8_t)(int)((float)sum.plain[i] * share + 0.499F);
            if (is_cutout && sum.plain[3] > 0 && sum.plain[3] < 255 * sum.count)
                store_visible_color(&sum, color);
        }
    }
    return half;
}

/* Nearby visible texels give the colour; where there are none, the coarser level does. */
static void fill_transparent(Image *image, const Image *coarser) {
    for (int y = 0; y < image->height; y++) {
        int bottom = MAX(y - 1, 0), top = MIN(y + 2, image->height);
        for (int x = 0; x < image->width; x++) {
            uint8_t *color = texel(image, x, y);
            if (color[3] > 0)
                continue;
            int left = MAX(x - 1, 0), right = MIN(x + 2, image->width);
            unsigned nearby = 0;
            for (int row = bottom; row < top; row++)
                nearby |=
                    texel(image, left, row)[3] | texel(image, x, row)[3] | texel(image, right - 1, row)[3];
            if (nearby) {
                Sum sum = sum_block(image, left, right, bottom, top);
                store_visible_color(&sum, color);
            } else {
                memcpy(color, texel(coarser, MIN(x / 2, coarser->width - 1), MIN(y / 2, coarser->height - 1)),
                       3);
            }
        }
    }
}

Mipmaps mipmaps_build(Image image, bool is_cutout) {
    Mipmaps mipmaps = {.levels = {image}, .count = 1};
    for (; image.width > 1 || image.height > 1; mipmaps.count++)
        mipmaps.levels[mipmaps.count] = image = halve(&image, is_cutout);
    for (int level = mipmaps.count - 2; is_cutout && level >= 0; level--)
        fill_transparent(&mipmaps.levels[level], &mipmaps.levels[level + 1]);
    return mipmaps;
}

void mipmaps_free(Mipmaps *mipmaps) {
    for (int level = 0; level < mipmaps->count; level++)
        image_free(&mipmaps->levels[level]);
    mipmaps->count = 0;
}
