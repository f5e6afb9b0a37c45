/* A model's parts overlap, so they are blended, premultiplied and antialiased, in a layer of their own. */
#pragma once

#include "render/cover.h"

/* Whether the layer is composed straight from its samples, with no step to average them first. */
bool layer_keeps_samples(const Scene *scene);
/* Returns the renderer's target that holds the model, from the cover's bottom left on, or NULL. */
const Target *layer_draw(const Pass *pass, const Cover *cover, Error *error);
