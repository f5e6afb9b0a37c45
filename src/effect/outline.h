/* The top level of a GLSL source: where its uniform declarations and its functions stand.
 * Everything else, mistakes included, is left to the driver's compiler. */
#pragma once

#include "base/text.h"

/* Offsets into the code. A token past the end has length 0. */
typedef struct {
    size_t start, end;
} Span;

typedef struct {
    Span whole, name;
    Span first_parameter; /* the first token of its type */
} Function;

typedef struct {
    ARRAY(Span) uniforms;   /* from "uniform" to the semicolon */
    ARRAY(Span) precisions; /* such as "precision mediump float;" */
    ARRAY(Function) functions;
} Outline;

/* `code` has no comments. The caller frees with outline_free(). */
Outline outline_scan(const char *code);
void outline_free(Outline *outline);

/* The first definition of a function, or NULL. `parameter` is its first parameter's type, or ")" if it
 * has none, or NULL for any. */
const Function *outline_find(const Outline *outline, const char *code, const char *name,
                             const char *parameter);
/* Blanks, in `copy`, the functions that neither `root` nor anything outside the functions can reach. */
void outline_keep_reachable(const Outline *outline, const char *code, const char *root, char *copy);

/* The first word, number or sign at or after `offset`, passing over preprocessor lines. */
Span token_at(const char *code, size_t offset);
bool token_is(const char *code, Span token, const char *text);
bool token_is_word(const char *code, Span token);
bool token_is_precision(const char *code, Span token);
/* The caller frees. */
char *token_text(const char *code, Span token);
