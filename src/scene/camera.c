#include "scene/camera.h"

#include <math.h>

/* A sprite is drawn without perspective, but highlights and fog need an eye. */
static const float sprite_distance = 2;
/* The share of the frame that a framed model may fill. */
static const float frame_fill = 0.88F;
static const float thin_ratio = 0.3F;

vec3s value_vec3(const Value *value) {
    return (vec3s){{(float)value->numbers[0], (float)value->numbers[1], (float)value->numbers[2]}};
}

float subject_aspect(const Subject *subject) {
    return subject->height > 0 ? (float)subject->width / (float)subject->height : 1;
}

static void face(Camera *camera, vec3s back) {
    camera->back = glms_vec3_norm2(back) > 0 ? glms_vec3_normalize(back) : GLMS_ZUP;
    vec3s right = glms_vec3_cross(GLMS_YUP, camera->back);
    camera->right = glms_vec3_norm2(right) > 1e-12F ? glms_vec3_normalize(right) : GLMS_XUP;
    camera->up = glms_vec3_cross(camera->back, camera->right);
}

static Camera sprite_camera(const Scene *scene, const Subject *subject, float aspect) {
    Camera camera = {.position = {{0, 0, sprite_distance}}};
    face(&camera, GLMS_ZUP);
    float zoom = (float)scene_stage(scene, CAMERA_ZOOM)->numbers[0];
    float wider = subject_aspect(subject) / aspect;
    camera.sprite_size = (vec2s){{zoom * fminf(wider, 1), zoom * fminf(1 / wider, 1)}};
    camera.origin = glms_vec3_negate(value_vec3(scene_stage(scene, CAMERA_PAN)));
    camera.to_clip.m00 = 2 * sprite_distance * camera.sprite_size.x;
    camera.to_clip.m11 = 2 * sprite_distance * camera.sprite_size.y;
    camera.to_clip.m33 = sprite_distance;
    return camera;
}

/* Something flat is seen from its broad side; anything else from a little above and to the right. */
static vec3s flattering_direction(const Extent *extent) {
    vec3s size = glms_vec3_sub(extent->high, extent->low);
    if (size.z <= thin_ratio * fminf(size.x, size.y))
        return GLMS_ZUP;
    if (size.y <= thin_ratio * fminf(size.x, size.z))
        return (vec3s){{0, 1, 0.6F}};
    if (size.x <= thin_ratio * fminf(size.y, size.z) || size.z > 3 * fmaxf(size.x, size.y))
        return (vec3s){{1, 0.15F, 0.25F}};
    return (vec3s){{0.45F, 0.3F, 1}};
}

/* The nearer of the distances at which the hull and the ball around the model fit the frame. */
static float fitting_distance(const Camera *camera, const Bounds *bounds, float tangent, float aspect) {
    float for_box = 0;
    for (int i = 0; i < bounds->hull_count * EXTENT_CORNERS; i++) {
        vec3s corner = glms_vec3_sub(extent_corner(&bounds->hull[i / EXTENT_CORNERS], i % EXTENT_CORNERS),
                                     camera->target);
        float reach = fmaxf(fabsf(glms_vec3_dot(corner, camera->right)) / aspect,
                            fabsf(glms_vec3_dot(corner, camera->up)));
        for_box = fmaxf(for_box, glms_vec3_dot(corner, camera->back) + reach / (tangent * frame_fill));
    }
    float radius = bounds->radius + glms_vec3_distance(camera->target, extent_center(&bounds->whole));
    return fminf(for_box, radius / sinf(atanf(tangent * frame_fill * fminf(aspect, 1))));
}

static Camera model_camera(const Scene *scene, const Bounds *bounds, float aspect) {
    const Value *position = scene_stage(scene, CAMERA_POSITION), *target = scene_stage(scene, CAMERA_TARGET);
    float fov = glm_rad(glm_clamp((float)scene_stage(scene, CAMERA_FOV)->numbers[0], 0.1F, 179));
    Camera camera = {.origin = extent_center(&bounds->whole)};
    camera.target = target->is_auto ? camera.origin : value_vec3(target);
    if (position->is_auto) {
        face(&camera, flattering_direction(&bounds->whole));
        float distance = fitting_distance(&camera, bounds, tanf(fov / 2), aspect);
        camera.position = glms_vec3_add(camera.target, glms_vec3_scale(camera.back, distance));
    } else {
        camera.position = value_vec3(position);
        face(&camera, glms_vec3_sub(camera.position, camera.target));
    }

    /* The depth range hugs the model, with room for a vertex function to move it. */
    vec3s eye = glms_vec3_sub(camera.position, camera.origin);
    float depth = glms_vec3_dot(eye, camera.back), room = 4 * bounds->radius;
    float far = fmaxf(depth, 0) + room, near = fmaxf(depth - room, far / 2000);
    mat4s view = glms_look(eye, glms_vec3_negate(camera.back), camera.up);
    camera.to_clip = glms_mat4_mul(glms_perspective(fov, aspect, near, far), view);
    return camera;
}

Camera camera_of(const Scene *scene, const Subject *subject, float aspect) {
    return scene_is_sprite(scene) ? sprite_camera(scene, subject, aspect)
                                  : model_camera(scene, &subject->bounds, aspect);
}

vec4s camera_coverage(const Camera *camera, const Extent *extent) {
    vec4s box = {{1, 1, 0, 0}};
    for (int i = 0; i < EXTENT_CORNERS; i++) {
        vec4s clip = glms_mat4_mulv(camera->to_clip,
                                    glms_vec4(glms_vec3_sub(extent_corner(extent, i), camera->origin), 1));
        if (!(clip.w > 0))
            return (vec4s){{0, 0, 1, 1}};
        float x = glm_clamp_zo(0.5F + 0.5F * clip.x / clip.w),
              y = glm_clamp_zo(0.5F + 0.5F * clip.y / clip.w);
        box = (vec4s){{fminf(box.x, x), fminf(box.y, y), fmaxf(box.z, x), fmaxf(box.w, y)}};
    }
    return box;
}
