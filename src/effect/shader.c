#include "effect/shader.h"

#include "base/path.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* For people to read: no runs of empty lines where directives and functions were taken out. */
static void append_readable(Text *text, const Source *source, const char *written) {
    bool after_gap = true;
    ARRAY_EACH (const SourceLine, line, source->lines) {
        const char *start = written + line->offset, *code = source->code.data + line->offset;
        size_t length = strcspn(start, "\n");
        /* A backslash at the end of a comment would swallow the next line. */
        while (length > 0 && code[length - 1] == ' ' && strchr(" \\", start[length - 1]))
            length--;
        if (length > 0 || !after_gap)
            text_printf(text, "%.*s\n", (int)length, start);
        after_gap = length == 0;
    }
}

static void append_host(Text *text, const char *name, const ShaderOptions *options, bool has_moving_box) {
    text_printf(text, "#version %d es\n", options->reads_samples ? 310 : 300);
    text_printf(text, "#define GLINT_SPRITE %d\n", options->is_sprite);
    text_printf(text, "#define GLINT_FOG %d\n", options->modes & MODE_FOG_DISABLED ? 0 : options->fog_mode);
    text_printf(text, "#define GLINT_OPAQUE %d\n",
                (options->modes & MODE_BLEND_DISABLED) && !options->is_sprite);
    if (options->purpose != SHADER_PORTABLE) {
        text_printf(text, "#define GLINT_BARE %d\n", options->is_bare);
        text_printf(text, "#define GLINT_SAMPLES %d\n", options->reads_samples ? SHADER_SAMPLES : 1);
        text_printf(text, "#define GLINT_MOVING_BOX %d\n", has_moving_box && !options->is_bare);
        text_printf(text, "#define GLINT_ADDITIVE %d\n", (options->modes & MODE_BLEND_ADD) != 0);
        text_printf(text, "#define GLINT_HALO %d\n#define GLINT_BACKDROP %d\n", options->has_halo,
                    options->backdrop);
    }
    Source source = {0};
    Error error;
    char *path = path_join(BUILTIN_PREFIX "host", name);
    if (!source_append(&source, path, &error))
        assert(false && "the host's shaders are built in");
    if (options->purpose == SHADER_PORTABLE)
        append_readable(text, &source, source.text.data);
    else
        text_append(text, source.code.data);
    free(path);
    source_free(&source);
}

char *shader_of_host(const char *name, const ShaderOptions *options) {
    Text text = {0};
    append_host(&text, name, options, false);
    return text_take(&text);
}

static bool is_constant(const Effect *effect, size_t index) {
    return param_is_switch(&effect->params.items[index]) && effect->declarations.items[index].is_alone;
}

static void append_with_constants(Text *text, const Effect *effect, const Value *values, const char *code) {
    size_t done = 0;
    for (size_t i = 0; i < effect->params.count; i++) {
        if (!is_constant(effect, i))
            continue;
        const Declaration *place = &effect->declarations.items[i];
        text_add(text, code + done, place->keyword.start - done);
        text_append(text, "const");
        text_add(text, code + place->keyword.end, place->name.end - place->keyword.end);
        text_printf(text, " = %s(%d)", effect->params.items[i].type->name, (int)values[i].numbers[0]);
        done = place->name.end;
    }
    text_append(text, code + done);
}

/* Each rate has a line of its own, so that a fault in its cycle can be traced. */
static void append_timing(Text *text, const Effect *effect, bool is_sprite) {
    text_printf(text,
                "float glint_timing_entry(int row, int component) { if (row == %d) return %s; "
                "if (row == %d) return %s;\n",
                ROW_PERIOD, effect->has_period ? "period()" : "0.0", ROW_MOVING_BOX,
                effect->has_moving_box && is_sprite ? "glint_moving_box()[component]" : "0.0");
    for (size_t i = 0; i < effect->params.count; i++) {
        const Param *param = &effect->params.items[i];
        if (param->is_rate && param->cycle)
            text_printf(text, "if (row == %zu) return glint_component(%s(%s), component);", ROW_CYCLES + i,
                        param->type->name, param->cycle);
        text_append(text, "\n");
    }
    text_append(text, "return 0.0; }\n");
}

