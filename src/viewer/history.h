/* Scenes that were on show, to go back to. */
#pragma once

#include "viewer/document.h"

/* Every value is kept, and the subject too, because the preset file may be saved over in the meantime. */
typedef struct {
    Recipe recipe;
    char *model, *image;
} Snapshot;

/* The caller frees with snapshot_free(). */
Snapshot snapshot_take(const Scene *scene);
/* One that composes to it, with the files as they are now. The caller frees with recipe_free(). */
Recipe snapshot_recipe(const Snapshot *snapshot);
bool snapshot_restore(const Snapshot *snapshot, Document *document, Error *error);
void snapshot_free(Snapshot *snapshot);

/* All zeros is empty. */
typedef struct {
    ARRAY(Snapshot) steps;
    size_t current;
} History;

/* Ends a step, if the scene has changed since the last. All that happens between two calls is one step. */
void history_mark(History *history, const Scene *scene);
/* For a change that is not the user's to undo, such as a reload. */
void history_amend(History *history, const Scene *scene);
/* The step before (-1) or after (1), or NULL. history_move() then makes it current. */
const Snapshot *history_peek(const History *history, int direction);
void history_move(History *history, int direction, const Scene *scene);
void history_free(History *history);
