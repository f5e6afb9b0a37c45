#include "viewer/history.h"

#include "scene/catalog.h"

#include <string.h>

enum { MOST_STEPS = 1000 };

Snapshot snapshot_take(const Scene *scene) {
    Snapshot snapshot = {scene_recipe(scene, RECIPE_WHOLE), string_copy(scene->model),
                         string_copy(scene->image)};
    free(snapshot.recipe.effect);
    snapshot.recipe.effect = catalog_reference(scene->effect_path);
    return snapshot;
}

static bool has_subject(const Snapshot *snapshot, const char *model, const char *image) {
    return string_equal(snapshot->model, model) && string_equal(snapshot->image, image);
}

static bool composes_to_subject(const Snapshot *snapshot, const Recipe *recipe) {
    Error error;
    Scene *scene = scene_sketch(recipe, COMPOSE_LENIENT, &error);
    bool ok = scene && has_subject(snapshot, scene->model, scene->image);
    scene_free(scene);
    return ok;
}

Recipe snapshot_recipe(const Snapshot *snapshot) {
    Recipe recipe = recipe_copy(&snapshot->recipe);
    if (composes_to_subject(snapshot, &recipe))
        return recipe;
    string_assign(&recipe.preset, NULL);
    if (!composes_to_subject(snapshot, &recipe)) {
        free(recipe.model);
        recipe.model = catalog_reference(snapshot->model);
        string_assign(&recipe.image, snapshot->image);
    }
    return recipe;
}

bool snapshot_restore(const Snapshot *snapshot, Document *document, Error *error) {
    Snapshot shown = snapshot_take(document->scene);
    bool is_same_scene = recipe_names_equal(&shown.recipe, &snapshot->recipe) &&
                         has_subject(snapshot, shown.model, shown.image);
    snapshot_free(&shown);
    if (is_same_scene)
        return document_apply(document, &snapshot->recipe, error);
    Recipe recipe = snapshot_recipe(snapshot);
    bool ok = document_open(document, &recipe, error);
    recipe_free(&recipe);
    return ok;
}

void snapshot_free(Snapshot *snapshot) {
    recipe_free(&snapshot->recipe);
    free(snapshot->model);
    free(snapshot->image);
    *snapshot = (Snapshot){0};
}

void history_mark(History *history, const Scene *scene) {
    Snapshot now = snapshot_take(scene);
    if (history->steps.count > 0 &&
        recipe_equal(&now.recipe, &history->steps.items[history->current].recipe)) {
        snapshot_free(&now);
        return;
    }
    while (history->steps.count > history->current + 1)
        snapshot_free(&history->steps.items[--history->steps.count]);
    if (history->steps.count == MOST_STEPS) {
        snapshot_free(&history->steps.items[0]);
        memmove(history->steps.items, history->steps.items + 1, --history->steps.count * sizeof(Snapshot));
    }
    history->current = history->steps.count;
    ARRAY_PUSH(history->steps, now);
}

void history_amend(History *history, const Scene *scene) {
    snapshot_free(&history->steps.items[history->current]);
    history->steps.items[history->current] = snapshot_take(scene);
}

const Snapshot *history_peek(const History *history, int direction) {
    size_t step = history->current + (size_t)direction;
    return step < history->steps.count ? &history->steps.items[step] : NULL;
}

void history_move(History *history, int direction, const Scene *scene) {
    history->current += (size_t)direction;
    history_amend(history, scene);
}

void history_free(History *history) {
    ARRAY_EACH (Snapshot, step, history->steps)
        snapshot_free(step);
    free(history->steps.items);
    *history = (History){0};
}
