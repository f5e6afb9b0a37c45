/* An effect: one GLSL file and what it declares. */
#pragma once

#include "effect/outline.h"
#include "effect/param.h"
#include "effect/source.h"

enum { EFFECT_MOST_PARAMS = 1024, EFFECT_MOST_TEXTURES = 16 };

/* The words of "#pragma render_mode". With none, alpha blends, back faces are culled and depth is used. */
typedef enum {
    MODE_BLEND_ADD = 1 << 0,
    MODE_BLEND_DISABLED = 1 << 1,
    MODE_CULL_DISABLED = 1 << 2,
    MODE_CULL_FRONT = 1 << 3,
    MODE_DEPTH_DRAW_NEVER = 1 << 4,
    MODE_DEPTH_TEST_DISABLED = 1 << 5,
    MODE_FOG_DISABLED = 1 << 6,
} RenderMode;

typedef struct {
    unsigned modes;
    Conditions conditions;
} RenderRule;

/* Where a parameter was declared. */
typedef struct {
    size_t line;
    Span keyword, name;
    bool is_alone; /* the only name of its statement, and the only statement with that name */
} Declaration;

typedef struct {
    char *name;    /* the file's, without its extension */
    char *summary; /* its first comment line, or NULL */
    Source source;
    Outline outline;
    uint64_t hash; /* of the text */

    Params params;
    ARRAY(Declaration) declarations; /* one for each parameter */
    ARRAY(RenderRule) rules;

    bool is_shadertoy; /* it fills the frame and has no use for a model */
    bool has_vertex;
    bool has_period;
    bool has_moving_box;
    bool may_discard, may_set_depth;
} Effect;

/* Adds each file that it wants to `files`, whether or not it succeeds. Returns NULL and fills `error`
 * if the declarations are at fault; the GLSL itself is judged when it is compiled. */
Effect *effect_load(const char *path, Strings *files, Error *error);
void effect_free(Effect *effect);

/* The RenderMode bits in force with these values. */
unsigned effect_render_modes(const Effect *effect, const Value *values);
/* The index of the texture that receives the subject's image, or -1. */
int effect_main_texture(const Effect *effect);
