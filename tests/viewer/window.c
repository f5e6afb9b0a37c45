#include "support/files.h"
#include "support/x11.h"

static void check_rests(void) {
    int frames = window_frame_count();
    nap(0.6);
    assert_int_equal(window_frame_count(), frames);
}

TEST(nothing_is_drawn_while_paused_or_minimised) {
    window_start("");
    KEYS("space");
    check_rests();
    KEYS("space");
    window_minimise();
    check_rests();
    window_quit();
}

TEST(frag_coord_is_the_same_way_up_as_in_a_shot_after_resizing) {
    write_text("toy.frag",
               "void mainImage(out vec4 o, vec2 p) { o = vec4(gl_FragCoord.xy / iResolution.xy, 0, 1); }");
    window_start("toy.frag");
    window_do("search --class glint windowsize --sync 800 600");
    SH("glint toy.frag --size 480x556 --shot shot.png");
    AWAIT(difference(cropped(window_picture(), 0, 0, 480, 556), picture("shot.png")).largest <= 1);
    window_quit();
}

TEST(the_panel_scrolls_in_a_small_window) {
    window_start("--effect swirl --size 800x600");
    KEYS("space");
    Image top = cropped(window_picture(), 480, 60, 320, 400);
    window_do("mousemove 520 100 click --repeat 5 5");
    assert_true(difference(cropped(window_picture(), 480, 60, 320, 400), top).share > 0.2);
    window_quit();
}

TEST(transparency_shows_as_a_chequerboard) {
    write_flat("clear.png", 8, 8, 0);
    window_start("clear.png");
    CHECK_NEAR(drawn_share(window_view()), 0.5, 0.02);
    window_quit();
}

TEST(at_scale_2_clicks_land_and_a_screenshot_has_its_own_size) {
    write_quadrants("a.png", 40, 30);
    display_start(2);
    window_start("a.png --effect swirl");
    assert_int_equal(window_picture().width, 2560);
    window_click(2 * CONTROL_X, 2 * (FIRST_ROW_Y + 3 * ROW_STEP));
    assert_string_equal(saved_value("keep_round"), "false");
    KEYS("F12");
    assert_int_equal(picture("a-swirl.png").width, 40);
    window_quit();
}

/* Without their glyphs, both names would show as the same marks. */
TEST(chinese_names_are_legible) {
    Image pickers[2];
    for (int i = 0; i < 2; i++) {
        write_quadrants(i == 0 ? "宝剑.png" : "金币.png", 8, 8);
        window_start(i == 0 ? "宝剑.png" : "金币.png");
        pickers[i] = cropped(window_picture(), CONTROL_X - 100, 85, 200, 22);
        window_quit();
    }
    assert_true(difference(pickers[0], pickers[1]).share > 0.02);
}

int run_cases(void) {
    return RUN_CASES(CASE(nothing_is_drawn_while_paused_or_minimised),
                     CASE(frag_coord_is_the_same_way_up_as_in_a_shot_after_resizing),
                     CASE(the_panel_scrolls_in_a_small_window), CASE(transparency_shows_as_a_chequerboard),
                     CASE(at_scale_2_clicks_land_and_a_screenshot_has_its_own_size),
                     CASE(chinese_names_are_legible));
}
