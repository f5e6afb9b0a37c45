/* What the user does with scenes: going between effects, presets and subjects, and back. Each
 * effect keeps its values while another is shown, and the user's own subject goes along. */
#pragma once

#include "viewer/history.h"
#include "viewer/recovery.h"

typedef struct {
    char *effect;  /* a name or a path */
    Snapshot left; /* as it was when another took its place; empty if it has not been shown */
    char *file;    /* the preset that it was opened from or saved to */
    bool is_file_made_up;
} Desk;

typedef struct {
    Document document;
    History history;
    Recovery recovery;
    ARRAY(Desk) desks;   /* the built-in effects, then those that the user opened */
    char *opened_preset; /* where an effect with no file of its own is saved */
    Recipe own_subject;  /* the last model and image of the user's that were on show */
    unsigned kept_revision;
} Session;

/* The document already shows its first scene. */
void session_begin(Session *session);
void session_free(Session *session);
/* That of the effect on show; valid until another effect is opened. */
Desk *session_desk(Session *session);

bool session_pick_effect(Session *session, const char *effect, Error *error);
bool session_pick_preset(Session *session, const char *preset, Error *error);
/* With both NULL, the preset's own subject comes back. */
bool session_pick_subject(Session *session, const char *model, const char *image, Error *error);
bool session_open_file(Session *session, const char *path, Error *error);
bool session_reload(Session *session, Error *error);

/* `direction` is -1 to undo and 1 to redo. */
bool session_travel(Session *session, int direction, Error *error);
/* Keeps unsaved tuning for a later run, if there is any that is not kept yet. */
bool session_keep(Session *session, Error *error);
/* Brings back the newest tuning that was left unsaved. */
bool session_recover(Session *session, Error *error);
