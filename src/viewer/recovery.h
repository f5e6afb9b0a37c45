/* Tuning that was not saved, kept as ordinary presets in the user's state folder: one for each effect
 * and each run. */
#pragma once

#include "scene/scene.h"

typedef struct {
    char *folder;    /* NULL if there is none to be had */
    char *stamp;     /* starts the names of this run's files */
    Strings earlier; /* other runs' files, oldest first */
} Recovery;

Recovery recovery_open(void);
/* Writes the scene if it differs from its preset, and otherwise removes what was written for it. */
bool recovery_keep(const Recovery *recovery, const Scene *scene, Error *error);
void recovery_free(Recovery *recovery);
