#include "cli/command.h"

#include "effect/value.h"
#include "scene/catalog.h"

#include <ctype.h>
#include <string.h>

void command_add_option(Strings *words, const char *option, char *value) {
    strings_push(words, string_copy(option));
    strings_push(words, value);
}

/* Paths are made absolute, so that the command works in any folder. */
static void add_reference(Strings *words, const char *option, const char *reference) {
    if (reference)
        command_add_option(words, option,
                           catalog_is_path(reference) ? path_absolute(reference) : string_copy(reference));
}

void command_add_scene(Strings *words, const Scene *scene) {
    if (scene->named.image)
        strings_push(words, path_absolute(scene->named.image));
    add_reference(words, "--effect", scene->named.effect);
    add_reference(words, "--model", scene->named.model);
    if (strcmp(scene->named.preset, PRESET_DEFAULT) != 0)
        add_reference(words, "--preset", scene->named.preset);
    for (size_t i = 0; i < scene->count; i++) {
        if (!scene_is_tuned(scene, i))
            continue;
        const Value *value = &scene->values[i];
        char *text = value->path ? path_absolute(value->path) : value_format(scene_param(scene, i), value);
        command_add_option(words, "--set", string_format("%s=%s", scene_param(scene, i)->name, text));
        free(text);
    }
}

static bool needs_quotes(const char *word) {
    for (const char *c = word; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_-+=,./:", *c))
            return true;
    return *word == '\0';
}

char *command_quote(const Strings *words) {
    Text line = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *quote = needs_quotes(word) ? "'" : "";
        text_printf(&line, "%s%s", i > 0 ? " " : "", quote);
        for (const char *c = word; *c; c++)
            text_add(&line, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
        text_append(&line, quote);
    }
    return text_take(&line);
}
