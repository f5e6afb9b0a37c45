/* The playhead, and the bar under the view that shows it within the loop. */
#pragma once

#include "viewer/state.h"

void playhead_advance(Playhead *playhead, double seconds);
/* Slower (-1) or faster (1). */
void playhead_shift_speed(Playhead *playhead, int direction);
void timeline_show(Viewer *viewer);
