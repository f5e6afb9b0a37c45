/* The panel on the right: its header, its rows and its Export button. */
#pragma once

#include "viewer/state.h"

void panel_show(Viewer *viewer);
