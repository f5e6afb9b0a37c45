/* How a name that a user typed meets a real one: case, underscores and hyphens do not count. */
#pragma once

#include "base/text.h"

bool names_match(const char *a, const char *b);
/* Typing slips between the two: letters added, dropped, changed or swapped. */
int names_distance(const char *a, const char *b);
/* The index of the exact spelling, else of the first match, else -1. */
int names_find(const Strings *names, const char *typed);
/* Fills `error` with "unknown <kind> '<typed>'" and the nearest of `names`. Returns false. */
bool names_reject(const Strings *names, const char *kind, const char *typed, Error *error);
