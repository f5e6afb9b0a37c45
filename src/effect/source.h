/* GLSL with its #includes resolved, and the map from each line back to the file that it came from.
 * Drivers' own #line bookkeeping is unreliable, so none is used. */
#pragma once

#include "base/text.h"

enum { SOURCE_MOST_DEPTH = 32, SOURCE_MOST_FILES = 256, SOURCE_MOST_BYTES = 4 << 20 };

typedef struct {
    size_t offset; /* in `text` and `code` */
    size_t file;   /* in `files` */
    int number;    /* in that file, from 1 */
} SourceLine;

/* All zeros is empty. */
typedef struct {
    Text text; /* as written */
    Text code; /* the same, byte for byte, with spaces in place of comments */
    ARRAY(SourceLine) lines;
    Strings files;
} Source;

/* Appends a file. One that is already part of the source adds nothing. After a failure `files` still
 * lists every file that was wanted. */
bool source_append(Source *source, const char *path, Error *error);
void source_free(Source *source);

/* The index of the line that holds `offset`. */
size_t source_line_at(const Source *source, size_t offset);
/* The text after the "//" of a line, or NULL. The caller frees. */
char *source_line_comment(const Source *source, size_t line);
const char *source_line_file(const Source *source, size_t line);
/* Puts "file:line: " before the message and the line's text under it. Returns false. */
bool source_blame(const Source *source, size_t line, Error *error);

typedef struct {
    size_t offset;
    char *text; /* with no newline */
} Insertion;

typedef ARRAY(Insertion) Insertions;

/* Adds code to both `code` and `text`. The insertions are in order, and it frees them. */
void source_insert(Source *source, Insertions *insertions);
/* What follows "#word" on this line of code, or NULL if the line is something else. */
const char *source_directive(const char *line, const char *word);
/* Takes code out of both `code` and `text`. Comments stay. */
void source_erase(Source *source, size_t start, size_t end);
/* Overwrites code with spaces; every line stays where it is. */
void source_blank(char *code, size_t start, size_t end);
