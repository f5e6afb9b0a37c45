#include "effect/effect.h"

#include "base/names.h"
#include "base/path.h"
#include "effect/declarations.h"
#include "effect/zeroing.h"

#include <string.h>

#define SHADERTOY_INPUTS BUILTIN_PREFIX "host/shadertoy_inputs.glsl"

static const struct {
    const char *word;
    unsigned mode;
} mode_words[] = {
    {"blend_mix", 0},
    {"blend_add", MODE_BLEND_ADD},
    {"blend_disabled", MODE_BLEND_DISABLED},
    {"cull_back", 0},
    {"cull_disabled", MODE_CULL_DISABLED},
    {"cull_front", MODE_CULL_FRONT},
    {"depth_draw_never", MODE_DEPTH_DRAW_NEVER},
    {"depth_test_disabled", MODE_DEPTH_TEST_DISABLED},
    {"fog_disabled", MODE_FOG_DISABLED},
};

static bool add_mode(RenderRule *rule, const char *word, Error *error) {
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(mode_words); i++)
        strings_push(&words, string_copy(mode_words[i].word));
    int found = names_find(&words, word);
    if (found >= 0)
        rule->modes |= mode_words[found].mode;
    else
        names_reject(&words, "render mode", word, error);
    strings_free(&words);
    return found >= 0;
}

/* "cull_disabled, depth_draw_never if (technique = transparent)" */
static bool parse_rule(RenderRule *rule, const char *text, Error *error) {
    bool ok = true;
    while (ok && *(text += strspn(text, " \t,;")) != '\n') {
        size_t length = MAX(strcspn(text, " \t,;(\n"), 1);
        char *word = string_slice(text, length);
        text += length;
        if (strcmp(word, "if") == 0) {
            text += strspn(text, " \t(");
            length = strcspn(text, ")\n");
            ARRAY_PUSH(rule->conditions, (Condition){.text = string_slice(text, length)});
            text += length + (text[length] == ')');
        } else {
            ok = add_mode(rule, word, error);
        }
        free(word);
    }
    return ok;
}

/* The words after "#pragma render_mode", or NULL if the line is something else. */
static const char *render_mode_words(const char *line) {
    static const char word[] = "render_mode";
    const char *pragma = source_directive(line, "pragma");
    return pragma && string_starts_with(pragma, word) ? pragma + strlen(word) : NULL;
}

static bool read_rules(Effect *effect, Error *error) {
    for (size_t line = 0; line < effect->source.lines.count; line++) {
        const char *words =
            render_mode_words(effect->source.code.data + effect->source.lines.items[line].offset);
        if (!words)
            continue;
        RenderRule rule = {0};
        bool ok =
            parse_rule(&rule, words, error) && conditions_resolve(&rule.conditions, &effect->params, error);
        ARRAY_PUSH(effect->rules, rule);
        if (!ok)
            return source_blame(&effect->source, line, error);
    }
    return true;
}

static const Function *find_function(const Effect *effect, const char *name, const char *parameter) {
    return outline_find(&effect->outline, text_string(&effect->source.code), name, parameter);
}

static bool read_source(Effect *effect, const char *path, Error *error) {
    source_free(&effect->source);
    outline_free(&effect->outline);
    if ((effect->is_shadertoy && !source_append(&effect->source, SHADERTOY_INPUTS, error)) ||
        !source_append(&effect->source, path, error))
        return false;
    zeroing_apply(&effect->source);
    effect->outline = outline_scan(text_string(&effect->source.code));
    /* Everything is highp, as on the desktops where effects are written. */
    ARRAY_EACH (const Span, statement, effect->outline.precisions)
        source_erase(&effect->source, statement->start, statement->end);
    return true;
}

/* Looks for a word, not a definition, so that a stray brace is reported by the compiler with its line. */
static bool mentions(const Effect *effect, const char *word) {
    const char *code = text_string(&effect->source.code);
    for (const char *found = strstr(code, word); found; found = strstr(found + 1, word))
        if (token_is(code, token_at(code, (size_t)(found - code)), word))
            return true;
    return false;
}

static bool check_entry_point(const Effect *effect, const char *path, Error *error) {
    static const char wanted[] =
        "an effect defines 'vec4 effect(Surface surface)', or Shadertoy's 'mainImage'";
    const Function *main = find_function(effect, "main", NULL);
    if (main) {
        error_set(error, "glint supplies main(); %s", wanted);
        return source_blame(&effect->source, source_line_at(&effect->source, main->name.start), error);
    }
    return effect->is_shadertoy || mentions(effect, "effect") ||
           error_set(error, "%s:1: not an effect: %s", path, wanted);
}

static bool read_effect(Effect *effect, const char *path, Error *error) {
    if (!read_source(effect, path, error))
        return false;
    effect->summary = effect->source.lines.count > 0 ? source_line_comment(&effect->source, 0) : NULL;
    effect->is_shadertoy = mentions(effect, "mainImage") && !find_function(effect, "effect", "Surface");
    if (effect->is_shadertoy && !read_source(effect, path, error))
        return false;
    /* In a Shadertoy shader these names mean whatever its author liked. */
    effect->has_vertex = !effect->is_shadertoy && find_function(effect, "vertex", "inout");
    effect->has_period = !effect->is_shadertoy && find_function(effect, "period", ")");
    effect->may_discard = mentions(effect, "discard");
    effect->may_set_depth = mentions(effect, "gl_FragDepth");
    effect->has_moving_box = !effect->is_shadertoy && !effect->has_vertex && !effect->may_discard &&
                             find_function(effect, "glint_moving_box", ")");
    effect->hash = hash_bytes(0, effect->source.text.data, effect->source.text.length);
    return check_entry_point(effect, path, error) && declarations_read(effect, error) &&
           read_rules(effect, error);
}

Effect *effect_load(const char *path, Strings *files, Error *error) {
    Effect *effect = NEW(Effect);
    effect->name = path_stem(path);
    bool ok = read_effect(effect, path, error);
    for (size_t i = 0; i < effect->source.files.count; i++)
        strings_intern(files, effect->source.files.items[i]);
    if (ok)
        return effect;
    effect_free(effect);
    return NULL;
}

void effect_free(Effect *effect) {
    if (!effect)
        return;
    ARRAY_EACH (RenderRule, rule, effect->rules)
        conditions_free(&rule->conditions);
    free(effect->rules.items);
    free(effect->declarations.items);
    params_free(&effect->params);
    outline_free(&effect->outline);
    source_free(&effect->source);
    free(effect->summary);
    free(effect->name);
    free(effect);
}

unsigned effect_render_modes(const Effect *effect, const Value *values) {
    unsigned modes = 0;
    ARRAY_EACH (const RenderRule, rule, effect->rules)
        modes |= conditions_hold(&rule->conditions, values) ? rule->modes : 0;
    return modes;
}

int effect_main_texture(const Effect *effect) {
    for (size_t i = 0; i < effect->params.count; i++)
        if (effect->params.items[i].role == TEXTURE_MAIN)
            return (int)i;
    return -1;
}
