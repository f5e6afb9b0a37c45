/* PNG, fast. The same image gives the same bytes, on any number of cores. */
#pragma once

#include "asset/image.h"
#include "base/output.h"

/* Appends the file's bytes, using this thread alone. */
void png_encode(const Image *image, Text *bytes);
/* Uses every core. */
bool png_write(const Image *image, const char *path, Outputs *outputs, Error *error);
