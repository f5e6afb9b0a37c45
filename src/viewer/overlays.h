/* What floats over the view: messages, and the list of keys. */
#pragma once

#include "viewer/state.h"

void overlay_show_messages(Viewer *viewer);
void overlay_show_help(Viewer *viewer);
