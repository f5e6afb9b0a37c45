#include "render/pass.h"

#include "render/uniforms.h"

void pass_aim(const Pass *pass, GLuint program, GLuint framebuffer, int x, int y) {
    const Rect *frame = &pass->view->frame;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(x, y, frame->width, frame->height);
    uniforms_set_scene(program, pass->scene, &pass->renderer->resources.outfit.subject);
    program_set_floats(program, "glint_time", 1, &pass->time);
    program_set_floats(program, "glint_time_rolled", 1, &pass->time_rolled);
    program_set_floats(program, "glint_resolution", 2, (float[]){(float)frame->width, (float)frame->height});
    program_set_floats(program, "glint_corner", 2, (float[]){(float)x, (float)y});
    program_set_floats(program, "glint_checker_size", 1, (float[]){(float)pass->view->checker_size});
    program_set_floats(program, "glint_eye", 3, pass->camera.position.raw);
    program_set_floats(program, "glint_origin", 3, pass->camera.origin.raw);
    program_set_matrix(program, "glint_to_clip", 4, pass->camera.to_clip.raw[0]);
}
