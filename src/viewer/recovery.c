#include "viewer/recovery.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "scene/preset.h"

#include <string.h>

enum { MOST_KEPT = 50 };

Recovery recovery_open(void) {
    Error error;
    Recovery recovery = {.folder = system_state_folder(&error), .stamp = system_session_stamp()};
    Strings names = recovery.folder ? folder_list(recovery.folder) : (Strings){0};
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(recovery.folder, names.items[i]);
        if (path_has_extension(path, ".ini") && i + MOST_KEPT < names.count)
            file_remove(path);
        else if (path_has_extension(path, ".ini"))
            strings_intern(&recovery.earlier, path);
        free(path);
    }
    strings_free(&names);
    return recovery;
}

bool recovery_keep(const Recovery *recovery, const Scene *scene, Error *error) {
    bool is_tuned = false;
    for (size_t i = 0; i < scene->count; i++)
        is_tuned |= scene_is_tuned(scene, i);
    if (!recovery->folder)
        return !is_tuned ||
               error_set(
                   error,
                   "cannot keep unsaved tuning: there is no folder for it under XDG_STATE_HOME or HOME");
    unsigned which = (unsigned)hash_bytes(0, scene->effect_path, strlen(scene->effect_path)) & 0xffff;
    char *path =
        string_format("%s/%s-%s-%04x.ini", recovery->folder, recovery->stamp, scene->effect->name, which);
    bool ok = !is_tuned || preset_save(scene, path, error);
    if (!is_tuned)
        file_remove(path);
    free(path);
    return ok;
}

void recovery_free(Recovery *recovery) {
    free(recovery->folder);
    free(recovery->stamp);
    strings_free(&recovery->earlier);
}
