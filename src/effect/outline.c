#include "effect/outline.h"

#include "effect/source.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static Span any_token_at(const char *code, size_t offset) {
    size_t start = (size_t)(string_skip_space(code + offset) - code), end = start;
    while (is_word_character(code[end]))
        end++;
    return (Span){start, end > start || code[start] == '\0' ? end : start + 1};
}

Span token_at(const char *code, size_t offset) {
    Span token = any_token_at(code, offset);
    while (code[token.start] == '#') {
        size_t end = token.start;
        while (code[end] && (code[end] != '\n' || code[end - 1] == '\\'))
            end++;
        token = any_token_at(code, end);
    }
    return token;
}

bool token_is(const char *code, Span token, const char *text) {
    return token.end - token.start == strlen(text) && memcmp(code + token.start, text, strlen(text)) == 0;
}

bool token_is_word(const char *code, Span token) {
    return is_word_character(code[token.start]) && !isdigit((unsigned char)code[token.start]);
}

bool token_is_precision(const char *code, Span token) {
    return token_is(code, token, "lowp") || token_is(code, token, "mediump") ||
           token_is(code, token, "highp");
}

char *token_text(const char *code, Span token) {
    return string_slice(code + token.start, token.end - token.start);
}

/* Reads one declaration or definition and returns its end. */
static size_t scan_statement(Outline *outline, const char *code, Span first) {
    Function function = {.whole = first};
    Span previous = {0}, token = first;
    bool is_uniform = false, is_function = false;
    for (int depth = 0; token.end > token.start; previous = token, token = token_at(code, token.end)) {
        char sign = code[token.start];
        is_uniform |= depth == 0 && token_is(code, token, "uniform");
        if (sign == '(' && function.name.end == 0) {
            function.name = previous;
            function.first_parameter = token_at(code, token.end);
        }
        is_function |= depth == 0 && sign == '{' && token_is(code, previous, ")");
        depth += (sign == '{') - (sign == '}');
        if (depth <= 0 && (sign == ';' || (sign == '}' && (is_function || depth < 0))))
            break;
    }
    function.whole.end = token.end;
    while (token_is(code, function.first_parameter, "in") ||
           token_is(code, function.first_parameter, "const"))
        function.first_parameter = token_at(code, function.first_parameter.end);
    if (is_uniform)
        ARRAY_PUSH(outline->uniforms, function.whole);
    else if (token_is(code, first, "precision"))
        ARRAY_PUSH(outline->precisions, function.whole);
    else if (is_function)
        ARRAY_PUSH(outline->functions, function);
    return token.end;
}

Outline outline_scan(const char *code) {
    Outline outline = {0};
    for (Span token = token_at(code, 0); token.end > token.start;)
        token = token_at(code, scan_statement(&outline, code, token));
    return outline;
}

void outline_free(Outline *outline) {
    free(outline->uniforms.items);
    free(outline->precisions.items);
    free(outline->functions.items);
    *outline = (Outline){0};
}

const Function *outline_find(const Outline *outline, const char *code, const char *name,
                             const char *parameter) {
    ARRAY_EACH (const Function, function, outline->functions) {
        Span first = function->first_parameter;
        bool takes_none = string_equal(parameter, ")") && token_is(code, first, "void");
        if (token_is(code, function->name, name) &&
            (!parameter || takes_none || token_is(code, first, parameter)))
            return function;
    }
    return NULL;
}

static bool are_same_word(const char *code, Span a, Span b) {
    return a.end - a.start == b.end - b.start && memcmp(code + a.start, code + b.start, a.end - a.start) == 0;
}

/* Marks every function that `span` names, and those that they name. */
static void mark_named(const Outline *outline, const char *code, Span span, bool *reached) {
    for (Span token = any_token_at(code, span.start); token.start < span.end;
         token = any_token_at(code, token.end)) {
        for (size_t i = 0; token_is_word(code, token) && i < outline->functions.count; i++) {
            if (!reached[i] && are_same_word(code, token, outline->functions.items[i].name)) {
                reached[i] = true;
                mark_named(outline, code, outline->functions.items[i].whole, reached);
            }
        }
    }
}

void outline_keep_reachable(const Outline *outline, const char *code, const char *root, char *copy) {
    bool *reached = NEW_ARRAY(bool, outline->functions.count);
    mark_named(outline, code, outline_find(outline, code, root, NULL)->name, reached);
    size_t gap_start = 0;
    ARRAY_EACH (const Function, function, outline->functions) { /* a macro may call a function */
        mark_named(outline, code, (Span){gap_start, function->whole.start}, reached);
        gap_start = function->whole.end;
    }
    for (size_t i = 0; i < outline->functions.count; i++)
        if (!reached[i])
            source_blank(copy, outline->functions.items[i].whole.start,
                         outline->functions.items[i].whole.end);
    free(reached);
}
