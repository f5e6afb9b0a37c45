#include "viewer/navigate.h"

#include "base/path.h"

#include <math.h>

static const float radians_per_unit = 0.008F, zoom_per_step = 1.12F, steepest_pitch = 1.55F;
static const float ball_side = 52;

static Document *document_of(Viewer *viewer) {
    return &viewer->session.document;
}

static void place_camera(Viewer *viewer, vec3s position, vec3s target) {
    document_set_stage(document_of(viewer), CAMERA_POSITION, position);
    document_set_stage(document_of(viewer), CAMERA_TARGET, target);
}

static void pan(Viewer *viewer, Point motion) {
    const Scene *scene = viewer_scene(viewer);
    Camera camera = viewer_camera(viewer);
    if (scene_is_sprite(scene)) {
        vec3s shift = {{motion.x / viewer->view.width / camera.sprite_size.x,
                        -motion.y / viewer->view.height / camera.sprite_size.y, 0}};
        document_set_stage(document_of(viewer), CAMERA_PAN,
                           glms_vec3_add(value_vec3(scene_stage(scene, CAMERA_PAN)), shift));
        return;
    }
    float fov = glm_rad((float)scene_stage(scene, CAMERA_FOV)->numbers[0]);
    float per_unit =
        2 * tanf(fov / 2) * glms_vec3_distance(camera.position, camera.target) / viewer->view.height;
    vec3s shift = glms_vec3_muladds(camera.up, motion.y * per_unit,
                                    glms_vec3_scale(camera.right, -motion.x * per_unit));
    place_camera(viewer, glms_vec3_add(camera.position, shift), glms_vec3_add(camera.target, shift));
}

void navigate_orbit(Viewer *viewer, Point motion) {
    if (scene_is_sprite(viewer_scene(viewer))) {
        pan(viewer, motion);
        return;
    }
    Camera camera = viewer_camera(viewer);
    float yaw = atan2f(camera.back.x, camera.back.z) - motion.x * radians_per_unit;
    float pitch = glm_clamp(asinf(glm_clamp(camera.back.y, -1, 1)) + motion.y * radians_per_unit,
                            -steepest_pitch, steepest_pitch);
    vec3s back = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    place_camera(viewer,
                 glms_vec3_muladds(back, glms_vec3_distance(camera.position, camera.target), camera.target),
                 camera.target);
}

void navigate_zoom(Viewer *viewer, float steps, Point toward) {
    const Scene *scene = viewer_scene(viewer);
    float factor = powf(zoom_per_step, steps);
    if (!scene_is_sprite(scene)) {
        Camera camera = viewer_camera(viewer);
        float radius = document_of(viewer)->renderer.resources.outfit.subject.bounds.radius;
        float distance = glm_clamp(glms_vec3_distance(camera.position, camera.target) / factor, radius / 100,
                                   radius * 1000);
        place_camera(viewer, glms_vec3_muladds(camera.back, distance, camera.target), camera.target);
        return;
    }
    /* The point under the pointer stays there. */
    Point middle = box_center(viewer->view);
    float zoom = glm_clamp((float)scene_stage(scene, CAMERA_ZOOM)->numbers[0] * factor, 0.02F, 500);
    pan(viewer, (Point){middle.x - toward.x, middle.y - toward.y});
    document_set_stage(document_of(viewer), CAMERA_ZOOM, (vec3s){{zoom, 0, 0}});
    pan(viewer, (Point){toward.x - middle.x, toward.y - middle.y});
}

void navigate_frame(Viewer *viewer) {
    static const StageParam framing[] = {CAMERA_POSITION, CAMERA_TARGET, CAMERA_ZOOM, CAMERA_PAN};
    const Scene *scene = viewer_scene(viewer);
    for (size_t i = 0; i < COUNT_OF(framing); i++) {
        Error error;
        size_t index = scene_stage_index(scene, framing[i]);
        const Value *value = path_is_builtin(scene->preset_path) ? &scene->preset_values[index]
                                                                 : &scene_param(scene, index)->initial;
        viewer_check(viewer, document_set(document_of(viewer), index, value, &error), &error);
    }
}

