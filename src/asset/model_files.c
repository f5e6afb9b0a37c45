#include "asset/model_files.h"

#include "base/file.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static char *percent_decoded(const char *uri) {
    Text text = {0};
    for (const char *c = uri; *c; c++) {
        bool is_escape = c[0] == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]);
        char byte = (char)(is_escape ? strtol((char[]){c[1], c[2], '\0'}, NULL, 16) : *c);
        text_add(&text, &byte, 1);
        c += is_escape ? 2 : 0;
    }
    return text_take(&text);
}

static bool is_file(const char *path) {
    return file_exists(path) && !file_is_folder(path);
}

static char *find_any_case(const char *folder, const char *name) {
    Strings names = folder_list(folder);
    char *path = NULL;
    for (size_t i = 0; i < names.count && !string_equal(path ? path_name(path) : NULL, name); i++) {
        if (strcasecmp(names.items[i], name) == 0) {
            free(path);
            path = path_join(folder, names.items[i]);
        }
    }
    strings_free(&names);
    return path;
}

static char *find_spelling(const char *model_path, const char *spelling) {
    char *path = path_beside(model_path, spelling);
    if (is_file(path))
        return path;
    char *named_folder = path_folder(path);
    string_assign(&path, NULL);
    const char *const folders[] = {NULL, ".", "textures", "Textures", "../textures"};
    for (size_t i = 0; i < COUNT_OF(folders) && !path; i++) {
        char *folder = folders[i] ? path_beside(model_path, folders[i]) : string_copy(named_folder);
        path = find_any_case(folder, path_name(spelling));
        if (path && !is_file(path))
            string_assign(&path, NULL);
        free(folder);
    }
    free(named_folder);
    return path;
}

char *model_file_find(const char *model_path, const char *written) {
    char *plain = path_with_forward_slashes(written), *decoded = percent_decoded(plain);
    char *path = find_spelling(model_path, plain);
    if (!path && strcmp(plain, decoded) != 0)
        path = find_spelling(model_path, decoded);
    free(decoded);
    free(plain);
    return path;
}

typedef struct {
    struct aiFile handle; /* first, so that Assimp's pointer is ours */
    FILE *stream;
    long start; /* after any BOM */
    size_t size;
} OpenFile;

static size_t read_file(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, ((OpenFile *)handle)->stream);
}

static size_t tell_file(struct aiFile *handle) {
    const OpenFile *file = (OpenFile *)handle;
    return (size_t)(ftell(file->stream) - file->start);
}

static size_t size_of_file(struct aiFile *handle) {
    return ((OpenFile *)handle)->size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    const OpenFile *file = (OpenFile *)handle;
    long target = (long)offset + (origin == aiOrigin_SET ? file->start : 0);
    return fseek(file->stream, target, (int)origin) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* Assimp has put the model's folder before the name that the model gave. */
static char *resolve(const ModelFiles *files, const char *asked) {
    if (is_file(asked))
        return string_copy(asked);
    size_t folder_length = (size_t)(path_name(files->model_path) - files->model_path);
    return model_file_find(files->model_path,
                           asked +
                               (strncmp(asked, files->model_path, folder_length) == 0 ? folder_length : 0));
}

static struct aiFile *open_file(struct aiFileIO *io, const char *asked, const char *mode) {
    ModelFiles *files = (ModelFiles *)(void *)io->UserData;
    char *path = mode[0] == 'r' ? resolve(files, asked) : NULL;
    size_t known = files->files->count;
    bool is_new = strings_intern(files->files, path ? path : asked) == known;
    FILE *stream = path ? file_open(path) : NULL;
    free(path);
    if (!stream)
        return NULL;

    OpenFile *file = NEW(OpenFile);
    char first[3] = {0};
    file->handle = (struct aiFile){
        .ReadProc = read_file, .TellProc = tell_file, .FileSizeProc = size_of_file, .SeekProc = seek_file};
    file->stream = stream;
    file->start = fread(first, 1, 3, stream) == 3 && memcmp(first, "\xef\xbb\xbf", 3) == 0 &&
                          !path_has_extension(asked, ".bin")
                      ? 3
                      : 0;
    fseek(stream, 0, SEEK_END);
    file->size = tell_file(&file->handle);
    seek_file(&file->handle, 0, aiOrigin_SET);
    files->total_bytes += is_new ? file->size : 0;
    if (files->on_growth)
        files->on_growth(files->total_bytes);
    return &file->handle;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    fclose(((OpenFile *)handle)->stream);
    free(handle);
}

struct aiFileIO model_files_io(ModelFiles *files) {
    return (struct aiFileIO){.OpenProc = open_file, .CloseProc = close_file, .UserData = (aiUserData)files};
}
