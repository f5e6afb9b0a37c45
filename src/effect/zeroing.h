/* In WebGL a variable starts at zero, and shaders written there count on it. Elsewhere it starts as garbage.
 */
#pragma once

#include "effect/source.h"

/* Gives 0 to each plain variable and `out` parameter that has no first value. No line moves. */
void zeroing_apply(Source *source);
