/* What the panel lists, and what can be done to it. The keys and the mouse both go through here, so
 * whatever one can do, so can the other. */
#pragma once

#include "viewer/state.h"
#include "viewer/tuning.h"

typedef struct {
    RowKind kind;
    size_t index; /* a Picker, a scene parameter or an ExportParam */
    Dial dial;
    Value value; /* with the numbers that "auto" stands for; its path is borrowed */
    bool is_tuned;
} Row;

/* Valid until the scene is replaced, which setting a picker does. */
typedef struct {
    Params pickers;
    ARRAY(Row) list;
    size_t selected;
} Rows;

/* The caller frees with rows_free(). */
Rows rows_list(Viewer *viewer);
void rows_free(Rows *rows);

void row_select(Viewer *viewer, const Row *row, int component);
void row_set(Viewer *viewer, const Row *row, const Value *value);
void row_reset(Viewer *viewer, const Row *row);
/* One press of Left (-1) or Right (1), on the selected component. */
void row_step(Viewer *viewer, const Row *row, int direction, Pace pace);
/* Opens the text field, or for a texture, the browser. The row is selected. */
void row_begin_typing(Viewer *viewer, const Row *row);
/* Takes a value as --set would, or one number for the selected component. */
void row_set_text(Viewer *viewer, const Row *row, const char *text);
