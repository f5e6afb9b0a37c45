#include "scene/recipe.h"

#include "asset/image.h"
#include "scene/catalog.h"

FileKind recipe_file_kind(const char *path) {
    if (path_has_extension(path, ".glsl .frag"))
        return FILE_EFFECT;
    if (path_has_extension(path, ".ini"))
        return FILE_PRESET;
    return image_is_file(path) ? FILE_IMAGE : FILE_MODEL;
}

char **recipe_slot(Recipe *recipe, FileKind kind) {
    char **slots[] = {
        [FILE_IMAGE] = &recipe->image,
        [FILE_MODEL] = &recipe->model,
        [FILE_EFFECT] = &recipe->effect,
        [FILE_PRESET] = &recipe->preset,
    };
    return slots[kind];
}

void recipe_name_file(Recipe *recipe, FileKind kind, const char *path) {
    char **slot = recipe_slot(recipe, kind);
    char *reference = catalog_as_path(path);
    free(*slot);
    *slot = reference;
}

void recipe_add_setting(Recipe *recipe, const char *name, const char *value, int line) {
    ARRAY_PUSH(recipe->settings, (Setting){string_copy(name), string_copy(value), line});
}

/* With no name, all of them. */
static void drop_settings(Recipe *recipe, const char *name) {
    size_t kept = 0;
    ARRAY_EACH (Setting, setting, recipe->settings) {
        if (name && !string_equal(setting->name, name)) {
            recipe->settings.items[kept++] = *setting;
        } else {
            free(setting->name);
            free(setting->value);
        }
    }
    recipe->settings.count = kept;
}

void recipe_drop_setting(Recipe *recipe, const char *name) {
    drop_settings(recipe, name);
}

void recipe_clear_settings(Recipe *recipe) {
    drop_settings(recipe, NULL);
}

bool recipe_names_equal(const Recipe *a, const Recipe *b) {
    return string_equal(a->effect, b->effect) && string_equal(a->preset, b->preset) &&
           string_equal(a->model, b->model) && string_equal(a->image, b->image);
}

bool recipe_equal(const Recipe *a, const Recipe *b) {
    bool equal = recipe_names_equal(a, b) && a->settings.count == b->settings.count;
    for (size_t i = 0; equal && i < a->settings.count; i++)
        equal = string_equal(a->settings.items[i].name, b->settings.items[i].name) &&
                string_equal(a->settings.items[i].value, b->settings.items[i].value);
    return equal;
}

Recipe recipe_copy_names(const Recipe *recipe) {
    return (Recipe){
        .effect = string_copy(recipe->effect),
        .preset = string_copy(recipe->preset),
        .model = string_copy(recipe->model),
        .image = string_copy(recipe->image),
    };
}

Recipe recipe_copy(const Recipe *recipe) {
    Recipe copy = recipe_copy_names(recipe);
    ARRAY_EACH (const Setting, setting, recipe->settings)
        recipe_add_setting(&copy, setting->name, setting->value, setting->line);
    return copy;
}

void recipe_free(Recipe *recipe) {
    recipe_clear_settings(recipe);
    free(recipe->settings.items);
    free(recipe->effect);
    free(recipe->preset);
    free(recipe->model);
    free(recipe->image);
    *recipe = (Recipe){0};
}
