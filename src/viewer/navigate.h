/* Moving the camera and the light. Both are ordinary scene parameters, so they save and undo like any. */
#pragma once

#include "viewer/state.h"

/* `motion` is in logical units, as the mouse moves. A sprite cannot be orbited, and pans. */
void navigate_orbit(Viewer *viewer, Point motion);
void navigate_zoom(Viewer *viewer, float steps, Point toward);
void navigate_frame(Viewer *viewer);
/* The view's own mouse handling, and the ball that shows the light. */
void navigate_show(Viewer *viewer);
