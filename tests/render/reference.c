/* The pictures that the original shaders draw. */
#include "support/canvas.h"
#include "support/files.h"
#include "support/shell.h"

TEST(every_case_matches_the_original) {
    SH("ln -s '%s'/* .", source_path("tests/reference"));
    int count = 0;
    for (const char *line = read_text("cases.txt"); *line; line += strcspn(line, "\n") + 1, count++) {
        int name_length = (int)strcspn(line, " ");
        Image drawn = DRAW("%.*s", (int)strcspn(line, "\n") - name_length, line + name_length);
        double wrong = difference(drawn, picture(FORMAT("expected/%.*s.png", name_length, line))).share;
        CHECK(wrong <= 0.005, "%.*s: %.1f%% of the pixels differ", name_length, line, 100 * wrong);
    }
    assert_int_equal(count, 24);
}

int run_cases(void) {
    return RUN_CASES(CASE(every_case_matches_the_original));
}
