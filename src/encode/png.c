#include "encode/png.h"

#include "base/workers.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <string.h>

/* Rows are compressed in strips that do not depend on each other. */
enum { LEAST_STRIP_BYTES = 1 << 16, LEAST_STRIP_ROWS = 32 };
enum { ADLER_MODULUS = 65521, ZLIB_WRAPPING = 6 };
enum { FILTER_NONE = 0, FILTER_PAETH = 4 };
/* ISA-L is twice as fast as libdeflate on a photograph, but poor at the long runs of a sprite. So a picture
 * that shrinks this many times, and is small enough to be quick, is compressed again. */
enum { SPARSE_RATIO = 6, MOST_REDONE_BYTES = 5 << 20, TINY_BYTES = 16 << 10, REDO_LEVEL = 3 };
enum { REDO_SLACK = 16 }; /* libdeflate gives up a few bytes short of the end of its room */

typedef struct {
    Text deflated;
    uint32_t adler;
    size_t filtered_size;
} Strip;

struct Png {
    Image image;
    int rows_per_strip;
    size_t strip_count;
    Strip *strips;
};

static void store_big_endian(void *place, size_t number) {
    memcpy(place,
           (uint8_t[]){(uint8_t)(number >> 24), (uint8_t)(number >> 16), (uint8_t)(number >> 8),
                       (uint8_t)number},
           4);
}

static void append_big_endian(Text *bytes, size_t number) {
    store_big_endian(text_reserve(bytes, 4), number);
    text_advance(bytes, 4);
}

/* Returns where the chunk starts, for end_chunk(). */
static size_t begin_chunk(Text *bytes, const char *type) {
    text_printf(bytes, "size%s", type);
    return bytes->length - 8;
}

static void end_chunk(Text *bytes, size_t start) {
    size_t size = bytes->length - start - 8;
    store_big_endian(bytes->data + start, size);
    append_big_endian(bytes, crc32_gzip_refl(0, (uint8_t *)bytes->data + start + 4, size + 4));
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

static int first_row(const Png *png, size_t strip) {
    return MIN((int)strip * png->rows_per_strip, png->image.height);
}

static void encode_strip(void *context, size_t index) {
    const Png *png = context;
    const Image *image = &png->image;
    int first = first_row(png, index), end = first_row(png, index + 1);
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
    text_add(&strip->deflated, deflated, stream->total_out);
    free(stream);
    free(workspace);
}

/* A strip is filtered against the row above it, so that must be the same too. */
static bool borrow_strip(Png *png, const Png *like, size_t index) {
    for (int y = MAX(first_row(png, index) - 1, 0); y < first_row(png, index + 1); y++)
        if (memcmp(image_row(&png->image, y), image_row(&like->image, y),
                   (size_t)png->image.width * PIXEL_BYTES) != 0)
            return false;
    const Strip *known = &like->strips[index];
    png->strips[index] = (Strip){.adler = known->adler, .filtered_size = known->filtered_size};
    text_add(&png->strips[index].deflated, known->deflated.data, known->deflated.length);
    return true;
}

/* The Adler-32 of some bytes and then a strip, from those of the two parts. */
static uint32_t extend_adler(uint32_t adler, const Strip *strip) {
    uint64_t gained = (adler & 0xffff) + ADLER_MODULUS - 1;
    uint64_t low = gained + (strip->adler & 0xffff),
             high = (adler >> 16) + (strip->adler >> 16) + gained * strip->filtered_size;
    return (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
}

/* The result shares the image's pixels. The caller ends with free_strips(). */
static Png plan(const Image *image) {
    Png png = {.image = *image,
               .rows_per_strip = MAX(LEAST_STRIP_BYTES / PIXEL_BYTES / image->width, LEAST_STRIP_ROWS)};
    png.strip_count = (size_t)((image->height + png.rows_per_strip - 1) / png.rows_per_strip);
    png.strips = NEW_ARRAY(Strip, png.strip_count);
    return png;
}

static void free_strips(Png *png) {
    for (size_t i = 0; i < png->strip_count; i++)
        text_free(&png->strips[i].deflated);
    free(png->strips);
}

static void append_strips(const Png *png, Text *bytes) {
    uint32_t adler = 1;
    text_append(bytes, "\x78\x01"); /* zlib's header */
    for (const Strip *strip = png->strips; strip < png->strips + png->strip_count; strip++) {
        text_add(bytes, strip->deflated.data, strip->deflated.length);
        adler = extend_adler(adler, strip);
    }
    append_big_endian(bytes, adler);
}

/* Returns false, and appends nothing, if the result would be over `room` bytes. */
static bool append_redone(const Image *image, size_t room, Text *bytes) {
    size_t size = filtered_size(image, image->height);
    uint8_t *filtered = memory_resize(NULL, size);
    filter_rows(image, 0, image->height, filtered);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(REDO_LEVEL);
    size_t length =
        compressor ? libdeflate_zlib_compress(compressor, filtered, size, text_reserve(bytes, room), room)
                   : 0;
    text_advance(bytes, length);
    libdeflate_free_compressor(compressor);
    free(filtered);
    return length > 0;
}

static void append_pixels(const Png *png, Text *bytes) {
    size_t raw = filtered_size(&png->image, png->image.height), packed = ZLIB_WRAPPING;
    for (size_t i = 0; i < png->strip_count; i++)
        packed += png->strips[i].deflated.length;
    bool is_sparse = raw <= MOST_REDONE_BYTES && packed < MAX(raw / SPARSE_RATIO, TINY_BYTES);
    if (!is_sparse || !append_redone(&png->image, packed + REDO_SLACK, bytes))
        append_strips(png, bytes);
}

static void assemble(const Png *png, Text *bytes) {
    static const uint8_t layout[5] = {8 /* bits */, 6 /* RGBA */};
    text_append(bytes, "\x89PNG\r\n\x1a\n");
    size_t chunk = begin_chunk(bytes, "IHDR");
    append_big_endian(bytes, (size_t)png->image.width);
    append_big_endian(bytes, (size_t)png->image.height);
    text_add(bytes, layout, sizeof layout);
    end_chunk(bytes, chunk);
    chunk = begin_chunk(bytes, "IDAT");
    append_pixels(png, bytes);
    end_chunk(bytes, chunk);
    end_chunk(bytes, begin_chunk(bytes, "IEND"));
}

Png *png_create(const Image *image) {
    Png png = plan(image);
    png.image.pixels = memory_copy(image->pixels, image_pixel_count(image) * PIXEL_BYTES);
    workers_for_each(png.strip_count, encode_strip, &png);
    return memory_copy(&png, sizeof png);
}

void png_free(Png *png) {
    if (!png)
        return;
    free_strips(png);
    image_free(&png->image);
    free(png);
}

void png_encode(const Image *image, const Png *like, Text *bytes) {
    Png png = plan(image);
    for (size_t i = 0; i < png.strip_count; i++)
        if (!borrow_strip(&png, like, i))
            encode_strip(&png, i);
    assemble(&png, bytes);
    free_strips(&png);
}

bool png_write(const Image *image, const char *path, Outputs *outputs, Error *error) {
    Png png = plan(image);
    Text bytes = {0};
    workers_for_each(png.strip_count, encode_strip, &png);
    assemble(&png, &bytes);
    free_strips(&png);
    bool ok = outputs_write(outputs, path, &bytes, error);
    text_free(&bytes);
    return ok;
}
