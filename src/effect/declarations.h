/* Turns an effect's uniforms into its parameters. */
#pragma once

#include "effect/effect.h"

/* Fills `params` and `declarations` from `source` and `outline`. */
bool declarations_read(Effect *effect, Error *error);
