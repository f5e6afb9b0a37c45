#include "encode/png.h"

#include "base/workers.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

/* Rows are compressed in strips that do not depend on each other, one IDAT chunk each. */
enum { STRIP_BYTES = 1 << 19, ADLER_MODULUS = 65521 };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_PAETH = 4 };

typedef struct {
    Text chunk;
    uint32_t adler;
    size_t filtered_size;
} Strip;

typedef struct {
    const Image *image;
    int rows_per_strip;
    size_t strip_count;
    Strip *strips;
} Png;

static void store_big_endian(void *place, size_t number) {
    memcpy(place,
           (uint8_t[]){(uint8_t)(number >> 24), (uint8_t)(number >> 16), (uint8_t)(number >> 8),
                       (uint8_t)number},
           4);
}

static void append_chunk(Text *bytes, const char *type, const void *data, size_t size) {
    uint8_t *chunk = (uint8_t *)text_reserve(bytes, size + 12);
    store_big_endian(chunk, size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    store_big_endian(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    text_advance(bytes, size + 12);
}

static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                       uint8_t *restrict out) {
    *out++ = above ? FILTER_UP : FILTER_NONE;
    if (!above) {
        memcpy(out, row, size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
}

static void encode_strip(void *context, size_t index) {
    const Png *png = context;
    const Image *image = png->image;
    int first = (int)index * png->rows_per_strip, end = MIN(first + png->rows_per_strip, image->height);
    size_t row_size = (size_t)image->width * PIXEL_BYTES, size = (size_t)(end - first) * (row_size + 1);
    size_t room = size + size / 8 + 1024;
    uint8_t *workspace = memory_resize(NULL, ISAL_DEF_LVL1_DEFAULT + size + room);
    uint8_t *filtered = workspace + ISAL_DEF_LVL1_DEFAULT, *deflated = filtered + size;
    for (int y = first; y < end; y++)
        filter_row(image_row(image, y), y > 0 ? image_row(image, y - 1) : NULL, row_size,
                   filtered + (size_t)(y - first) * (row_size + 1));

    struct isal_zstream *stream = NEW(struct isal_zstream);
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = workspace;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->next_in = filtered;
    stream->avail_in = (uint32_t)size;
    stream->next_out = deflated;
    stream->avail_out = (uint32_t)room;
    stream->end_of_stream = end == image->height;
    stream->flush = stream->end_of_stream ? NO_FLUSH : FULL_FLUSH;
    isal_deflate_stateless(stream);

    Strip *strip = &png->strips[index];
    strip->adler = isal_adler32(1, filtered, size);
    strip->filtered_size = size;
    append_chunk(&strip->chunk, "IDAT", deflated, stream->total_out);
    free(stream);
    free(workspace);
}

/* The Adler-32 of some bytes and then a strip, from those of the two parts. */
static uint32_t extend_adler(uint32_t adler, const Strip *strip) {
    uint64_t gained = (adler & 0xffff) + ADLER_MODULUS - 1;
    uint64_t low = gained + (strip->adler & 0xffff),
             high = (adler >> 16) + (strip->adler >> 16) + gained * strip->filtered_size;
    return (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
}

static Png plan(const Image *image) {
    Png png = {.image = image, .rows_per_strip = MAX(STRIP_BYTES / PIXEL_BYTES / image->width, 1)};
    png.strip_count = (size_t)((image->height + png.rows_per_strip - 1) / png.rows_per_strip);
    png.strips = NEW_ARRAY(Strip, png.strip_count);
    return png;
}

static void assemble(Png *png, Text *bytes) {
    uint8_t header[13] = {[8] = 8 /* bits */, [9] = 6 /* RGBA */}, checksum[4];
    store_big_endian(header, (size_t)png->image->width);
    store_big_endian(header + 4, (size_t)png->image->height);
    text_append(bytes, "\x89PNG\r\n\x1a\n");
    append_chunk(bytes, "IHDR", header, sizeof header);
    append_chunk(bytes, "IDAT", "\x78\x01", 2); /* zlib's header */
    uint32_t adler = 1;
    for (Strip *strip = png->strips; strip < png->strips + png->strip_count; strip++) {
        text_add(bytes, strip->chunk.data, strip->chunk.length);
        adler = extend_adler(adler, strip);
        text_free(&strip->chunk);
    }
    store_big_endian(checksum, adler);
    append_chunk(bytes, "IDAT", checksum, sizeof checksum);
    append_chunk(bytes, "IEND", "", 0);
    free(png->strips);
}

void png_encode(const Image *image, Text *bytes) {
    Png png = plan(image);
    for (size_t i = 0; i < png.strip_count; i++)
        encode_strip(&png, i);
    assemble(&png, bytes);
}

bool png_write(const Image *image, const char *path, Outputs *outputs, Error *error) {
    Png png = plan(image);
    Text bytes = {0};
    workers_for_each(png.strip_count, encode_strip, &png);
    assemble(&png, &bytes);
    bool ok = outputs_write(outputs, path, &bytes, error);
    text_free(&bytes);
    return ok;
}
