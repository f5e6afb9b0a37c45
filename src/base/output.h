/* Files that appear whole or not at all. Each is written as a hidden draft beside its place; the drafts
 * of one job take their places together, once all are complete. */
#pragma once

#include "base/text.h"

#include <stdio.h>

typedef struct {
    char *path;
    char *draft; /* NULL for a device or pipe, which is written in place */
} Draft;

/* All zeros is ready for use. Not for two threads at once. */
typedef struct {
    const Strings *inputs; /* optional: files that must not be written over; outlives the outputs */
    ARRAY(Draft) drafts;
} Outputs;

/* Whether `path` can be written: its folder exists, and it is neither a folder nor one of the inputs. */
bool outputs_check(const Outputs *outputs, const char *path, Error *error);
/* Returns the file to write in place of `path`, for another program to fill; NULL on error.
 * It is valid until outputs_free(). */
const char *outputs_draft(Outputs *outputs, const char *path, Error *error);
/* The caller ends with outputs_close(). */
FILE *outputs_open(Outputs *outputs, const char *path, Error *error);
/* Reports any write that failed since the file was opened. */
bool outputs_close(FILE *file, const char *path, Error *error);
bool outputs_write(Outputs *outputs, const char *path, const Text *contents, Error *error);

bool outputs_commit(Outputs *outputs, Error *error);
/* Removes the drafts that were not committed. */
void outputs_free(Outputs *outputs);
