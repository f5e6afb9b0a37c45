#include "encode/png.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/shell.h"

static void check_encodes(const char *by_stb) {
    Image image = picture(by_stb);
    Text bytes = {0};
    png_encode(&image, &bytes);
    write_bytes("ours.png", keep(bytes.data), bytes.length);
    SH("pngcheck ours.png");
    assert_memory_equal(picture("ours.png").pixels, image.pixels, image_pixel_count(&image) * PIXEL_BYTES);
    assert_in_range(bytes.length, 1, SH_NUMBER("wc -c <%s", by_stb));
}

TEST(noise_of_several_strips) {
    write_noise("a.png", 701, 555, false);
    check_encodes("a.png");
}

TEST(flat_and_narrow_pictures) {
    EACH (int, width, 1, 2, 333) {
        write_quadrants("a.png", *width, 200);
        check_encodes("a.png");
    }
}

TEST(the_built_in_art) {
    EACH (Word, name, "badge", "billows", "gate", "sword_mask") {
        Image image = picture(FORMAT("builtin:textures/%s.png", *name));
        write_image("a.png", &image);
        check_encodes("a.png");
    }
}

int run_cases(void) {
    return RUN_CASES(CASE(noise_of_several_strips), CASE(flat_and_narrow_pictures), CASE(the_built_in_art));
}
