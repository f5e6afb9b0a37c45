/* The control on the right of a row: a slider, a switch, a menu, a colour or a texture slot. */
#pragma once

#include "viewer/rows.h"

/* What the user did to a control. It is carried out after the panel is laid out, as it may replace the scene.
 */
typedef struct {
    enum {
        GESTURE_NONE,
        GESTURE_SELECT,
        GESTURE_SET,
        GESTURE_TYPE,
        GESTURE_TYPED,
        GESTURE_RESET,
        GESTURE_DROP
    } kind;
    int component;
    Value value;
} Gesture;

float control_height(const Row *row);
/* `selected_component` is -1 unless the row is selected. */
Gesture control_show(Viewer *viewer, const Row *row, Box box, int selected_component);
