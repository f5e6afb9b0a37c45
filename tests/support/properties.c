#include "support/properties.h"

#include "effect/hints.h"
#include "effect/relay.h"
#include "effect/value.h"
#include "scene/compose.h"
#include "scene/preset.h"

#include <math.h>
#include <string.h>

const char *const sample_declarations =
    "// A summary\n#pragma render_mode blend_add, cull_disabled if (mode = b)\n// group_uniforms Look\n"
    "uniform int mode; // hint_enum(a, b) = b \"Which\"\n"
    "#define N 2\nuniform highp float x, y[N]; // hint_range(0, 1, 0.1) hint_rate(2.0) show_if(mode = a | b) "
    "= 0.5 \"How "
    "much\"\n"
    "uniform vec4 tint; // source_color hint_label(\"Tint, rgba\") = #ff8800\n"
    "uniform bool on; /* remark */ // = true\nuniform sampler2D map; // hint_normal repeat_disable\n"
    "precision mediump float;\nvoid f(out vec2 a) { for (int i, j = 1;;) float k; }\n"
    "float period() { return 2.0; }\nvoid vertex(inout Vertex v) { v.uv *= period(); }\n"
    "vec4 effect(Surface s) { return tint; }\n";
const char *const sample_includes =
    "#version 300 es\n#include \"b.glsl\"\n  #  include <glint/math.glsl>\nint a;\n"
    "\f/* #include \"a.glsl\" */\n#include \"c.glsl\" // why\nint b;\n\fint c;";
const char *const sample_preset =
    "; remark\n[glint]\nversion = 1\neffect = flow\nmodel = torus\n[effect]\nmode = texture\n"
    "_flashColor = #ff8800 ; orange\n_SecondTex = \"art \\\"1\\\".png\"\n"
    "[scene]\ncamera.position = 1, 2, 3\ncamera.target = auto\n";

static void put(const char *path, const char *text, size_t length) {
    remove(path); /* ext4 flushes a file that is truncated */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text, 1, length, file) != length || fclose(file) != 0)
        abort();
}

static const char *check_blames(const Error *error, const char *extension) {
    return strstr(error->message, extension) ? NULL : "the message names no file";
}

static bool survives_as_text(const Param *param, const Value *value) {
    Value back = {0};
    Error error;
    char *text = value_format(param, value);
    bool ok = value_parse(param, text, &back, &error) && value_equal(value, &back);
    for (int i = 0; i < VALUE_MOST_NUMBERS; i++)
        ok = ok && isfinite(value->numbers[i]);
    value_free(&back);
    free(text);
    return ok;
}

const char *property_of_declarations(const char *text) {
    Strings files = {0};
    Error error;
    put("e.glsl", text, strlen(text));
    Effect *effect = effect_load("e.glsl", &files, &error);
    strings_free(&files);
    if (!effect)
        return check_blames(&error, ":");
    const char *fault = NULL;
    ARRAY_EACH (const Param, param, effect->params)
        if (!survives_as_text(param, &param->initial))
            fault = "a default does not survive being written and read";
    Scene *scene = scene_create(effect);
    ShaderOptions options = scene_shader_options(scene);
    for (int i = 0; i < 2 * (SHADER_TIMING + 1); i++) {
        options.purpose = (ShaderPurpose)(i / 2);
        Shader shader = shader_assemble(effect, scene->values, &options, (Stage)(i % 2));
        if (!string_starts_with(shader.text.data, "#version 300 es\n"))
            fault = "a shader does not start with its version";
        Relay relay = relay_uniforms(shader.text.data, shader.text.data);
        if (strlen(relay.fragment) != strlen(shader.text.data) ||
            !string_starts_with(relay.vertex, "#version 300 es\n"))
            fault = "relaying has moved a shader's text";
        free(relay.vertex);
        free(relay.fragment);
        text_free(&shader.text);
    }
    scene_free(scene);
    return fault;
}

const char *property_of_includes(const char *text) {
    static const char *const names[] = {"a.glsl", "b.glsl", "c.glsl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strcspn(text, "\f");
        put(names[i], text, length);
        text += length + (text[length] != '\0');
    }
    Source source = {0};
    Error error;
    const char *fault = source_append(&source, "a.glsl", &error) ? NULL : check_blames(&error, ".glsl");
    if (source.text.length != source.code.length)
        fault = "the code and the text have come apart";
    for (size_t i = 0; i < source.lines.count; i++) {
        size_t offset = source.lines.items[i].offset;
        if ((offset > 0 && source.code.data[offset - 1] != '\n') || source_line_at(&source, offset) != i)
            fault = "the line map is off";
    }
    source_free(&source);
    return fault;
}

const char *property_of_values(const char *text) {
    static const Declared kinds[] = {
        {"", "a", "float", ""},
        {"", "b", "vec2", ""},
        {"", "c", "vec3", "source_color hint_auto"},
        {"", "d", "vec4", "source_color"},
        {"", "e", "int", ""},
        {"", "f", "uvec2", ""},
        {"", "g", "bvec2", ""},
        {"", "h", "int", "hint_enum(soft, hard, 2, 0)"},
        {"", "i", "mat4", ""},
        {"", "j", "sampler2D", ""},
    };
    Params params = {0};
    const char *fault = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        hints_declare(&params, &kinds[i]);
        Value value = {0};
        Error error;
        if (value_parse(&params.items[i], text, &value, &error) ? !survives_as_text(&params.items[i], &value)
                                                                : !value_equal(&value, &(Value){0}))
            fault = "a value changed on being written and read, or on being refused";
        value_free(&value);
    }
    params_free(&params);
    return fault;
}

static Scene *open_preset(const char *path, Error *error) {
    return scene_sketch(&(Recipe){.preset = (char *)path}, COMPOSE_STRICT, error);
}

const char *property_of_presets(const char *text) {
    Error error;
    put("in.ini", text, strlen(text));
    Scene *scene = open_preset("in.ini", &error);
    if (!scene)
        return check_blames(&error, ":");
    remove("out.ini");
    Scene *again = preset_save(scene, "out.ini", &error) ? open_preset("out.ini", &error) : NULL;
    const char *fault = again && again->count == scene->count ? NULL : "a saved preset does not open";
    for (size_t i = 0; !fault && i < scene->count; i++) {
        const Value *before = &scene->values[i], *after = &again->values[i];
        if (before->path ? !after->path : !value_equal(before, after)) /* a path may be spelt anew */
            fault = "a saved preset has other values";
    }
    scene_free(again);
    scene_free(scene);
    return fault;
}
