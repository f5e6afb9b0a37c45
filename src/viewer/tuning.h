/* How far a key press or a drag moves a number. */
#pragma once

#include "effect/param.h"

typedef enum { PACE_FINE, PACE_NORMAL, PACE_COARSE } Pace;

/* A parameter with no range is scaled by `magnitude`, the size of its usual values. */
typedef struct {
    const Param *param;
    double magnitude;
} Dial;

/* The next (1) or previous (-1) of `count` things in a ring. */
size_t index_beside(size_t index, int direction, size_t count);

/* How much a drag across the whole slider adds. */
double dial_span(const Dial *dial);
/* Keeps a move from `from` within the range, or if it began outside, from straying further. */
double dial_limit(const Dial *dial, double from, double to);
/* Rounds away the digits that a drag cannot mean. */
double dial_round(const Dial *dial, double number, Pace pace);
/* One press of Left (-1) or Right (1). Switches and choices go round. */
double dial_step(const Dial *dial, double number, int direction, Pace pace);
