#include "scene/stage.h"

#include "effect/hints.h"

static const Declared declarations[STAGE_PARAM_COUNT] = {
    [VIEW_BACKGROUND] = {"View", "view.background", "vec4",
                         "source_color = 0,0,0,0 \"The colour behind the subject; alpha 0 is transparent\""},
    [VIEW_HALO] =
        {"View", "view.halo", "vec4",
         "source_color = 1,1,1,0 \"A pool of light in the middle of the background; alpha is its strength\""},
    [VIEW_SAMPLES] =
        {"View", "view.samples", "int",
         "hint_range(1, 8) hint_label(Antialiasing) = 4 \"Antialiasing samples for a model; 1 is off\""},
    [VIEW_FILTER] = {"View", "view.filter", "int",
                     "hint_enum(trilinear, bilinear, point) \"Texture filter: bilinear has no mipmaps, point "
                     "keeps pixel art crisp\""},
    [CAMERA_POSITION] = {"Camera", "camera.position", "vec3",
                         "hint_auto \"Where the camera is, in the model's units; auto frames the model\""},
    [CAMERA_TARGET] = {"Camera", "camera.target", "vec3",
                       "hint_auto \"What the camera looks at; auto is the middle of the model\""},
    [CAMERA_FOV] =
        {"Camera", "camera.fov", "float",
         "hint_range(10, 120, 1) hint_label(Field of view) = 35 \"Vertical field of view, in degrees\""},
    [CAMERA_ZOOM] = {"Camera", "camera.zoom", "float",
                     "hint_range(0.1, 8, 0.05) = 1 \"Size of a sprite; 1 fits the frame\""},
    [CAMERA_PAN] = {"Camera", "camera.pan", "vec2",
                    "hint_range(-1, 1) \"How far a sprite is moved, in its own width and height\""},
    [LIGHT_DIRECTION] =
        {"Light", "light.direction", "vec3",
         "hint_range(-1, 1) = 0.45,0.6,0.8 \"The direction toward the light, of any length\""},
    [LIGHT_COLOR] = {"Light", "light.color", "vec3",
                     "source_color hint_label(Colour) = 1,0.957,0.839 \"The colour of the light\""},
    [LIGHT_AMBIENT] = {"Light", "light.ambient", "vec3",
                       "source_color = 0.212,0.227,0.259 \"The light that reaches every side\""},
    [FOG_MODE] =
        {"Fog", "fog.mode", "int",
         "hint_enum(off, linear, exp, exp2) \"How fog thickens with depth along the view direction\""},
    [FOG_COLOR] = {"Fog", "fog.color", "vec3",
                   "source_color hint_label(Colour) show_if(fog.mode = linear | exp | exp2) = 0.5,0.5,0.5 "
                   "\"The colour of the fog\""},
    [FOG_DENSITY] =
        {"Fog", "fog.density", "float",
         "hint_range(0, 1) show_if(fog.mode = exp | exp2) = 0.1 \"Thickness of exp and exp2 fog\""},
    [FOG_START] =
        {"Fog", "fog.start", "float",
         "hint_range(0, 20) show_if(fog.mode = linear) = 0 \"The depth at which linear fog begins\""},
    [FOG_END] = {"Fog", "fog.end", "float",
                 "hint_range(0, 20) show_if(fog.mode = linear) = 10 \"The depth at which linear fog hides "
                 "everything\""},
};

Params stage_params(void) {
    Params params = {0};
    for (size_t i = 0; i < STAGE_PARAM_COUNT; i++)
        hints_declare(&params, &declarations[i]);
    return params;
}

bool stage_frames_subject(StageParam param) {
    return param < LIGHT_DIRECTION;
}

bool stage_applies(StageParam param, bool is_sprite) {
    if (is_sprite)
        return param != VIEW_SAMPLES && param != CAMERA_POSITION && param != CAMERA_TARGET &&
               param != CAMERA_FOV;
    return param != CAMERA_ZOOM && param != CAMERA_PAN;
}
