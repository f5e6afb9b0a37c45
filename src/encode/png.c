#include "encode/png.h"

#include "base/workers.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <string.h>

/* Rows are compressed in strips that do not depend on each other, one IDAT chunk each. */
enum { STRIP_BYTES = 1 << 19, ADLER_MODULUS = 65521, ZLIB_WRAPPING = 6 };
enum { FILTER_NONE = 0, FILTER_PAETH = 4 };
/* ISA-L is twice as fast as libdeflate on a photograph, but poor at the long runs of a sprite. So a picture
 * that shrinks this many times, and is small enough to be quick, is compressed again. */
enum { SPARSE_RATIO = 6, MOST_REDONE_BYTES = 5 << 20, TINY_BYTES = 16 << 10, REDO_LEVEL = 3 };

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

static inline uint8_t paeth_guess(uint8_t left, uint8_t above, uint8_t corner) {
    int16_t to_left = (int16_t)abs(above - corner), to_above = (int16_t)abs(left - corner);
    int16_t to_corner = (int16_t)abs(left + above - 2 * corner);
    return to_left <= to_above && to_left <= to_corner ? left : to_above <= to_corner ? above : corner;
}

static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                       uint8_t *restrict out) {
    *out++ = above ? FILTER_PAETH : FILTER_NONE;
    if (!above) {
        memcpy(out, row, size);
        return;
    }
    for (size_t i = 0; i < PIXEL_BYTES; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
    for (size_t i = PIXEL_BYTES; i < size; i++)
        out[i] = (uint8_t)(row[i] - paeth_guess(row[i - PIXEL_BYTES], above[i], above[i - PIXEL_BYTES]));
}

static size_t filtered_size(const Image *image, int rows) {
    return (size_t)rows * ((size_t)image->width * PIXEL_BYTES + 1);
}

static void filter_rows(const Image *image, int first, int end, uint8_t *out) {
    for (int y = first; y < end; y++)
        filter_row(image_row(image, y), y > 0 ? image_row(image, y - 1) : NULL,
                   (size_t)image->width * PIXEL_BYTES, out + filtered_size(image, y - first));
}

static void encode_strip(void *context, size_t index) {
    const Png *png = context;
    const Image *image = png->image;
    int first = (int)index * png->rows_per_strip, end = MIN(first + png->rows_per_strip, image->height);
    size_t size = filtered_size(image, end - first);
    size_t room = size + size / 8 + 1024;
    uint8_t *workspace = memory_resize(NULL, ISAL_DEF_LVL1_DEFAULT + size + room);
    uint8_t *filtered = workspace + ISAL_DEF_LVL1_DEFAULT, *deflated = filtered + size;
    filter_rows(image, first, end, filtered);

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

static void append_strips(const Png *png, Text *bytes) {
    uint8_t checksum[4];
    uint32_t adler = 1;
    append_chunk(bytes, "IDAT", "\x78\x01", 2); /* zlib's header */
    for (const Strip *strip = png->strips; strip < png->strips + png->strip_count; strip++) {
        text_add(bytes, strip->chunk.data, strip->chunk.length);
        adler = extend_adler(adler, strip);
    }
    store_big_endian(checksum, adler);
    append_chunk(bytes, "IDAT", checksum, sizeof checksum);
}

/* Returns false, and appends nothing, if the result would be over `room` bytes. */
static bool append_redone(const Image *image, size_t room, Text *bytes) {
    size_t size = filtered_size(image, image->height);
    uint8_t *filtered = memory_resize(NULL, size + room);
    filter_rows(image, 0, image->height, filtered);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(REDO_LEVEL);
    size_t length =
        compressor ? libdeflate_zlib_compress(compressor, filtered, size, filtered + size, room) : 0;
    if (length > 0)
        append_chunk(bytes, "IDAT", filtered + size, length);
    libdeflate_free_compressor(compressor);
    free(filtered);
    return length > 0;
}

static void assemble(Png *png, Text *bytes) {
    const Image *image = png->image;
    uint8_t header[13] = {[8] = 8 /* bits */, [9] = 6 /* RGBA */};
    store_big_endian(header, (size_t)image->width);
    store_big_endian(header + 4, (size_t)image->height);
    text_append(bytes, "\x89PNG\r\n\x1a\n");
    append_chunk(bytes, "IHDR", header, sizeof header);

    size_t raw = filtered_size(image, image->height), packed = 0;
    for (size_t i = 0; i < png->strip_count; i++)
        packed += png->strips[i].chunk.length;
    bool is_sparse = raw <= MOST_REDONE_BYTES && packed < MAX(raw / SPARSE_RATIO, TINY_BYTES);
    if (!is_sparse || !append_redone(image, packed + ZLIB_WRAPPING, bytes))
        append_strips(png, bytes);
    append_chunk(bytes, "IEND", "", 0);
    for (size_t i = 0; i < png->strip_count; i++)
        text_free(&png->strips[i].chunk);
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
