#include "encode/png.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/shell.h"

static void check_encodes(const char *by_stb) {
    Image image = picture(by_stb);
    Outputs outputs = {0};
    Error error;
    CHECK_OK(png_write(&image, "ours.png", &outputs, &error) && outputs_commit(&outputs, &error));
    outputs_free(&outputs);
    SH("pngcheck ours.png");
    assert_memory_equal(picture("ours.png").pixels, image.pixels, image_pixel_count(&image) * PIXEL_BYTES);
    assert_in_range(SH_NUMBER("wc -c <ours.png"), 1, SH_NUMBER("wc -c <%s", by_stb));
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

TEST(a_change_in_any_row_of_a_known_picture_gives_the_bytes_of_a_fresh_one) {
    write_noise("a.png", 512, 70, false);
    Image image = picture("a.png");
    Png *before = png_create(&image);
    for (int y = 0; y < image.height; y++) {
        Text borrowed = {0}, fresh = {0};
        image_row(&image, y)[9] ^= 0x80;
        Png *after = png_create(&image);
        png_encode(&image, before, &borrowed);
        png_encode(&image, after, &fresh);
        png_free(after);
        image_row(&image, y)[9] ^= 0x80;
        assert_int_equal(borrowed.length, fresh.length);
        assert_memory_equal(keep(borrowed.data), keep(fresh.data), fresh.length);
    }
    png_free(before);
}

int run_cases(void) {
    return RUN_CASES(CASE(noise_of_several_strips), CASE(flat_and_narrow_pictures), CASE(the_built_in_art),
                     CASE(a_change_in_any_row_of_a_known_picture_gives_the_bytes_of_a_fresh_one));
}
