// Two textures drift across each other and multiply into smoke.
#include <glint/math.glsl>
#include <glint/time.glsl>

#pragma render_mode blend_disabled if (technique = opaque)
#pragma render_mode cull_disabled if (two_sided)
#pragma render_mode depth_draw_never if (depth_write = false)

// group_uniforms Smoke
uniform float multiplier;        // hint_range(0, 6) hint_label(Density) show_if(USE_TEXTURE) = 2 "Multiplies colour and alpha"
uniform int technique;           // hint_enum(opaque, transparent) "Whether a model's alpha shows"
uniform bool USE_TEXTURE;        // hint_label(Use textures) "Multiply by the two moving layers"
uniform bool USE_VERTEX_COLOR;   // hint_label(Vertex colours) "Multiply by the model's vertex colours"
uniform bool USE_COLOR;          // hint_label(Use colour) "Multiply by the colour"
uniform vec4 color;              // source_color hint_label(Colour) show_if(USE_COLOR) = 1, 1, 1, 1 "The smoke's colour and opacity"

// group_uniforms Motion
uniform vec4 tilingOffset;       // hint_range(-1, 1) hint_rate hint_label(Scroll) show_if(USE_TEXTURE) = 1, 1, 0, 0 "Repeats a second: u and v of the first layer, then of the second; v runs down"
uniform vec4 sineAmpl;           // hint_range(0, 0.5, 0.001) hint_label(Sway) show_if(USE_TEXTURE) = 0.5, 0.5, 0.5, 0.5 "How far each of those sways"
uniform vec4 sineFreq;           // hint_range(0, 20) hint_rate(sway_cycle()) hint_label(Sway rate) show_if(USE_TEXTURE) = 10, 10, 10, 10 "How fast each sways, in radians a second"

// group_uniforms Textures
uniform sampler2D mainTexture;   // hint_default_grey hint_label(Main) show_if(USE_TEXTURE) "The first layer; the subject's colours"
uniform sampler2D detailTexture; // hint_default_grey hint_label(Detail) show_if(USE_TEXTURE) "The second layer"
uniform vec4 tiling;             // hint_range(0, 8) show_if(USE_TEXTURE) = 1, 1, 1, 1 "Repeats in u and v of the first layer, then of the second"
uniform bool FLIP_UV;            // hint_label(Flip v) show_if(USE_TEXTURE) "Turn both layers upside down"

// group_uniforms Drawing
uniform bool two_sided;          // "Draw back faces too"
uniform bool depth_write;        // = true "Near smoke hides what is drawn behind it later"

// A sway of no size has no cycle to wait for.
vec4 sway_cycle() {
    return TAU * vec4(notEqual(sineAmpl, vec4(0.0)));
}

// The UVs of both layers. The parameters are in Cocos's terms, where v runs down from the top.
vec4 layer_uvs(vec2 uv) {
    vec4 downward = vec2(uv.x, FLIP_UV ? uv.y : 1.0 - uv.y).xyxy * tiling;
    downward += phase(tilingOffset) + sin(TAU * phase(sineFreq / TAU)) * sineAmpl;
    return vec4(downward.x, 1.0 - downward.y, downward.z, 1.0 - downward.w);
}

vec4 effect(Surface surface) {
    vec4 smoke = (USE_COLOR ? color : vec4(1.0)) * (USE_VERTEX_COLOR ? surface.color : vec4(1.0));
    if (!USE_TEXTURE)
        return IS_SPRITE ? vec4(smoke.rgb, smoke.a * texture(mainTexture, surface.uv).a) : smoke;
    vec4 uvs = layer_uvs(surface.uv);
    return smoke * multiplier * texture(mainTexture, uvs.xy) * texture(detailTexture, uvs.zw);
}
