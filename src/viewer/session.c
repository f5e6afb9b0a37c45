#include "viewer/session.h"

#include "base/file.h"
#include "effect/value.h"
#include "scene/catalog.h"

static Scene *shown(const Session *session) {
    return session->document.scene;
}

static Desk *find_desk(Session *session, const char *effect) {
    ARRAY_EACH (Desk, desk, session->desks)
        if (string_equal(desk->effect, effect) ||
            (catalog_is_path(effect) && file_is_same(desk->effect, effect)))
            return desk;
    return NULL;
}

Desk *session_desk(Session *session) {
    char *effect = catalog_reference(shown(session)->effect_path);
    if (!find_desk(session, effect))
        ARRAY_PUSH(session->desks, (Desk){.effect = string_copy(effect)});
    Desk *desk = find_desk(session, effect);
    free(effect);
    return desk;
}

static bool is_users(const char *path) {
    return path && catalog_is_path(path) && !path_is_builtin(path);
}

/* The user's image, or one that they put in a sprite's main texture slot; otherwise NULL. */
static const char *own_picture(const Scene *scene) {
    int main = effect_main_texture(scene->effect);
    const char *slotted = main >= 0 && scene_is_sprite(scene) ? scene->values[main].path : NULL;
    return is_users(slotted) ? slotted : is_users(scene->image) ? scene->image : NULL;
}

static bool has_own_subject(const Scene *scene) {
    return own_picture(scene) || is_users(scene->model);
}

/* The subject that should stay when the effect or the preset changes: one that was named, or is the user's.
 */
static void name_subject(const Scene *scene, Recipe *recipe) {
    bool stays = scene->named.model || has_own_subject(scene);
    bool is_implied = own_picture(scene) && string_equal(scene->model, MODEL_SPRITE);
    free(recipe->model);
    recipe->model = stays && !is_implied ? catalog_reference(scene->model) : NULL;
    string_assign(&recipe->image, own_picture(scene));
}

typedef enum { TAKE_LOOK = 1, TAKE_FRAMING = 2 } Take;

static void take_tuning(const Scene *scene, unsigned takes, Recipe *recipe) {
    for (size_t i = 0; i < scene->count; i++) {
        bool is_framing = scene_belongs_to_subject(scene, i);
        /* How pixels are filtered and what lies behind them is a matter of taste, and goes with both. */
        bool is_taste =
            i == scene_stage_index(scene, VIEW_FILTER) || i == scene_stage_index(scene, VIEW_BACKGROUND);
        if (!scene_is_tuned(scene, i) || !(is_taste || takes & (is_framing ? TAKE_FRAMING : TAKE_LOOK)))
            continue;
        char *text = value_format(scene_param(scene, i), &scene->values[i]);
        recipe_add_setting(recipe, scene_param(scene, i)->name, text, 0);
        free(text);
    }
}

/* Called before anything replaces the scene. */
static void leave_desk(Session *session) {
    Error ignored; /* the next timed attempt reports it */
    session_keep(session, &ignored);
    Desk *desk = session_desk(session);
    snapshot_free(&desk->left);
    desk->left = snapshot_take(shown(session));
}

static bool arrive(Session *session, bool ok) {
    session_desk(session);
    if (has_own_subject(shown(session)))
        name_subject(shown(session), &session->own_subject);
    return ok;
}

/* Frees the recipe. */
static bool open_recipe(Session *session, Recipe *recipe, Error *error) {
    bool ok = document_open(&session->document, recipe, error);
    recipe_free(recipe);
    return arrive(session, ok);
}

static void note_preset_file(Session *session) {
    const char *path = shown(session)->preset_path;
    if (!is_users(path))
        return;
    string_assign(&session->opened_preset, path);
    string_assign(&session_desk(session)->file, path);
    session_desk(session)->is_file_made_up = false;
}

void session_begin(Session *session) {
    Strings effects = catalog_effects();
    for (size_t i = 0; i < effects.count; i++)
        ARRAY_PUSH(session->desks, (Desk){.effect = string_copy(effects.items[i])});
    strings_free(&effects);
    session->recovery = recovery_open();
    session->kept_revision = session->document.revision;
    note_preset_file(session);
    history_mark(&session->history, shown(session));
    arrive(session, true);
}

/* Shows the look of `scene` on another subject. */
static bool dress_subject(Session *session, const Scene *scene, const char *model, const char *image,
                          Error *error) {
    Recipe recipe = recipe_copy_names(&scene->named);
    string_assign(&recipe.model, model);
    string_assign(&recipe.image, image);
    take_tuning(scene, TAKE_LOOK, &recipe);
    if (is_users(scene->preset_path)) { /* the camera that it holds was for another subject */
        recipe_add_setting(&recipe, "camera.position", "auto", 0);
        recipe_add_setting(&recipe, "camera.target", "auto", 0);
    }
    return open_recipe(session, &recipe, error);
}

bool session_pick_subject(Session *session, const char *model, const char *image, Error *error) {
    return dress_subject(session, shown(session), model, image, error);
}

