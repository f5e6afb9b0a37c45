#include "viewer/saving.h"

#include "base/file.h"
#include "base/path.h"
#include "scene/preset.h"

char *saving_new_name(const Session *session, const char *extension) {
    const char *subject = scene_subject(session->document.scene);
    char *stem = path_stem(subject ? subject : "glint");
    for (char *c = stem; *c; c++)
        *c = (char)(*c == '%' ? '_' : *c); /* it must not read as a frame counter */
    char *name = NULL;
    for (int number = 1; !name; number++) {
        const char *effect = session->document.scene->effect->name;
        char *base = number == 1 ? string_format("%s-%s", stem, effect)
                                 : string_format("%s-%s-%d", stem, effect, number);
        char *companion = string_format("%s.json", base);
        name = string_format("%s%s", base, extension);
        if (file_exists(name) || (path_has_extension(name, ".png") && file_exists(companion)))
            string_assign(&name, NULL);
        free(companion);
        free(base);
    }
    free(stem);
    return name;
}

/* What the file holds, if that is another effect or subject than the one on show. The caller frees. */
static Scene *other_work_in(const Session *session, const char *path) {
    Error unreadable;
    Scene *held = path && file_exists(path)
                      ? scene_sketch(&(Recipe){.preset = (char *)path}, COMPOSE_LENIENT, &unreadable)
                      : NULL;
    if (held && !(file_is_same(held->effect_path, session->document.scene->effect_path) &&
                  file_is_same(scene_subject(held), scene_subject(session->document.scene))))
        return held;
    scene_free(held);
    return NULL;
}

bool saving_save(Session *session, const char *path, Error *error) {
    Desk *desk = session_desk(session);
    const char *known = path ? path : desk->file ? desk->file : session->opened_preset;
    Scene *other = other_work_in(session, known);
    bool is_made_up = !known || (!path && desk->is_file_made_up);
    char *target = !known || (other && is_made_up) ? saving_new_name(session, ".ini") : string_copy(known);
    if (other && !is_made_up)
        recovery_shelve_copy(&session->recovery, other, error);
    scene_free(other);

    history_mark(&session->history, session->document.scene);
    bool ok = preset_save(session->document.scene, target, error);
    if (ok) {
        string_assign(&desk->file, target);
        desk->is_file_made_up = is_made_up;
        scene_rebase(session->document.scene, target);
        watch_add(&session->document.watch, &(Strings){.items = &target, .count = 1});
        history_amend(&session->history, session->document.scene);
        session->document.revision++;
    }
    free(target);
    return ok;
}
