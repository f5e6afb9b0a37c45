/* What lies behind the subject. */
#pragma once

#include "render/cover.h"

bool backdrop_compile(Programs *programs, const ShaderOptions *options, Error *error);
/* Fills the frame, but may leave out the cover's bands, which the caller then fills. */
bool backdrop_draw(const Pass *pass, const Cover *cover, Error *error);
/* Fills the bands with a model's layer over the backdrop. The layer starts where the cover does. */
bool backdrop_compose(const Pass *pass, const Cover *cover, const Target *layer, Error *error);
