/* What the window opens, saves and exports. */
#include "support/files.h"
#include "base/file.h"
#include "support/x11.h"

TEST(a_saved_preset_gives_the_picture_that_the_window_showed) {
    EACH (Word, effect, "specular-mask", "swirl") {
        window_start(FORMAT("--effect %s", *effect));
        KEYS("space r Right Right a equal ctrl+s Escape");
        SH("glint ./*%s.ini --size %dx%d --shot shot.png", *effect, VIEW_WIDTH, VIEW_HEIGHT);
        const int above_light = VIEW_HEIGHT - 70;
        CHECK_NEAR(difference(cropped(window_view(), 0, 0, VIEW_WIDTH, above_light),
                              cropped(picture("shot.png"), 0, 0, VIEW_WIDTH, above_light))
                       .share,
                   0, 0.005);
        window_quit();
    }
}

TEST(saving_goes_to_the_opened_preset) {
    write_text("mine.ini", "effect = swirl\nangle = 2\n");
    window_start("mine.ini");
    KEYS("Right ctrl+s");
    assert_string_equal(SH("ls"), "mine.ini");
    CHECK_HAS(read_text("mine.ini"), "_Angle = 2.1\n");
    window_quit();
}

TEST(a_file_is_opened_and_saved_by_its_name) {
    SH("mkdir art");
    write_quadrants("art/hero.png", 8, 8);
    window_start("");
    KEYS("ctrl+o");
    window_type("art");
    window_type("her");
    assert_string_equal(window_title(), "hero.png - flow - glint");
    KEYS("ctrl+shift+s");
    window_type("look");
    CHECK_HAS(read_text("art/look.ini"), "image = hero.png\n");
    window_quit();
}

TEST(screenshots_get_new_names_and_the_copied_command_repeats_one) {
    write_noise("it's.png", 40, 30, false);
    window_start("./it*.png --effect swirl");
    KEYS("space Right F12 F12 ctrl+c");
    SH("cmp it*swirl.png it*swirl-2.png; mkdir other; cd other; eval \"$(xclip -o -selection clipboard) "
       "--shot again.png\"; cmp again.png ../it*swirl.png");
    window_quit();
}

TEST(export_bakes_the_same_frames_after_scrubbing) {
    write_noise("coin.png", 32, 32, true);
    window_start("coin.png --set strength=0.3 --fps 10");
    window_drag(1, 200, 698, 100, 0);
    window_click(CONTROL_X, 698);
    AWAIT(file_exists("coin-shine.gif"));
    SH("glint coin.png --set strength=0.3 --fps 10 --record wanted.gif; cmp wanted.gif coin-shine.gif");
    window_quit();
}

TEST(the_window_lives_during_an_export_and_can_cancel_it) {
    window_start("--effect swirl --set _Angle=2 --set speed=0.002");
    KEYS("ctrl+e");
    AWAIT(*SH("find . -name '*.part'"));
    KEYS("Right ctrl+e");
    AWAIT(!*SH("find . -name '*.part'"));
    assert_string_equal(SH("ls"), "");
    assert_string_equal(saved_value("_Angle"), "2.1");
    window_quit();
}

int run_cases(void) {
    return RUN_CASES(CASE(a_saved_preset_gives_the_picture_that_the_window_showed),
                     CASE(saving_goes_to_the_opened_preset), CASE(a_file_is_opened_and_saved_by_its_name),
                     CASE(screenshots_get_new_names_and_the_copied_command_repeats_one),
                     CASE(export_bakes_the_same_frames_after_scrubbing),
                     CASE(the_window_lives_during_an_export_and_can_cancel_it));
}
