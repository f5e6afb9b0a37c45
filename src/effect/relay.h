/* llvmpipe gathers each number of a fragment shader's uniforms one pixel at a time, in 25 instructions, but
 * reads a flat input in one. So the vertex shader is made to read them, and to hand them on. */
#pragma once

#include "base/text.h"

/* A uniform that is relayed is set under its name with this before it. */
#define RELAY_PREFIX "glint_relayed_"

typedef struct {
    char *vertex, *fragment;
} Relay;

/* Rewrites a pair of shaders that have no comments, so that as many lone floats and vectors as fit are
 * relayed. It does not follow the preprocessor, so the result may not compile. The caller frees both. */
Relay relay_uniforms(const char *vertex, const char *fragment);
