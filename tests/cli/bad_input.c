/* Each refusal has a message, a status, and no trace on the disk. */
#include "support/files.h"
#include "support/shell.h"

TEST(missing_empty_and_wrong_kind_files) {
    write_text("out.png", "older");
    SH("mkdir folder.png");
    EACH (Word, extension, "png", "glb", "glsl", "ini") {
        CHECK_REFUSED(1, FORMAT("gone.%s: No such file", *extension), "glint gone.%s --shot out.png",
                      *extension);
        SH("touch empty.%s; echo Dear diary >text.%s", *extension, *extension);
        CHECK_REFUSED(1, "the file is empty", "glint empty.%s --shot out.png", *extension);
        CHECK_REFUSED(1, FORMAT("text.%s", *extension), "glint text.%s --shot out.png", *extension);
    }
    write_noise("noise.glsl", 8, 8, true);
    CHECK_REFUSED(1, "not UTF-8 text", "glint noise.glsl --shot out.png");
    CHECK_REFUSED(1, "is a folder", "glint folder.png --shot out.png");
    CHECK_REFUSED(1, "gone.png: No such file", "glint --set _MainTex=gone.png --shot out.png");
}

TEST(files_that_are_cut_short) {
    write_noise("noise.png", 64, 64, true);
    EACH (Word, extension, "png", "jpg", "bmp", "tga", "webp", "gif", "ppm", "psd") {
        SH("convert noise.png cut.%s; truncate -s $(($(wc -c <cut.%s) * 3 / 4)) cut.%s", *extension,
           *extension, *extension);
        CHECK_REFUSED(1, "cut short", "glint cut.%s --shot out.png", *extension);
    }
    SH("assimp export '%s' cut.fbx -ffbxa; cp '%s' cut.glb; truncate -s 9000 cut.fbx cut.glb",
       source_path("assets/models/torus.glb"), source_path("assets/models/torus.glb"));
    CHECK_REFUSED(1, "cut short", "glint cut.glb --shot out.png");
    CHECK_REFUSED(1, "cut short", "glint cut.fbx --shot out.png");
}

TEST(a_model_with_nothing_to_see) {
    write_text("points.obj", "v 0 0 0\nv 1 0 0\np 1 2\n");
    write_text("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    CHECK_REFUSED(1, "no triangles", "glint points.obj --shot out.png");
    CHECK_REFUSED(1, "collapsed", "glint line.obj --shot out.png");
}

TEST(a_typo_is_shown_in_its_own_file_and_line) {
    write_text("lib.glsl", "// Shared\n\nfloat twice(float x) { return 2.0 * y; }\n");
    write_text("e.glsl", "#include <glint/math.glsl>\n#include \"lib.glsl\"\nvec4 effect(Surface s) {\n    "
                         "return vec4(twice(1.0));\n}\n");
    CHECK_REFUSED(1, "lib.glsl:3: ", "glint e.glsl --shot out.png");
    CHECK_REFUSED(1, "3 | float twice(float x) { return 2.0 * y; }", "glint e.glsl --export-glsl out");
    write_text("lib.glsl", "\n");
    CHECK_REFUSED(1, "e.glsl:4: ", "glint e.glsl --shot out.png");
    write_text("toy.frag", "void mainImage(out vec4 o, vec2 p) {\n o = iTmie;\n}");
    CHECK_REFUSED(1, "toy.frag:2: ", "glint toy.frag --shot out.png");
}

TEST(wrong_calls) {
    CHECK_REFUSED(2, "'nan' is not a finite number", "glint --set glow=nan --shot out.png");
    CHECK_REFUSED(2, "'inf' is not a finite number", "glint --time inf --shot out.png");
    CHECK_REFUSED(2, "'glow' is not NAME=VALUE", "glint --set glow --shot out.png");
    CHECK_REFUSED(2, "'0x5' is not a size", "glint --size 0x5 --shot out.png");
    CHECK_REFUSED(2, "--shot needs", "glint --shot");
    CHECK_REFUSED(2, "'out.jpg'", "glint --shot out.jpg");
    CHECK_REFUSED(2, "out/%04d.png", "glint --record out.png");
    CHECK_REFUSED(2, "two images", "glint a.png b.png --shot out.png");
}

TEST(what_is_past_a_limit) {
    CHECK_REFUSED(2, "the limit is 16384x16384", "glint --size 99999x8 --shot out.png");
    CHECK_REFUSED(1, "the limit is 100000", "glint --duration 1e6 --record out.gif");
    CHECK_REFUSED(1, "the limit is 16384x16384", "glint --size 4096x4096 --frames 100 --sheet out.png");
    SH("printf '\\x89PNG\\r\\n\\x1a\\n\\0\\0\\0\\rIHDR\\0\\1\\0\\0\\0\\1\\0\\0\\x08\\6\\0\\0\\0' >huge.png");
    CHECK_REFUSED(1, "65536x65536; the limit is 16384x16384", "glint huge.png --shot out.png");

    SH("assimp export '%s' torus.gltf -f gltf2\n"
       "jq '.nodes = [range(5000) | {mesh: 0}] | .scenes[0].nodes = [range(5000)]' torus.gltf >many.gltf",
       source_path("assets/models/torus.glb"));
    CHECK_REFUSED(1, "triangles; the limit is 10000000", "glint many.gltf --shot out.png");
}

int run_cases(void) {
    return RUN_CASES(CASE(missing_empty_and_wrong_kind_files), CASE(files_that_are_cut_short),
                     CASE(a_model_with_nothing_to_see), CASE(a_typo_is_shown_in_its_own_file_and_line),
                     CASE(wrong_calls), CASE(what_is_past_a_limit));
}