/* Shows a snapshot on `subject`, without loading the one that it had. */
static bool restore_onto(Session *session, const Snapshot *snapshot, const Recipe *subject, Error *error) {
    Recipe recipe = snapshot_recipe(snapshot), had = {0};
    Scene *scene = scene_sketch(&recipe, COMPOSE_LENIENT, error);
    if (scene)
        name_subject(scene, &had);
    bool is_same = string_equal(had.model, subject->model) && string_equal(had.image, subject->image);
    bool ok = scene && (is_same ? snapshot_restore(snapshot, &session->document, error)
                                : dress_subject(session, scene, subject->model, subject->image, error));
    scene_free(scene);
    recipe_free(&had);
    recipe_free(&recipe);
    return ok;
}

bool session_pick_effect(Session *session, const char *effect, Error *error) {
    Recipe recipe = {.effect = string_copy(effect)};
    name_subject(shown(session), &recipe);
    leave_desk(session);
    const Desk *desk = find_desk(session, recipe.effect);
    if (desk && desk->left.model) {
        bool ok = restore_onto(session, &desk->left, &recipe, error);
        recipe_free(&recipe);
        return ok;
    }
    /* The user's subject is seen as it was, whether that came from tuning or from a preset file. */
    for (StageParam param = 0; (recipe.model || recipe.image) && stage_frames_subject(param); param++) {
        if (!has_own_subject(shown(session)) &&
            !scene_is_tuned(shown(session), scene_stage_index(shown(session), param)))
            continue;
        const Param *declared = &shown(session)->stage.items[param];
        char *text = value_format(declared, scene_stage(shown(session), param));
        recipe_add_setting(&recipe, declared->name, text, 0);
        free(text);
    }
    return open_recipe(session, &recipe, error);
}

bool session_pick_preset(Session *session, const char *preset, Error *error) {
    Recipe recipe = {.preset = string_copy(preset)};
    if (!catalog_is_path(preset)) {
        recipe.effect = catalog_reference(shown(session)->effect_path);
        name_subject(shown(session), &recipe);
        if (recipe.model || recipe.image)
            take_tuning(shown(session), TAKE_FRAMING, &recipe);
    }
    leave_desk(session);
    bool ok = open_recipe(session, &recipe, error);
    if (ok) {
        recovery_shelve(&session->recovery, shown(session), RECOVER_NEXT);
        note_preset_file(session);
    }
    return ok;
}

bool session_open_file(Session *session, const char *path, Error *error) {
    Recipe named = {0};
    FileKind kind = recipe_file_kind(path);
    recipe_name_file(&named, kind, path);
    bool ok = kind == FILE_EFFECT   ? session_pick_effect(session, named.effect, error)
              : kind == FILE_PRESET ? session_pick_preset(session, named.preset, error)
                                    : session_pick_subject(session, named.model, named.image, error);
    recipe_free(&named);
    return ok;
}

bool session_reload(Session *session, Error *error) {
    history_mark(&session->history, shown(session));
    bool ok = document_reload(&session->document, error);
    history_amend(&session->history, shown(session));
    return arrive(session, ok);
}

bool session_travel(Session *session, int direction, Error *error) {
    history_mark(&session->history, shown(session));
    const Snapshot *step = history_peek(&session->history, direction);
    if (!step)
        return error_set(error, "nothing to %s", direction < 0 ? "undo" : "redo");
    leave_desk(session);
    if (!snapshot_restore(step, &session->document, error))
        return false;
    history_move(&session->history, direction, shown(session));
    return true;
}

bool session_keep(Session *session, Error *error) {
    if (session->kept_revision != session->document.revision &&
        !recovery_keep(&session->recovery, shown(session), error))
        return false;
    session->kept_revision = session->document.revision;
    return true;
}

/* If its own subject has gone, the tuning goes onto the one on show. */
static bool show_recovered(Session *session, const Scene *scene, Error *error) {
    Snapshot snapshot = snapshot_take(scene);
    Recipe subject = {0};
    string_assign(&snapshot.recipe.preset, NULL);
    name_subject(shown(session), &subject);
    leave_desk(session);
    bool ok = snapshot_restore(&snapshot, &session->document, error) ||
              restore_onto(session, &snapshot, &subject, error);
    recipe_free(&subject);
    snapshot_free(&snapshot);
    return arrive(session, ok);
}

bool session_recover(Session *session, Error *error) {
    Strings *waiting = &session->recovery.waiting;
    if (waiting->count == 0)
        return error_set(error, "there is no unsaved tuning to recover");
    char *path = waiting->items[--waiting->count];
    Scene *scene = scene_sketch(&(Recipe){.preset = path}, COMPOSE_LENIENT, error);
    bool ok = scene && show_recovered(session, scene, error);
    if (ok)
        recovery_shelve(&session->recovery, shown(session), RECOVER_LAST);
    if (ok && session_keep(session, error)) /* it is this run's to keep now */
        file_remove(path);
    scene_free(scene);
    free(path);
    return ok;
}

void session_free(Session *session) {
    ARRAY_EACH (Desk, desk, session->desks) {
        free(desk->effect);
        free(desk->file);
        snapshot_free(&desk->left);
    }
    free(session->desks.items);
    free(session->opened_preset);
    recipe_free(&session->own_subject);
    recovery_free(&session->recovery);
    history_free(&session->history);
    document_free(&session->document);
}
