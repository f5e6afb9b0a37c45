/* The effect, model and preset, offered as three parameters with choices. */
#pragma once

#include "viewer/state.h"

typedef enum { PICK_EFFECT, PICK_MODEL, PICK_PRESET, PICKER_COUNT } Picker;

/* Adds the three. Each one's `initial` is the choice that is on show. */
void pickers_declare(const Viewer *viewer, Params *params);
/* A choice that does not exist does nothing. */
void picker_pick(Viewer *viewer, Picker picker, size_t choice);
/* The next (1) or previous (-1) choice. */
void picker_step(Viewer *viewer, Picker picker, int direction);
