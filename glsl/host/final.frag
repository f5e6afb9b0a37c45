#include "backdrop.glsl"
#include "blend.glsl"

// A bake redraws only the moving box. Time stands still outside it in the window too, so the two agree.
#if GLINT_MOVING_BOX
vec4 glint_moving_box();
float glint_is_moving = 0.0;
#undef TIME
#undef TIME_ROLLED
#define TIME (glint_time * glint_is_moving)
#define TIME_ROLLED (glint_time_rolled * glint_is_moving)
#endif

void main() {
#if GLINT_MOVING_BOX
    // Wider by a neighbouring pixel, or a derivative within the box would take in the jump in time.
    vec4 box = glint_moving_box() + vec4(-1.5, -1.5, 1.5, 1.5) * fwidth(glint_v_uv).xyxy;
    glint_is_moving = float(all(lessThanEqual(vec4(box.xy, glint_v_uv), vec4(glint_v_uv, box.zw))));
#endif
    glint_output = glint_finish(glint_premultiplied(glint_shade()));
}
