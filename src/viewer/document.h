/* The scene on show, loaded and ready to draw. A change that cannot be loaded leaves it as it was. */
#pragma once

#include "render/renderer.h"
#include "scene/compose.h"
#include "viewer/watch.h"

/* All zeros is empty. */
typedef struct {
    Scene *scene;
    Renderer renderer;
    Watch watch;
    Recipe dormant; /* tuning that the files, as they stand, have no use for; a later save may */
    Text warnings;  /* whole lines that the user has yet to see */
    double loop;    /* seconds, or 0 if the effect has no period */
    bool is_loop_stale;
    unsigned revision; /* counts changes */
} Document;

/* Shows a scene that was composed from `files`, and takes ownership of it. */
bool document_show(Document *document, Scene *scene, Strings *files, Error *error);
bool document_open(Document *document, const Recipe *recipe, Error *error);
/* Reads the files again; tuned values stay. */
bool document_reload(Document *document, Error *error);

bool document_set(Document *document, size_t index, const Value *value, Error *error);
/* Applies a recipe's settings alone. */
bool document_apply(Document *document, const Recipe *recipe, Error *error);
/* For the stage's vectors and numbers, which cannot fail. */
void document_set_stage(Document *document, StageParam param, vec3s numbers);

double document_loop(Document *document);
Camera document_camera(const Document *document, float aspect);
void document_free(Document *document);
