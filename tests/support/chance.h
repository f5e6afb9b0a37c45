/* Random choices that are the same for the same seed. */
#pragma once

#include "base/text.h"

typedef struct {
    uint64_t state;
} Chance;

size_t chance_below(Chance *chance, size_t limit);
#define CHANCE_PICK(chance, array) ((array)[chance_below(chance, COUNT_OF(array))])

/* `text` with a few pieces dropped, repeated or replaced by odd ones. The caller frees. */
char *chance_mangle(Chance *chance, const char *text);
