// group_uniforms Shadertoy
uniform vec4 iMouse;         // hint_mouse hint_label(Mouse) "The pointer in pixels, then where the drag began; drag in the view"
uniform sampler2D iChannel0; // hint_default_black hint_label(Channel 0) "The subject's image, unless a file is chosen"
uniform sampler2D iChannel1; // hint_default_black hint_label(Channel 1) "A second texture"
uniform sampler2D iChannel2; // hint_default_black hint_label(Channel 2) "A third texture"
uniform sampler2D iChannel3; // hint_default_black hint_label(Channel 3) "A fourth texture"
// group_uniforms

void glint_measure_channels() {
    iChannelResolution = vec3[4](vec3(textureSize(iChannel0, 0), 1), vec3(textureSize(iChannel1, 0), 1),
                                 vec3(textureSize(iChannel2, 0), 1), vec3(textureSize(iChannel3, 0), 1));
}
