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
            strings_intern(&recovery.waiting, path);
        free(path);
    }
    strings_free(&names);
    return recovery;
}

/* A shelved file, numbered from 1, sorts before the one that follows the effect. The caller frees. */
static char *path_for(const Recovery *recovery, const Scene *scene, int shelf) {
    unsigned which = (unsigned)hash_bytes(0, scene->effect_path, strlen(scene->effect_path)) & 0xffff;
    return string_format("%s/%s-%04d-%s-%04x.ini", recovery->folder, recovery->stamp,
                         shelf > 0 ? shelf : 9999, scene->effect->name, which);
}

static bool check_folder(const Recovery *recovery, Error *error) {
    return recovery->folder ||
           error_set(error,
                     "cannot keep unsaved tuning: there is no folder for it under XDG_STATE_HOME or HOME");
}

bool recovery_keep(const Recovery *recovery, const Scene *scene, Error *error) {
    bool is_tuned = false;
    for (size_t i = 0; i < scene->count; i++)
        is_tuned |= scene_is_tuned(scene, i);
    if (!check_folder(recovery, error))
        return !is_tuned;
    char *path = path_for(recovery, scene, 0);
    bool ok = !is_tuned || preset_save(scene, path, error);
    if (!is_tuned)
        file_remove(path);
    free(path);
    return ok;
}

void recovery_shelve(Recovery *recovery, const Scene *scene, RecoveryTurn turn) {
    if (!recovery->folder)
        return;
    Strings *waiting = &recovery->waiting;
    char *kept = path_for(recovery, scene, 0),
         *shelved = path_for(recovery, scene, ++recovery->shelved_count);
    if (rename(kept, shelved) == 0) {
        size_t before = strings_intern(waiting, shelved);
        for (; turn == RECOVER_LAST && before > 0; before--) {
            char *other = waiting->items[before - 1];
            waiting->items[before - 1] = waiting->items[before];
            waiting->items[before] = other;
        }
    }
    free(shelved);
    free(kept);
}

bool recovery_shelve_copy(Recovery *recovery, const Scene *scene, Error *error) {
    if (!check_folder(recovery, error))
        return false;
    char *path = path_for(recovery, scene, ++recovery->shelved_count);
    bool ok = preset_save(scene, path, error);
    if (ok)
        strings_intern(&recovery->waiting, path);
    free(path);
    return ok;
}

void recovery_free(Recovery *recovery) {
    free(recovery->folder);
    free(recovery->stamp);
    strings_free(&recovery->waiting);
}
