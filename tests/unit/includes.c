#include "effect/source.h"
#include "support/files.h"
#include "support/shell.h"

static const char *refusal(const char *path) {
    Source source = {0};
    Error error;
    assert_false(source_append(&source, path, &error));
    source_free(&source);
    return FORMAT("%s", error.message);
}

TEST(each_file_comes_once_and_each_line_knows_its_place) {
    SH("mkdir lib");
    write_text("a.glsl",
               "#include \"lib\\b.glsl\"\n#include \"lib/c.glsl\"\n#include <glint/time.glsl>\nint a;");
    write_text("lib/b.glsl", "#include \"c.glsl\"\n\nint b;");
    write_text("lib/c.glsl", "int c;");
    Source source = {0};
    Error error;
    CHECK_OK(source_append(&source, "a.glsl", &error));
    const char *code = source.code.data;
    assert_null(strstr(strstr(code, "int c;") + 1, "int c;"));
    CHECK_HAS(code, "float phase(");
    error_set(&error, "wrong");
    source_blame(&source, source_line_at(&source, (size_t)(strstr(code, "int b;") - code)), &error);
    assert_string_equal(error.message, "lib/b.glsl:3: wrong\n    3 | int b;");
    source_free(&source);
}

TEST(a_cycle_and_a_missing_file_are_blamed_on_their_line) {
    write_text("a.glsl", "#include \"b.glsl\"\n");
    write_text("b.glsl", "\n#include \"./a.glsl\"\n");
    CHECK_HAS(refusal("a.glsl"), "b.glsl:2: include cycle");
    write_text("b.glsl", "\n\n#include \"gone.glsl\"\n");
    CHECK_HAS(refusal("a.glsl"), "b.glsl:3: gone.glsl: No such file");
}

TEST(depth_has_a_limit) {
    for (int i = 0; i < 40; i++)
        write_text(FORMAT("%d.glsl", i), FORMAT("#include \"%d.glsl\"\n", i + 1));
    CHECK_HAS(refusal("0.glsl"), "the limit is 32");
}

int run_cases(void) {
    return RUN_CASES(CASE(each_file_comes_once_and_each_line_knows_its_place),
                     CASE(a_cycle_and_a_missing_file_are_blamed_on_their_line), CASE(depth_has_a_limit));
}
