#include "effect/declarations.h"

#include "base/path.h"
#include "effect/hints.h"

#include <string.h>

#define GROUP_WORD "group_uniforms"
#define DEFAULT_GROUP "Effect"

typedef struct {
    Effect *effect;
    const char *code;
    char *group;
    size_t next_line; /* the first one not yet searched for a group */
    int texture_count;
} Reader;

/* What the host provides. An effect that declares one itself, out of habit, means the host's. */
static bool is_provided(const char *name, bool is_shadertoy) {
    static const char *const to_effects[] = {"TIME", "RESOLUTION"};
    static const char *const to_shadertoy[] = {
        "iTime",     "iTimeDelta",  "iFrame",       "iFrameRate",        "iResolution",
        "iDate",     "iSampleRate", "iMouse",       "iChannel0",         "iChannel1",
        "iChannel2", "iChannel3",   "iChannelTime", "iChannelResolution"};
    for (size_t i = 0; i < (is_shadertoy ? COUNT_OF(to_shadertoy) : COUNT_OF(to_effects)); i++)
        if (strcmp((is_shadertoy ? to_shadertoy : to_effects)[i], name) == 0)
            return true;
    return false;
}

static void follow_groups(Reader *reader, size_t up_to_line) {
    for (; reader->next_line < up_to_line; reader->next_line++) {
        char *comment = source_line_comment(&reader->effect->source, reader->next_line);
        if (comment && string_starts_with(comment, GROUP_WORD)) {
            const char *title = string_skip_space(comment + strlen(GROUP_WORD));
            string_assign(&reader->group, *title ? title : DEFAULT_GROUP);
        }
        free(comment);
    }
}

static bool finish_texture(Reader *reader, Param *param, size_t line, Error *error) {
    if (reader->texture_count++ == EFFECT_MOST_TEXTURES)
        return error_set(error, "too many textures; the limit is %d", EFFECT_MOST_TEXTURES);
    if (param->role == TEXTURE_FREE && effect_main_texture(reader->effect) < 0)
        param->role = TEXTURE_MAIN;
    if (param->initial.path) {
        char *path = path_beside(source_line_file(&reader->effect->source, line), param->initial.path);
        free(param->initial.path);
        param->initial.path = path;
    }
    return true;
}

static bool add_param(Reader *reader, const char *name, const ParamType *type, Declaration declaration,
                      Error *error) {
    Effect *effect = reader->effect;
    for (size_t i = 0; i < effect->params.count; i++) {
        if (strcmp(effect->params.items[i].name, name) == 0) { /* as in the two branches of an #if */
            effect->declarations.items[i].is_alone = false;
            return effect->params.items[i].type == type ||
                   error_set(error, "'%s' is declared with two types", name);
        }
    }
    if (effect->params.count == EFFECT_MOST_PARAMS)
        return error_set(error, "too many parameters; the limit is %d", EFFECT_MOST_PARAMS);

    Param param = param_create(name, type, reader->group);
    char *comment = source_line_comment(&effect->source, declaration.line);
    bool ok = hints_parse(&param, comment ? comment : "", error) &&
              (type->kind != PARAM_TEXTURE || finish_texture(reader, &param, declaration.line, error));
    free(comment);
    ARRAY_PUSH(effect->params, param);
    ARRAY_PUSH(effect->declarations, declaration);
    return ok || error_prepend(error, "%s: ", name);
}

/* A number, or a name that "#define N 4" or "const int N = 4;" has given to one; otherwise 0. */
static long constant_value(const char *code, Span token) {
    if (!token_is_word(code, token))
        return strtol(code + token.start, NULL, 0);
    char *name = token_text(code, token), *rest = NULL;
    const char *first = strstr(code, name);
    while ((first > code && !strchr(" \t", first[-1]) && first < code + token.start) ||
           !token_is(code, token_at(code, (size_t)(first - code)), name))
        first = strstr(first + 1, name);
    long value = strtol(first + strlen(name) + strspn(first + strlen(name), " \t="), &rest, 0);
    free(name);
    return strchr(";\n", rest[strspn(rest, " \t")]) ? value : 0;
}

