/* Lossless animated WebP. Frames are compressed apart and joined by the muxer: libwebp's own animation
 * encoder uses one core and merges equal frames. */
#include "encode/format.h"

#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

/* In lossless mode both only trade time for size. */
enum { EFFORT_METHOD = 0, EFFORT_QUALITY = 25 };

typedef struct {
    const Clip *clip;
    Outputs *outputs;
    WebPMux *mux;
} Webp;

/* Rows count from the top; the ends are excluded. A packet is one of these and then a still WebP. */
typedef struct {
    int left, top, right, bottom;
} Patch;

static void *webp_open(const Clip *clip, Outputs *outputs, Error *error) {
    if (MAX(clip->width, clip->height) > WEBP_MAX_DIMENSION) {
        error_set(error, "a WebP cannot be %dx%d; the limit is %d a side", clip->width, clip->height,
                  WEBP_MAX_DIMENSION);
        return NULL;
    }
    Webp webp = {clip, outputs, WebPMuxNew()};
    WebPMuxSetCanvasSize(webp.mux, clip->width, clip->height);
    WebPMuxSetAnimationParams(webp.mux, &(WebPMuxAnimParams){.bgcolor = 0, .loop_count = 0});
    return memory_copy(&webp, sizeof webp);
}

static bool pixels_differ(const uint8_t *a, const uint8_t *b, int x) {
    return memcmp(a + (size_t)x * PIXEL_BYTES, b + (size_t)x * PIXEL_BYTES, PIXEL_BYTES) != 0;
}

static Patch find_change(const Image *image, const Image *previous) {
    if (!previous)
        return (Patch){0, 0, image->width, image->height};
    Patch patch = {.left = image->width, .top = image->height};
    for (int y = 0; y < image->height; y++) {
        const uint8_t *now = image_row(image, y), *before = image_row(previous, y);
        if (memcmp(now, before, (size_t)image->width * PIXEL_BYTES) == 0)
            continue;
        int left = 0, right = image->width;
        while (!pixels_differ(now, before, left))
            left++;
        while (!pixels_differ(now, before, right - 1))
            right--;
        patch = (Patch){MIN(patch.left, left), MIN(patch.top, y), MAX(patch.right, right), y + 1};
    }
    /* A frame cannot be empty, and its offsets must be even. */
    return patch.bottom == 0 ? (Patch){0, 0, 1, 1}
                             : (Patch){patch.left & ~1, patch.top & ~1, patch.right, patch.bottom};
}

static int collect_bytes(const uint8_t *bytes, size_t count, const WebPPicture *picture) {
    text_add(picture->custom_ptr, bytes, count);
    return true;
}

static bool webp_pack(void *state, const Frame *frame, Error *error) {
    const Webp *webp = state;
    Patch patch = find_change(frame->image, frame->previous);
    text_add(frame->packet, &patch, sizeof patch);

    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return error_set(error, "libwebp is not the version that glint was built with");
    config.lossless = config.exact = true;
    config.method = EFFORT_METHOD;
    config.quality = EFFORT_QUALITY;
    picture.use_argb = true;
    picture.width = patch.right - patch.left;
    picture.height = patch.bottom - patch.top;
    picture.writer = collect_bytes;
    picture.custom_ptr = frame->packet;
    const uint8_t *corner = image_row(frame->image, patch.top) + (size_t)patch.left * PIXEL_BYTES;
    bool ok = WebPPictureImportRGBA(&picture, corner, -frame->image->width * PIXEL_BYTES) &&
              WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok ||
           error_set(error, "cannot encode %s: libwebp error %d", webp->clip->path, (int)picture.error_code);
}

static bool webp_append(void *state, const Frame *frame, Error *error) {
    const Webp *webp = state;
    Patch patch;
    memcpy(&patch, frame->packet->data, sizeof patch);
    WebPMuxFrameInfo info = {
        .bitstream = {(const uint8_t *)frame->packet->data + sizeof patch,
                      frame->packet->length - sizeof patch},
        .x_offset = patch.left,
        .y_offset = patch.top,
        .duration = clip_frame_ticks(webp->clip, frame->index, 1000),
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    return WebPMuxPushFrame(webp->mux, &info, true) == WEBP_MUX_OK ||
           error_set(error, "cannot add frame %d to %s", frame->index, webp->clip->path);
}

static bool webp_close(void *state, bool is_complete, Error *error) {
    Webp *webp = state;
    WebPData file = {0};
    bool ok = is_complete &&
              (WebPMuxAssemble(webp->mux, &file) == WEBP_MUX_OK ||
               error_set(error, "cannot assemble %s", webp->clip->path)) &&
              outputs_write(webp->outputs, webp->clip->path,
                            &(Text){.data = (char *)file.bytes, .length = file.size}, error);
    WebPDataClear(&file);
    WebPMuxDelete(webp->mux);
    free(webp);
    return ok;
}

const Format format_webp = {.open = webp_open, .pack = webp_pack, .append = webp_append, .close = webp_close};