static const char *host_file(const Effect *effect, const ShaderOptions *options, Stage stage) {
    ShaderPurpose purpose = options->purpose;
    static const char *const fragments[] = {
        [SHADER_FINAL] = "final.frag",
        [SHADER_LAYER] = "layer.frag",
        [SHADER_PORTABLE] = "portable.frag",
        [SHADER_TIMING] = "timing.frag",
    };
    bool fills_frame = effect->is_shadertoy && !options->is_bare;
    if (stage == STAGE_FRAGMENT)
        return fills_frame ? "shadertoy.frag" : fragments[purpose];
    if (fills_frame || purpose == SHADER_TIMING)
        return "frame.vert";
    return effect->has_vertex && !options->is_bare ? "moved.vert" : "plain.vert";
}

Shader shader_assemble(const Effect *effect, const Value *values, const ShaderOptions *options, Stage stage) {
    Shader shader = {0};
    append_host(&shader.text, host_file(effect, options, stage), options, effect->has_moving_box);
    for (const char *end = strchr(shader.text.data, '\n'); end; end = strchr(end + 1, '\n'))
        shader.first_effect_line++;
    if (options->is_bare ||
        (stage == STAGE_VERTEX && (!effect->has_vertex || options->purpose == SHADER_TIMING)))
        return shader;

    const Source *source = &effect->source;
    bool is_portable = options->purpose == SHADER_PORTABLE;
    char *code = string_copy(is_portable ? source->text.data : source->code.data);
    if (stage == STAGE_VERTEX) /* the other functions may use what only fragments have */
        outline_keep_reachable(&effect->outline, source->code.data, "vertex", code);
    if (is_portable)
        append_readable(&shader.text, source, code);
    else
        append_with_constants(&shader.text, effect, values, code);
    if (options->purpose == SHADER_TIMING)
        append_timing(&shader.text, effect, options->is_sprite);
    free(code);
    return shader;
}

uint64_t shader_key(const Effect *effect, const Value *values, const ShaderOptions *options) {
    int settings[] = {(int)options->purpose, (int)options->modes,   options->is_sprite,
                      options->fog_mode,     options->has_halo,     (int)options->backdrop,
                      options->is_bare,      options->reads_samples};
    uint64_t key = hash_bytes(effect ? effect->hash : 0, settings, sizeof settings);
    for (size_t i = 0; effect && i < effect->params.count; i++)
        if (is_constant(effect, i))
            key = hash_bytes(key, &values[i].numbers[0], sizeof(double));
    return key;
}

/* Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error ...", and others "ERROR: 0:12: ...".
 * Returns the line, or 0, and moves `message` past the place. */
static size_t read_place(const char **message) {
    const char *place = *message + (string_starts_with(*message, "ERROR: ") ? strlen("ERROR: ") : 0);
    if (!isdigit((unsigned char)place[0]) || (place[1] != ':' && place[1] != '('))
        return 0;
    char *rest = NULL;
    size_t line = strtoul(place + 2, &rest, 10);
    *message = rest + strspn(rest, "0123456789(): ");
    return line;
}

static const char *first_error(const char *log) {
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *message = line;
        read_place(&message);
        if (!string_starts_with(message, "warning") && !string_starts_with(message, "preprocessor warning") &&
            !string_starts_with(line, "WARNING"))
            return line;
    }
    return log;
}

bool shader_explain(const Shader *shader, const Effect *effect, const char *log, Error *error) {
    const Source *source = &effect->source;
    const char *message = first_error(log);
    size_t line = read_place(&message);
    error_set(error, "%.*s", (int)strcspn(message, "\n"), message);
    if (line <= shader->first_effect_line) /* the linker gives no line */
        return error_prepend(error, "%s: ", source_line_file(source, source->lines.count - 1));
    line -= shader->first_effect_line + 1;
    if (line > source->lines.count && line - source->lines.count <= effect->params.count) /* a hint_rate */
        line = effect->declarations.items[line - source->lines.count - 1].line;
    return source_blame(source, MIN(line, source->lines.count - 1), error);
}
