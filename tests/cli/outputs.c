/* Files appear whole or not at all. */
#include "support/files.h"
#include "support/shell.h"

TEST(a_folder_that_does_not_exist) {
    EACH (Word, output, "--shot no/a.png", "--record no/%04d.png", "--record no/a.gif", "--sheet no/a.png",
          "--save-preset no/a.ini")
        CHECK_REFUSED(1, "the folder no does not exist", "glint --size 8x8 --shot fine.png %s", *output);
}

TEST(an_input_is_not_written_over) {
    write_quadrants("a.png", 8, 8);
    write_quadrants("0001.png", 8, 8);
    write_text("e.frag", PLAIN_EFFECT);
    SH("ln -s a.png link.png; printf 'newmtl m\\nmap_Kd a.png\\n' >m.mtl; printf 'mtllib m.mtl\\nv 0 0 0\\nv "
       "1 0 0\\nv 0 1 0\\nusemtl m\\nf 1 2 3\\n' >m.obj");
    EACH (Word, call, "a.png --shot ./a.png", "a.png --sheet link.png", "--set flow_mask=a.png --shot a.png",
          "m.obj --shot a.png", "0001.png --record %04d.png", "e.frag --export-glsl .")
        CHECK_REFUSED(2, "one of the inputs", "glint %s", *call);
}

TEST(a_preset_may_be_saved_over_itself) {
    write_text("p.ini", "; For the boss\neffect = swirl\nangle = 3\n");
    SH("chmod 600 p.ini; glint p.ini --set radius=0.25 --save-preset p.ini");
    CHECK_HAS(read_text("p.ini"), "_Angle = 3\n_Radius = 0.25\n");
    CHECK_HAS(read_text("p.ini"), "; For the boss\n");
    assert_string_equal(SH("stat -c %%a p.ini"), "600");
}

/* A limit on file size fails a write as a full disk does. It would also cut the log short, hence the pipe. */
TEST(a_full_disk_leaves_the_older_file) {
    SH("for name in a.png a.json a.gif a.webp a.mp4 a.ini 0.png flow.frag; do echo older >$name; done");
    EACH (Word, output, "--shot a.png", "--sheet a.png", "--record a.gif", "--record a.webp",
          "--record a.mp4", "--record %d.png", "--save-preset a.ini", "--export-glsl .")
        CHECK_REFUSED(1, "write",
                      "(ulimit -f 0; MESA_SHADER_CACHE_DISABLE=true exec glint --size 64x64 --frames 3 %s) "
                      "2>&1 | cat >&2",
                      *output);
    CHECK_REFUSED(1, "No space left", "glint --size 64x64 --shot /dev/full");
}

TEST(ctrl_c_leaves_no_partial_file_and_keeps_the_older_one) {
    SH("for name in a.gif a.mp4 0.png; do echo older >$name; done");
    EACH (Word, output, "a.gif", "a.mp4", "%d.png")
        CHECK_REFUSED(130, "nothing was written",
                      "set -m; exec 3< <(exec glint --size 64x64 --frames 90000 --duration 3000 --trace "
                      "--record %s 2>&1); glint=$!\n"
                      "while read -r line <&3 && [[ $line != *'frame 9 of'* ]]; do :; done; kill -INT "
                      "$glint; cat <&3 >&2; wait $glint",
                      *output);
}

int run_cases(void) {
    return RUN_CASES(CASE(a_folder_that_does_not_exist), CASE(an_input_is_not_written_over),
                     CASE(a_preset_may_be_saved_over_itself), CASE(a_full_disk_leaves_the_older_file),
                     CASE(ctrl_c_leaves_no_partial_file_and_keeps_the_older_one));
}
