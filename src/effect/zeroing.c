#include "effect/zeroing.h"

#include "effect/outline.h"
#include "effect/param.h"

#include <string.h>

static bool is_sign(const char *code, Span token, const char *signs) {
    return token.end > token.start && strchr(signs, code[token.start]);
}

/* NULL unless the token is a number, vector or matrix type. */
static const char *type_at(const char *code, Span token) {
    char *word = token_text(code, token);
    const ParamType *type = param_type_find(word);
    free(word);
    return type && type->kind != PARAM_TEXTURE ? type->name : NULL;
}

/* "a, b = f(1, 2), c;" Returns the last token that it read. */
static Span zero_variables(const char *code, const char *type, Span name, Insertions *insertions) {
    for (;;) {
        Span token = token_at(code, name.end);
        if (!token_is_word(code, name) || !is_sign(code, token, ",;=["))
            return name;
        if (is_sign(code, token, ",;"))
            ARRAY_PUSH(*insertions, (Insertion){name.end, string_format(" = %s(0)", type)});
        for (int depth = 0; token.end > token.start && !is_sign(code, token, depth > 0 ? ";{}" : ",;{}");
             token = token_at(code, token.end))
            depth += is_sign(code, token, "([") - is_sign(code, token, ")]");
        if (!is_sign(code, token, ","))
            return token;
        name = token_at(code, token.end);
    }
}

static void zero_parameter(const char *code, Span keyword, Text *assignments) {
    Span type = token_at(code, keyword.end), name = token_at(code, type.end);
    if (type_at(code, type) && is_sign(code, token_at(code, name.end), ",)"))
        text_printf(assignments, " %.*s = %s(0);", (int)(name.end - name.start), code + name.start,
                    type_at(code, type));
}

void zeroing_apply(Source *source) {
    const char *code = text_string(&source->code);
    Insertions insertions = {0};
    Text assignments = {0}; /* for the body that follows the parameters being read */
    bool starts_statement = true, in_struct = false;
    for (Span previous = {0}, token = token_at(code, 0); token.end > token.start;
         previous = token, token = token_at(code, token.end)) {
        const char *type = starts_statement && !in_struct ? type_at(code, token) : NULL;
        if (type && token_is_word(code, token_at(code, token.end)))
            token = zero_variables(code, type, token_at(code, token.end), &insertions);
        else if (token_is(code, token, "out"))
            zero_parameter(code, token, &assignments);
        if (is_sign(code, token, "{") && assignments.length > 0)
            ARRAY_PUSH(insertions, (Insertion){token.end, text_take(&assignments)});
        if (is_sign(code, token, ";"))
            text_free(&assignments);
        in_struct = token_is(code, token, "struct") || (in_struct && !is_sign(code, token, "}"));
        starts_statement = is_sign(code, token, ";{}") ||
                           (is_sign(code, token, "(") && token_is(code, previous, "for")) ||
                           (starts_statement && token_is_precision(code, token));
    }
    text_free(&assignments);
    source_insert(source, &insertions);
}
