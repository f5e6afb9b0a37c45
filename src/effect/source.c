#include "effect/source.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>

#define LIBRARY_PREFIX "glint/"
#define LIBRARY_FOLDER BUILTIN_PREFIX "lib"

/* The files being read, from the innermost out. */
typedef struct Chain {
    const char *path;
    const struct Chain *includer;
    int depth;
} Chain;

void source_blank(char *code, size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        code[i] = code[i] == '\n' ? '\n' : ' ';
}

void source_erase(Source *source, size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        if (source->code.data[i] != ' ' && source->code.data[i] != '\n')
            source->text.data[i] = source->code.data[i] = ' ';
}

static void insert_into(Text *text, const Insertions *insertions) {
    Text grown = {0};
    size_t done = 0;
    ARRAY_EACH (const Insertion, insertion, *insertions) {
        text_add(&grown, text->data + done, insertion->offset - done);
        text_append(&grown, insertion->text);
        done = insertion->offset;
    }
    text_append(&grown, text_string(text) + done);
    text_free(text);
    *text = grown;
}

void source_insert(Source *source, Insertions *insertions) {
    insert_into(&source->text, insertions);
    insert_into(&source->code, insertions);
    size_t passed = 0, shift = 0;
    ARRAY_EACH (SourceLine, line, source->lines) {
        for (; passed < insertions->count && insertions->items[passed].offset < line->offset; passed++)
            shift += strlen(insertions->items[passed].text);
        line->offset += shift;
    }
    ARRAY_EACH (Insertion, insertion, *insertions)
        free(insertion->text);
    free(insertions->items);
}

/* A comment that never closes is left for the compiler to report. */
static char *without_comments(const char *text) {
    char *code = string_copy(text);
    for (char *slash = strchr(code, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *closing = slash[1] == '*' ? strstr(slash + 2, "*/") : NULL;
        if (slash[1] == '/')
            source_blank(slash, 0, strcspn(slash, "\n"));
        else if (closing)
            source_blank(slash, 0, (size_t)(closing + 2 - slash));
        else if (slash[1] == '*')
            break;
    }
    return code;
}

const char *source_directive(const char *line, const char *word) {
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return string_starts_with(line, word) ? line + strlen(word) + strspn(line + strlen(word), " \t") : NULL;
}

/* A file beside the includer comes first, then glint's library. */
static char *find_include(const char *includer, const char *written) {
    char *name = path_with_forward_slashes(written);
    char *path = path_beside(includer, name);
    if (!file_exists(path) && string_starts_with(name, LIBRARY_PREFIX)) {
        free(path);
        path = path_join(LIBRARY_FOLDER, name + strlen(LIBRARY_PREFIX));
    }
    free(name);
    return path;
}

static bool check_include(const Source *source, const Chain *chain, const char *path, Error *error) {
    for (const Chain *link = chain; link; link = link->includer)
        if (file_is_same(link->path, path))
            return error_set(error, "include cycle: %s includes %s, which is still being read", chain->path,
                             path);
    if (chain->depth >= SOURCE_MOST_DEPTH)
        return error_set(error, "includes are nested too deeply; the limit is %d", SOURCE_MOST_DEPTH);
    if (source->files.count >= SOURCE_MOST_FILES)
        return error_set(error, "too many included files; the limit is %d", SOURCE_MOST_FILES);
    return true;
}

static bool append_file(Source *source, const Chain *chain, Error *error);

/* The #include is the last line of `source`. */
static bool include(Source *source, const Chain *chain, const char *argument, Error *error) {
    size_t line = source->lines.count - 1;
    char closing = *argument == '<' ? '>' : '"';
    size_t length =
        *argument == '<' || *argument == '"' ? strcspn(argument + 1, (char[]){closing, '\n', '\0'}) : 0;
    if (length == 0 || argument[length + 1] != closing) {
        error_set(error, "#include needs a file name in quotes");
        return source_blame(source, line, error);
    }
    char *written = string_slice(argument + 1, length);
    char *path = find_include(chain->path, written);
    bool ok = check_include(source, chain, path, error) &&
              append_file(source, &(Chain){path, chain, chain->depth + 1}, error);
    if (!ok && source->lines.count == line + 1)
        source_blame(source, line, error);
    free(path);
    free(written);
    return ok;
}

static bool append_lines(Source *source, const Chain *chain, const char *text, const char *code,
                         Error *error) {
    SourceLine line = {.file = source->files.count - 1};
    while (*text) {
        size_t length = strcspn(text, "\n") + 1;
        line.offset = source->text.length;
        line.number++;
        ARRAY_PUSH(source->lines, line);
        text_add(&source->text, text, length);
        text_add(&source->code, code, length);

        const char *included = source_directive(code, "include");
        if (included && !include(source, chain, included, error))
            return false;
        /* The host states the version, keeps to the core language and counts the lines itself. */
        if (included || source_directive(code, "version") || source_directive(code, "extension") ||
            source_directive(code, "line"))
            source_erase(source, line.offset, line.offset + length);
        text += length;
        code += length;
    }
    return true;
}

static bool append_file(Source *source, const Chain *chain, Error *error) {
    for (size_t i = 0; i < source->files.count; i++)
        if (file_is_same(source->files.items[i], chain->path))
            return true;
    strings_push(&source->files, string_copy(chain->path));
    char *text = file_read_text(chain->path, error);
    if (!text)
        return false;
    string_mend_spaces(text, strlen(text));
    char *code = without_comments(text);
    bool ok = source->text.length + strlen(text) <= SOURCE_MOST_BYTES
                  ? append_lines(source, chain, text, code, error)
                  : error_set(error, "%s: too much source; the limit is %d MiB", chain->path,
                              SOURCE_MOST_BYTES >> 20);
    free(code);
    free(text);
    return ok;
}

bool source_append(Source *source, const char *path, Error *error) {
    return append_file(source, &(Chain){.path = path}, error);
}

void source_free(Source *source) {
    text_free(&source->text);
    text_free(&source->code);
    free(source->lines.items);
    strings_free(&source->files);
    *source = (Source){0};
}

size_t source_line_at(const Source *source, size_t offset) {
    size_t low = 0, high = source->lines.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(source->lines.items[middle].offset <= offset ? &low : &high) = middle;
    }
    return low;
}

char *source_line_comment(const Source *source, size_t line) {
    size_t start = source->lines.items[line].offset;
    const char *text = source->text.data + start, *code = source->code.data + start;
    size_t length = strcspn(text, "\n"), code_end = length;
    while (code_end > 0 && strchr(" \t", code[code_end - 1]))
        code_end--;
    for (size_t i = code_end; i + 1 < length; i++)
        if (text[i] == '/' && text[i + 1] == '/')
            return string_trimmed(text + i + 2, length - i - 2);
    return NULL;
}

const char *source_line_file(const Source *source, size_t line) {
    return source->files.items[source->lines.items[line].file];
}

bool source_blame(const Source *source, size_t line, Error *error) {
    const SourceLine *place = &source->lines.items[line];
    const char *start = source->text.data + place->offset;
    char *text = string_trimmed(start, strcspn(start, "\n"));
    error_prepend(error, "%s:%d: ", source_line_file(source, line), place->number);
    error_append(error, "\n%5d | %.300s", place->number, text);
    error->is_wrong_call = false;
    free(text);
    return false;
}