/* Reads "[3]" if it stands at `token`, and moves past it. */
static bool read_array_length(const char *code, Span *token, long *length, Error *error) {
    if (!token_is(code, *token, "["))
        return true;
    Span number = token_at(code, token->end), closing = token_at(code, number.end);
    *length = constant_value(code, number);
    *token = token_at(code, closing.end);
    return (*length > 0 && token_is(code, closing, "]")) ||
           error_set(error, "the length of a uniform array must be a number, or a name for one");
}

/* Each element of an array is a parameter of its own. */
static bool add_elements(Reader *reader, const ParamType *type, long length, Declaration declaration,
                         Error *error) {
    char *name = token_text(reader->code, declaration.name);
    bool ok = length > 0 || add_param(reader, name, type, declaration, error);
    for (long i = 0; ok && i < length; i++) {
        char *element = string_format("%s[%ld]", name, i);
        ok = add_param(reader, element, type, declaration, error);
        free(element);
    }
    free(name);
    return ok;
}

static bool read_names(Reader *reader, Declaration declaration, const ParamType *type, Span token,
                       Error *error) {
    const char *code = reader->code;
    long shared_length = 0;
    if (!read_array_length(code, &token, &shared_length, error))
        return false;
    for (bool is_first = true;; is_first = false, token = token_at(code, token.end)) {
        long length = shared_length;
        if (!token_is_word(code, token))
            return error_set(error, "the uniform has no name");
        declaration.name = token;
        token = token_at(code, token.end);
        if (!read_array_length(code, &token, &length, error))
            return false;
        if (token_is(code, token, "=") || token_is(code, token, ":"))
            return error_set(
                error, "hints and the default go in a comment: 'uniform float x; // hint_range(0, 1) = 0.5'");
        bool is_last = token_is(code, token, ";");
        if (!is_last && !token_is(code, token, ","))
            return error_set(error, "a semicolon is missing after the uniform");
        declaration.is_alone = is_first && is_last && length == 0;
        declaration.line = source_line_at(&reader->effect->source, token.start);
        if (!add_elements(reader, type, length, declaration, error))
            return false;
        if (is_last)
            return true;
    }
}

static bool read_statement(Reader *reader, Span statement, Error *error) {
    const char *code = reader->code;
    Declaration declaration = {.keyword = token_at(code, statement.start)};
    if (!token_is(code, declaration.keyword, "uniform"))
        return error_set(error, "unexpected text before 'uniform'; is a semicolon missing?");
    Span token = token_at(code, declaration.keyword.end);
    if (token_is_precision(code, token))
        token = token_at(code, token.end);

    Span after_type = token_at(code, token.end);
    char *type_name = token_text(code, token), *first_name = token_text(code, after_type);
    const ParamType *type = param_type_find(type_name);
    bool is_users = !path_is_builtin(source_line_file(&reader->effect->source, reader->next_line));
    bool ok = true;
    if (is_users && is_provided(first_name, reader->effect->is_shadertoy))
        source_erase(&reader->effect->source, statement.start, statement.end);
    else if (type)
        ok = read_names(reader, declaration, type, after_type, error);
    else
        ok = error_set(error,
                       "a uniform cannot be a '%.80s'; use a float, int, uint or bool, a vector of them, "
                       "mat2 to mat4, or sampler2D",
                       type_name);
    free(first_name);
    free(type_name);
    return ok;
}

bool declarations_read(Effect *effect, Error *error) {
    Reader reader = {.effect = effect, .code = effect->source.code.data, .group = string_copy(DEFAULT_GROUP)};
    bool ok = true;
    for (size_t i = 0; ok && i < effect->outline.uniforms.count; i++) {
        Span statement = effect->outline.uniforms.items[i];
        size_t line = source_line_at(&effect->source, statement.start);
        follow_groups(&reader, line);
        ok = read_statement(&reader, statement, error) || source_blame(&effect->source, line, error);
    }
    for (size_t i = 0; ok && i < effect->params.count; i++)
        ok = conditions_resolve(&effect->params.items[i].shown_if, &effect->params, error) ||
             source_blame(&effect->source, effect->declarations.items[i].line, error);
    free(reader.group);
    return ok;
}
