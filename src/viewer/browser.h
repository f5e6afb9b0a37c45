/* Choosing a file: type a path, or pick from the folder's list, which narrows as you type. */
#pragma once

#include "viewer/state.h"

/* BROWSE_FOR_TEXTURE fills the selected row. */
void browser_open(Viewer *viewer, BrowsePurpose purpose);
void browser_close(Viewer *viewer);
void browser_move(Browser *browser, int direction);
void browser_show(Viewer *viewer);
void browser_free(Browser *browser);
