/* The window. */
#pragma once

#include "cli/options.h"

/* Returns when the user quits. */
bool viewer_run(const Options *options, Error *error);
