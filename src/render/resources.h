/* The model and the textures that a scene names. */
#pragma once

#include "gpu/mesh.h"
#include "render/skins.h"
#include "scene/camera.h"

typedef struct {
    char *path;
    uint64_t stamp; /* of all its files */
    Model model;    /* its geometry is freed once uploaded */
    Mesh mesh;
} Shape;

/* What one scene is drawn with. */
typedef struct {
    Shape *shape;
    size_t slot_count; /* the effect's textures, in order, and then the subject's own picture */
    Skin **skins;      /* slot_count for each part of the model */
    Subject subject;
} Outfit;

/* All zeros is ready for use. */
typedef struct {
    Outfit outfit;
    Outfit loaded; /* awaits its upload */
    ARRAY(Shape *) shapes;
    Skins skins;
    unsigned upload_count;
} Resources;

/* Reads what is new or has changed, and adds the files that it wants to `files`, and whole lines to
 * `warnings`. Needs no GL, so it can run on another thread while the driver starts. */
bool resources_load(Resources *resources, const Scene *scene, Strings *files, Text *warnings, Error *error);
/* Sends what was loaded to the GPU. Only if that succeeds does it become the outfit, and are the user's
 * files that it does not need freed. */
bool resources_upload(Resources *resources, Error *error);
void resources_free(Resources *resources);

/* The slot of a texture parameter. */
size_t outfit_slot(const Effect *effect, size_t param);
