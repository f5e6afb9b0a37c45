/* The parameters that every scene has, whatever its effect. */
#pragma once

#include "effect/param.h"

typedef enum {
    VIEW_BACKGROUND,
    VIEW_HALO,
    VIEW_SAMPLES,
    VIEW_FILTER,
    CAMERA_POSITION,
    CAMERA_TARGET,
    CAMERA_FOV,
    CAMERA_ZOOM,
    CAMERA_PAN,
    LIGHT_DIRECTION,
    LIGHT_COLOR,
    LIGHT_AMBIENT,
    FOG_MODE,
    FOG_COLOR,
    FOG_DENSITY,
    FOG_START,
    FOG_END,
    STAGE_PARAM_COUNT,
} StageParam;

typedef enum { FILTER_TRILINEAR, FILTER_BILINEAR, FILTER_POINT } ViewFilter;

/* The caller frees with params_free(). */
Params stage_params(void);
/* Whether it is chosen to suit one subject: the view and the camera. */
bool stage_frames_subject(StageParam param);
bool stage_applies(StageParam param, bool is_sprite);
