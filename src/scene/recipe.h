/* A scene as people state it: names, paths and NAME=VALUE. The command line, a preset file and a step of
 * undo are each a recipe; scene_compose() turns one into a scene. */
#pragma once

#include "base/text.h"

typedef struct {
    char *name, *value;
    int line; /* in a preset file; 0 otherwise */
} Setting;

/* All zeros names nothing. The recipe owns its strings; each may be NULL. */
typedef struct {
    char *effect, *preset, *model; /* a name or a path */
    char *image;
    ARRAY(Setting) settings;
} Recipe;

typedef enum { FILE_IMAGE, FILE_MODEL, FILE_EFFECT, FILE_PRESET } FileKind;

/* Effects and presets are known by extension, images by content; anything else is tried as a model. */
FileKind recipe_file_kind(const char *path);
/* The field that names a file of this kind. */
char **recipe_slot(Recipe *recipe, FileKind kind);
/* Puts the file in its slot. */
void recipe_name_file(Recipe *recipe, FileKind kind, const char *path);

void recipe_add_setting(Recipe *recipe, const char *name, const char *value, int line);
void recipe_drop_setting(Recipe *recipe, const char *name);
void recipe_clear_settings(Recipe *recipe);
/* Whether the two name the same effect, preset and subject. */
bool recipe_names_equal(const Recipe *a, const Recipe *b);
bool recipe_equal(const Recipe *a, const Recipe *b);
/* The names without the settings. The caller frees with recipe_free(). */
Recipe recipe_copy_names(const Recipe *recipe);
Recipe recipe_copy(const Recipe *recipe);
void recipe_free(Recipe *recipe);