/* The box is a ball that faces the camera; past its rim the light goes round behind. */
static void aim_light(Viewer *viewer, Box ball) {
    Camera camera = viewer_camera(viewer);
    Point middle = box_center(ball), mouse = viewer->ui.input.mouse;
    float radius = fminf(ball.width, ball.height) / 2, x = (mouse.x - middle.x) / radius,
          y = (middle.y - mouse.y) / radius;
    float away = fmaxf(hypotf(x, y), 1e-6F), angle = fminf(away, 1.8F) * GLM_PI_2f;
    vec3s direction = glms_vec3_scale(camera.back, cosf(angle));
    direction = glms_vec3_muladds(camera.right, sinf(angle) * x / away, direction);
    direction = glms_vec3_muladds(camera.up, sinf(angle) * y / away, direction);
    for (int i = 0; i < 3; i++)
        direction.raw[i] = roundf(direction.raw[i] * 1000) / 1000;
    document_set_stage(document_of(viewer), LIGHT_DIRECTION, direction);
}

static bool is_lit(const Scene *scene) {
    bool has_normal_map = false;
    ARRAY_EACH (const Param, param, scene->effect->params)
        has_normal_map |= param->role == TEXTURE_NORMAL_MAP;
    return has_normal_map || !scene_is_sprite(scene);
}

static void show_light_ball(Viewer *viewer) {
    Box box = {viewer->view.x + MARGIN, viewer->view.y + viewer->view.height - MARGIN - ball_side, ball_side,
               ball_side};
    ImTouch touch = im_touch("light", box, false);
    if (touch.is_held)
        aim_light(viewer, box);
    else if (touch.is_hovered)
        widget_tooltip(&viewer->ui, box, "Drag the light; Ctrl+drag does so anywhere", NULL);

    Camera camera = viewer_camera(viewer);
    vec3s light = glms_vec3_normalize(value_vec3(scene_stage(viewer_scene(viewer), LIGHT_DIRECTION)));
    float x = glms_vec3_dot(light, camera.right), y = glms_vec3_dot(light, camera.up),
          z = glms_vec3_dot(light, camera.back);
    float reach =
        ball_side / 2 * fminf(acosf(glm_clamp(z, -1, 1)) / GLM_PI_2f, 1) / fmaxf(hypotf(x, y), 1e-6F);
    Point middle = box_center(box), sun = {middle.x + x * reach, middle.y - y * reach};
    im_disc(middle, ball_side / 2, INK_SHADE);
    im_outline(box, touch.is_hovered ? INK_FAINT : INK_FIELD_FILLED, ball_side / 2);
    im_line(middle, sun, INK_ACCENT_DIM, 1);
    im_disc(sun, 5, z >= 0 ? INK_ACCENT : INK_ACCENT_DIM);
}

/* Shadertoy's iMouse: the pointer, then where the drag began, negative once the button is up. */
static bool feed_mouse(Viewer *viewer, ImTouch touch) {
    const Scene *scene = viewer_scene(viewer);
    bool is_wanted = false;
    for (size_t i = 0; i < scene->effect->params.count; i++) {
        if (!scene_param(scene, i)->follows_mouse)
            continue;
        is_wanted = true;
        Point mouse = viewer->ui.input.mouse;
        double x = roundf(mouse.x * viewer->window.scale),
               y = roundf((viewer->view.height - mouse.y) * viewer->window.scale);
        const double *old = scene->values[i].numbers;
        double pressed[] = {x, y, x, y}, held[] = {x, y, old[2], -fabs(old[3])},
               released[] = {old[0], old[1], -fabs(old[2]), -fabs(old[3])};
        Value value = {0};
        for (int k = 0; k < scene_param(scene, i)->type->count; k++)
            value.numbers[k] = (touch.is_pressed ? pressed : touch.is_held ? held : released)[k];
        Error error;
        if (touch.is_held || touch.is_clicked)
            viewer_check(viewer, document_set(document_of(viewer), i, &value, &error), &error);
    }
    return is_wanted;
}

void navigate_show(Viewer *viewer) {
    const ImInput *input = &viewer->ui.input;
    Point motion = viewer->ui.mouse_motion;
    if (is_lit(viewer_scene(viewer)) && !viewer->is_panel_hidden)
        show_light_ball(viewer);
    ImTouch touch = im_touch("view", viewer->view, true);
    if (feed_mouse(viewer, touch))
        return;
    if (touch.is_hovered && input->wheel != 0)
        navigate_zoom(viewer, input->wheel, input->mouse);
    if (!touch.is_held || touch.is_pressed || (motion.x == 0 && motion.y == 0))
        return;
    if (input->ctrl)
        aim_light(viewer, viewer->view);
    else if (input->shift || !input->buttons[GLFW_MOUSE_BUTTON_LEFT])
        pan(viewer, motion);
    else
        navigate_orbit(viewer, motion);
}
