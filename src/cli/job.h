/* A run with output options: no window, and every file or none. */
#pragma once

#include "cli/options.h"

bool job_run(const Options *options, Error *error);
