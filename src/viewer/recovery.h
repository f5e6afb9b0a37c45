/* Tuning that was not saved, kept as ordinary presets in the user's state folder. Each effect has one file
 * that follows it through a run; what would otherwise be written over is shelved in a file of its own. */
#pragma once

#include "scene/scene.h"

typedef struct {
    char *folder;    /* NULL if there is none to be had */
    char *stamp;     /* starts the names of this run's files */
    Strings waiting; /* the files that can be recovered, the next one last */
    int shelved_count;
} Recovery;

Recovery recovery_open(void);
/* Writes the scene if it differs from its preset, and otherwise removes what was written for it. */
bool recovery_keep(const Recovery *recovery, const Scene *scene, Error *error);

typedef enum { RECOVER_NEXT, RECOVER_LAST } RecoveryTurn;

/* Sets aside what was kept for this scene's effect, if anything, before other values take its place. */
void recovery_shelve(Recovery *recovery, const Scene *scene, RecoveryTurn turn);
/* Sets aside the scene itself. */
bool recovery_shelve_copy(Recovery *recovery, const Scene *scene, Error *error);
void recovery_free(Recovery *recovery);
