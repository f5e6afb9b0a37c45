#include "effect/value.h"
#include "scene/compose.h"
#include "scene/preset.h"
#include "support/chance.h"
#include "support/files.h"
#include "support/shell.h"

static Scene *compose(Recipe recipe, Error *error) {
    return scene_sketch(&recipe, COMPOSE_STRICT, error);
}

/* The value, or the message. */
static const char *value_in(Recipe recipe, const char *name) {
    Error error;
    Scene *scene = compose(recipe, &error);
    int index = scene ? scene_find(scene, name, &error) : -1;
    char *text = index >= 0 ? value_format(scene_param(scene, (size_t)index), &scene->values[index])
                            : string_copy(error.message);
    scene_free(scene);
    return keep(text);
}

static const char *value_in_text(const char *text, const char *name) {
    write_text("p.ini", text);
    return value_in((Recipe){.preset = "p.ini"}, name);
}

TEST(files_as_editors_save_them_read_alike) {
    EACH (Word, text, "[glint]\neffect = swirl\n[effect]\n_Angle = 3\n",
          "\xef\xbb\xbf[glint]\r\neffect = swirl\r\n; 旋转角度\r\n[effect]\r\n_Angle = 3\r\n",
          "effect=swirl\rangle=3", "effect\u00a0=\u00a0swirl\nangle=3",
          "  [Glint]\n  Effect = Swirl\n\n\tangle : 3 ; radians\n", "effect = \"swirl\"\nangle = \"3\"")
        assert_string_equal(value_in_text(*text, "_Angle"), "3");
}

TEST(mistakes_are_named_with_their_line) {
    CHECK_HAS(value_in_text("effect = swirl\nangle = 0,5", ""), "p.ini:2: _Angle: '0,5' has a decimal comma");
    CHECK_HAS(value_in_text("effect = swirl\n\nangel = 1", ""),
              "p.ini:3: unknown parameter 'angel'; did you mean '_Angle'");
    CHECK_HAS(value_in_text("effect = swirl\nangle", ""), "p.ini:2: 'angle' is not");
    CHECK_HAS(value_in_text("angle = 2", ""), "names no effect");
    CHECK_HAS(value_in_text("version = 2", ""), "p.ini:1: the preset has format version '2'");
    CHECK_HAS(value_in_text(FORMAT("effect = swirl\n_MainTex = %20000s", "x"), ""),
              "p.ini:2: the line is too long");
}

TEST(version_1_opens_whole) {
    Error error;
    Scene *scene = compose((Recipe){.preset = (char *)source_path("tests/unit/version-1.ini")}, &error);
    CHECK_OK(scene && preset_save(scene, "again.ini", &error));
    assert_string_equal(SH("comm -23 <(sort '%s') <(sort again.ini)", scene->preset_path), "");
    scene_free(scene);
}

TEST(any_file_name_survives_saving) {
    static const char *const pieces[] = {" ", ";",  " ;", "#", "\"", "\\", "=", "%",
                                         "[", "剑", "\n", "~", "n",  ":",  "-"};
    Chance chance = {7};
    Error error;
    Scene *scene = compose((Recipe){.effect = "swirl"}, &error);
    CHECK_OK(scene);
    for (int round = 0; round < 200; round++) {
        const char *name = round == 0 ? FORMAT("%0240d.png", 1) : "x";
        for (int i = 0; round > 0 && i < 2; i++) {
            const char *before = CHANCE_PICK(&chance, pieces);
            name = FORMAT("%s%s%s", before, name, CHANCE_PICK(&chance, pieces));
        }
        CHECK_OK(scene_set(scene, (size_t)effect_main_texture(scene->effect), name, &error) &&
                 preset_save(scene, "p.ini", &error));
        assert_string_equal(value_in((Recipe){.preset = "p.ini"}, "_MainTex"),
                            FORMAT("%s%s", name[0] == '~' ? "./" : "", name));
    }
    scene_free(scene);
}

TEST(a_semicolon_in_a_real_name_is_not_a_comment) {
    write_text("art ;v2.png", "x");
    assert_string_equal(value_in_text("effect = swirl\n_MainTex = art ;v2.png", "_MainTex"), "art ;v2.png");
}

TEST(naming_a_subject_keeps_the_look_and_drops_the_stage) {
    Recipe own = {.effect = "specular-mask", .model = "mine.glb"};
    assert_string_equal(value_in(own, "_Gloss"), value_in((Recipe){.effect = "specular-mask"}, "_Gloss"));
    assert_string_equal(value_in(own, "_MaskTex"), "");
    assert_string_equal(value_in(own, "camera.position"), "auto");
    assert_string_equal(value_in(own, "view.background"), "0,0,0,0");
    assert_string_equal(value_in((Recipe){.effect = "flow", .image = "mine.png"}, "flow_mask"), "");
}

TEST(a_built_in_models_camera_does_not_follow_a_saved_look_to_another_model) {
    write_text("p.ini", "effect = flow\nmodel = shield\ncamera.position = 1,2,3\n");
    assert_string_equal(value_in((Recipe){.preset = "p.ini", .model = "mine.glb"}, "camera.position"),
                        "auto");
    assert_string_equal(
        value_in((Recipe){.preset = "p.ini", .image = "skin.png", .model = "shield"}, "camera.position"),
        "1,2,3");
}

int run_cases(void) {
    return RUN_CASES(CASE(files_as_editors_save_them_read_alike), CASE(mistakes_are_named_with_their_line),
                     CASE(version_1_opens_whole), CASE(any_file_name_survives_saving),
                     CASE(a_semicolon_in_a_real_name_is_not_a_comment),
                     CASE(naming_a_subject_keeps_the_look_and_drops_the_stage),
                     CASE(a_built_in_models_camera_does_not_follow_a_saved_look_to_another_model));
}
