/* PNG, fast. The same image gives the same bytes, on any number of cores. */
#pragma once

#include "asset/image.h"
#include "base/output.h"

/* A picture and its compressed rows. */
typedef struct Png Png;

/* Keeps a copy of the image. The caller frees with png_free(), which allows NULL. */
Png *png_create(const Image *image);
void png_free(Png *png);

/* Appends the file's bytes, using this thread alone. Rows that are the same in `like`, which has the image's
 * size, are not compressed again. */
void png_encode(const Image *image, const Png *like, Text *bytes);
/* Uses every core. */
bool png_write(const Image *image, const char *path, Outputs *outputs, Error *error);
