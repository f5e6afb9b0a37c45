/* Joins the host's GLSL and an effect's into complete shaders. The host's part comes first, so that
 * nothing that an effect defines can change it. */
#pragma once

#include "effect/effect.h"

typedef enum { STAGE_VERTEX, STAGE_FRAGMENT } Stage;

/* What the fragment shader writes. */
typedef enum {
    SHADER_FINAL,    /* the finished pixel, over the backdrop: for a sprite, which is one layer */
    SHADER_LAYER,    /* a premultiplied colour to blend: for a model */
    SHADER_PORTABLE, /* the effect's straight colour, with every comment and uniform kept: for export */
    SHADER_TIMING,   /* a table of what the effect says about time, one number a pixel */
} ShaderPurpose;

/* The rows of that table. The cycle of parameter i is in row ROW_CYCLES + i. */
enum { ROW_PERIOD, ROW_MOVING_BOX, ROW_CYCLES };

/* What shows through the subject. glsl/host/backdrop.glsl has the same numbers. */
typedef enum { BACKDROP_CLEAR, BACKDROP_SOLID, BACKDROP_CHECKER } Backdrop;

enum { SHADER_SAMPLES = 4 }; /* the default, and a number that every llvmpipe offers */

typedef struct {
    ShaderPurpose purpose;
    unsigned modes; /* RenderMode bits */
    bool is_sprite;
    int fog_mode;
    Backdrop backdrop;
    bool has_halo;
    bool reads_samples; /* the model's layer has SHADER_SAMPLES for each pixel, which takes GLSL ES 3.10 */
    bool is_bare;       /* the subject without the effect */
} ShaderOptions;

typedef struct {
    Text text;
    size_t first_effect_line; /* counted from 0 */
} Shader;

/* Switches and choices become constants, because a software renderer runs both sides of every branch.
 * The caller frees `text`. */
Shader shader_assemble(const Effect *effect, const Value *values, const ShaderOptions *options, Stage stage);
/* Differs whenever shader_assemble() would. */
uint64_t shader_key(const Effect *effect, const Value *values, const ShaderOptions *options);
/* One of the host's own shaders, such as "composite.frag". The caller frees. */
char *shader_of_host(const char *name, const ShaderOptions *options);

/* Turns a compiler's log into a message with the file, line and text of the first fault. Returns false. */
bool shader_explain(const Shader *shader, const Effect *effect, const char *log, Error *error);
