/* --list and --params. */
#pragma once

#include "scene/scene.h"

#include <stdio.h>

void listing_print_catalog(FILE *stream);
void listing_print_params(FILE *stream, const Scene *scene);
