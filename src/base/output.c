#include "base/output.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool outputs_check(const Outputs *outputs, const char *path, Error *error) {
    for (size_t i = 0; outputs->inputs && i < outputs->inputs->count; i++)
        if (file_is_same(path, outputs->inputs->items[i]) && file_exists(path))
            return error_wrong_call(error, "refusing to write %s: it is one of the inputs", path);
    if (file_is_folder(path))
        return error_set(error, "cannot write %s: it is a folder", path);
    if (file_exists(path))
        return access(path, W_OK) == 0 || cannot_write(path, error);
    char *folder = path_folder(path);
    bool ok = file_is_folder(folder) ||
              error_set(error, "cannot write %s: the folder %s does not exist", path, folder);
    free(folder);
    return ok;
}

/* A draft has the permissions of the file that it will replace. */
static bool create_draft(const char *draft, const struct stat *replaced) {
    remove(draft);
    FILE *file = fopen(draft, "wxe");
    if (!file)
        return false;
    if (replaced)
        fchmod(fileno(file), replaced->st_mode & 0777);
    return fclose(file) == 0;
}

const char *outputs_draft(Outputs *outputs, const char *path, Error *error) {
    if (!outputs_check(outputs, path, error))
        return NULL;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        ARRAY_PUSH(outputs->drafts, (Draft){.path = string_copy(path)});
        return outputs->drafts.items[outputs->drafts.count - 1].path;
    }
    Draft draft = {.path = path_followed(path)};
    char *name = string_format(".glint-%ld-%zu.part", (long)getpid(), outputs->drafts.count);
    draft.draft = path_beside(draft.path, name);
    free(name);
    ARRAY_PUSH(outputs->drafts, draft);
    return create_draft(draft.draft, exists ? &status : NULL) || cannot_write(path, error) ? draft.draft
                                                                                           : NULL;
}

FILE *outputs_open(Outputs *outputs, const char *path, Error *error) {
    const char *draft = outputs_draft(outputs, path, error);
    /* Appending to the empty draft, since ext4 flushes a file that was truncated when it is closed. */
    FILE *file = draft ? fopen(draft, "abe") : NULL;
    if (draft && !file)
        cannot_write(path, error);
    return file;
}

bool outputs_close(FILE *file, const char *path, Error *error) {
    bool is_written = fflush(file) == 0 && !ferror(file);
    /* A rename over an older file sends the new one to the disk. Begun now, that overlaps with other work. */
    if (is_written && file_exists(path))
        sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
    return (fclose(file) == 0 && is_written) || cannot_write(path, error);
}

bool outputs_write(Outputs *outputs, const char *path, const Text *contents, Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    fwrite(text_string(contents), 1, contents->length, file);
    return outputs_close(file, path, error);
}

bool outputs_commit(Outputs *outputs, Error *error) {
    ARRAY_EACH (Draft, draft, outputs->drafts) {
        if (draft->draft && rename(draft->draft, draft->path) != 0)
            return cannot_write(draft->path, error);
        string_assign(&draft->draft, NULL);
    }
    return true;
}

void outputs_free(Outputs *outputs) {
    ARRAY_EACH (Draft, draft, outputs->drafts) {
        if (draft->draft)
            remove(draft->draft);
        free(draft->draft);
        free(draft->path);
    }
    free(outputs->drafts.items);
    *outputs = (Outputs){0};
}
