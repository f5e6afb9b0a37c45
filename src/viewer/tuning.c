#include "viewer/tuning.h"

#include "effect/value.h"

#include <math.h>

static double power_of_ten_below(double number) {
    return pow(10, floor(log10(number) + 1e-9));
}

size_t index_beside(size_t index, int direction, size_t count) {
    return count > 0 ? (index + count + (size_t)direction) % count : 0;
}

double dial_span(const Dial *dial) {
    const Param *param = dial->param;
    if (param->has_range)
        return param->high - param->low;
    double span = param->is_color ? 1 : 2 * (dial->magnitude > 0 ? dial->magnitude : 1);
    return param->type->kind == PARAM_FLOAT ? span : fmax(span, 20);
}

double dial_limit(const Dial *dial, double from, double to) {
    const Param *param = dial->param;
    if (!param->has_range && !param->is_color)
        return to;
    double low = param->has_range ? param->low : 0, high = param->has_range ? param->high : 1;
    return CLAMP(to, fmin(low, from), fmax(high, from));
}

static double step_size(const Dial *dial, Pace pace) {
    double step = dial->param->step > 0 ? dial->param->step : power_of_ten_below(dial_span(dial) / 20);
    step *= pace == PACE_FINE ? 0.1 : pace == PACE_COARSE ? 10 : 1;
    return dial->param->type->kind == PARAM_FLOAT ? step : fmax(round(step), 1);
}

double dial_round(const Dial *dial, double number, Pace pace) {
    double grain = dial->param->step > 0 ? step_size(dial, pace) : step_size(dial, pace) / 10;
    return value_representable(dial->param, round(number / grain) * grain);
}

double dial_step(const Dial *dial, double number, int direction, Pace pace) {
    const Param *param = dial->param;
    size_t count = param->type->kind == PARAM_BOOL ? 2 : param->choices.count;
    if (count > 0)
        return (double)index_beside((size_t)number, direction, count);
    /* Rounding keeps 0.1 + 0.2 at 0.3. */
    double step = step_size(dial, pace), moved = number + direction * step;
    double grain = power_of_ten_below(fmax(fabs(number), step)) * 1e-6;
    return value_representable(param, dial_limit(dial, number, round(moved / grain) * grain));
}
