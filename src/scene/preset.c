#include "scene/preset.h"

#include "base/file.h"
#include "base/names.h"
#include "effect/value.h"
#include "scene/catalog.h"

#include <ini.h>
#include <string.h>

#define HEADER_SECTION "glint"

enum { LONGEST_LINE = 16384 };

typedef struct {
    const char *path;
    const char *next, *current; /* lines of the text */
    int line;
    int entry_count;
    Recipe *recipe;
    Error *error;
    bool failed;
} Reader;

char *preset_locate(const char *preset_path, const char *written) {
    if (*written == '\0')
        return string_copy(written);
    char *file = path_followed(preset_path);
    char *path = path_beside(file, written);
    char *unix_style = path_with_forward_slashes(path);
    if (!file_exists(path) && file_exists(unix_style))
        string_assign(&path, unix_style);
    free(unix_style);
    free(file);
    return path;
}

static char *unquote(const char *quoted) {
    Text text = {0};
    for (const char *c = quoted + 1; *c && *c != '"'; c++) {
        const char *escaped = c[0] == '\\' && c[1] ? strchr("\\\"nr", c[1]) : NULL;
        c += escaped != NULL;
        text_add(&text, escaped && *c == 'n' ? "\n" : escaped && *c == 'r' ? "\r" : c, 1);
    }
    return text_take(&text);
}

/* "2 ; fast" is 2, but "art ;v2.png" is a file if there is one by that name. */
static char *without_decoration(const char *preset_path, const char *written) {
    if (*written == '"')
        return unquote(written);
    size_t length = *written == ';' ? 0 : strlen(written);
    for (size_t i = length; i-- > 1;)
        if (strchr(";#", written[i]) && strchr(" \t", written[i - 1]))
            length = i;
    char *as_file = written[length] ? preset_locate(preset_path, written) : NULL;
    char *value = as_file && file_exists(as_file) ? string_copy(written) : string_trimmed(written, length);
    free(as_file);
    return value;
}

static bool read_reference(Reader *reader, char **slot, char *(*find)(const char *, Error *),
                           const char *value) {
    free(*slot);
    *slot = NULL;
    if (*value == '\0')
        return true;
    char *name = find && path_is_builtin(value) ? path_stem(value) : string_copy(value);
    *slot = !find || catalog_is_path(name) ? preset_locate(reader->path, name) : find(name, reader->error);
    free(name);
    return *slot;
}

static bool read_version(const char *value, Error *error) {
    double version = 0;
    if (!number_parse(value, &version, error))
        return error_prepend(error, "version: ");
    return version == PRESET_VERSION ||
           error_set(error, "the preset has format version '%s', and this glint reads version %d", value,
                     PRESET_VERSION);
}

static bool read_entry(Reader *reader, const char *section, const char *name, const char *value) {
    Recipe *recipe = reader->recipe;
    bool in_header = *section == '\0' || names_match(section, HEADER_SECTION);
    if (in_header && names_match(name, "version"))
        return read_version(value, reader->error);
    if (in_header && names_match(name, "effect"))
        return read_reference(reader, &recipe->effect, catalog_find_effect, value);
    if (in_header && names_match(name, "model"))
        return read_reference(reader, &recipe->model, catalog_find_model, value);
    if (in_header && names_match(name, "image"))
        return read_reference(reader, &recipe->image, NULL, value);
    recipe_add_setting(recipe, name, value, reader->line);
    return true;
}

static int on_entry(void *context, const char *section, const char *name, const char *written) {
    Reader *reader = context;
    char *value = without_decoration(reader->path, written);
    reader->failed = !read_entry(reader, section, name, value);
    reader->entry_count++;
    free(value);
    return !reader->failed;
}

static char *next_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (*reader->next == '\0')
        return NULL;
    reader->current = reader->next;
    reader->line++;
    size_t length = strcspn(reader->current, "\n");
    reader->next += length + 1;
    if (length >= (size_t)size) {
        reader->failed = !error_set(reader->error, "the line is too long; the limit is %d bytes", size - 1);
        return NULL;
    }
    memcpy(buffer, reader->current, length);
    buffer[length] = '\0';
    string_mend_spaces(buffer,
                       MIN(strcspn(buffer, "=") + 2, length)); /* further on, one may be in a file's name */
    return buffer;
}

