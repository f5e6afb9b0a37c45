/* Where a scene is seen from. */
#pragma once

#include "asset/model.h"
#include "scene/scene.h"

#include <cglm/struct.h>

/* What the camera needs to know of the loaded subject. */
typedef struct {
    Bounds bounds;
    int width, height; /* of a sprite's picture; 0 if there is none */
} Subject;

typedef struct {
    vec3s position, target;
    vec3s right, up, back;
    /* Clip position = to_clip * (point - origin). The origin keeps a model that lies far out precise. */
    mat4s to_clip;
    vec3s origin;
    vec2s sprite_size; /* as a share of the frame's width and height */
} Camera;

/* `aspect` is the frame's width over its height. Any values give a usable camera. */
Camera camera_of(const Scene *scene, const Subject *subject, float aspect);
/* The part of the frame that the extent can cover: left, bottom, right and top, from 0 to 1. */
vec4s camera_coverage(const Camera *camera, const Extent *extent);
float subject_aspect(const Subject *subject);
vec3s value_vec3(const Value *value);
