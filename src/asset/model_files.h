/* The files that a model refers to, as they really arrive: with backslashes, escapes, the wrong case, or
 * paths on the author's disk. */
#pragma once

#include "base/text.h"

#include <assimp/cfileio.h>

/* The existing file that `model_path` means by `written`, or NULL. The caller frees. */
char *model_file_find(const char *model_path, const char *written);

typedef struct {
    const char *model_path;
    Strings *files;                  /* receives every path that Assimp asks for */
    void (*on_growth)(size_t bytes); /* optional: told the total size of the files opened so far */
    size_t total_bytes;
} ModelFiles;

/* File access for Assimp. `files` outlives the import. */
struct aiFileIO model_files_io(ModelFiles *files);