bool preset_read(const char *path, Recipe *recipe, Error *error) {
    char *text = file_read_text(path, error);
    if (!text)
        return false;
    ini_allow_inline_comments = false;
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_max_line = LONGEST_LINE;

    Reader reader = {.path = path, .next = text, .current = text, .recipe = recipe, .error = error};
    if (ini_parse_stream(next_line, &reader, on_entry, &reader) != 0 && !reader.failed)
        reader.failed = !error_set(error, "'%.*s' is not 'name = value', a [section] or a ; comment",
                                   (int)MIN(strcspn(reader.current, "\n"), 80), reader.current);
    if (reader.entry_count == 0 && !reader.failed)
        reader.failed = !error_set(error, "the preset has no settings");
    if (reader.failed) {
        error_prepend(error, "%s:%d: ", path, reader.line);
        error->is_wrong_call = false;
    }
    free(text);
    return !reader.failed;
}

static void append_entry(Text *text, const char *name, const char *value) {
    size_t length = strlen(value);
    bool is_plain = !strpbrk(value, ";#\"\\\n\r") && string_skip_space(value) == value &&
                    (length == 0 || *string_skip_space(value + length - 1));
    text_printf(text, "%s =%s%s", name, length > 0 ? " " : "", is_plain ? value : "\"");
    for (const char *c = value; !is_plain && *c; c++) {
        text_append(text, strchr("\\\"\n\r", *c) ? "\\" : "");
        text_add(text, *c == '\n' ? "n" : *c == '\r' ? "r" : c, 1);
    }
    text_append(text, is_plain ? "\n" : "\"\n");
}

static void append_path(Text *text, const char *name, const char *path, const char *folder) {
    char *relative = path_relative(folder, path);
    append_entry(text, name, relative);
    free(relative);
}

static void append_reference(Text *text, const char *name, const char *path, const char *folder) {
    char *relative = strcmp(path, MODEL_SPRITE) == 0 ? string_copy(path) : path_relative(folder, path);
    char *reference = catalog_reference(relative);
    append_entry(text, name, reference);
    free(reference);
    free(relative);
}

static void append_scene(const Scene *scene, const char *path, Text *text) {
    char *file = path_followed(path), *folder = path_folder(file);
    text_printf(text, "[" HEADER_SECTION "]\nversion = %d\n", PRESET_VERSION);
    append_reference(text, "effect", scene->effect_path, folder);
    append_reference(text, "model", scene->model, folder);
    if (scene->image)
        append_path(text, "image", scene->image, folder);

    for (size_t i = 0; i < scene->count; i++) {
        if (i == scene_stage_index(scene, 0))
            text_append(text, "\n[scene]\n");
        else if (i == 0)
            text_append(text, "\n[effect]\n");
        const Param *param = scene_param(scene, i);
        char *value = value_format(param, &scene->values[i]);
        if (scene->values[i].path)
            append_path(text, param->name, value, folder);
        else
            append_entry(text, param->name, value);
        free(value);
    }
    free(folder);
    free(file);
}

/* The comment lines of the file that is being saved over. */
static void append_remarks(const char *path, Text *text) {
    Error none_yet;
    char *old = file_read_text(path, &none_yet);
    for (const char *line = old; line && *line; line += strcspn(line, "\n") + 1)
        if (strchr(";#", line[strspn(line, " \t")]))
            text_add(text, line, strcspn(line, "\n") + 1);
    free(old);
}

bool preset_write(const Scene *scene, const char *path, Outputs *outputs, Error *error) {
    Text text = {0};
    if (path_has_extension(path, ".ini")) /* not a device */
        append_remarks(path, &text);
    append_scene(scene, path, &text);
    bool ok = outputs_write(outputs, path, &text, error);
    text_free(&text);
    return ok;
}

bool preset_save(const Scene *scene, const char *path, Error *error) {
    Outputs outputs = {0};
    bool ok = preset_write(scene, path, &outputs, error) && outputs_commit(&outputs, error);
    outputs_free(&outputs);
    return ok;
}
