// Runs a single-pass Shadertoy shader. Every other name here starts with glint_, to keep out of its way.
#include "pixel.glsl"

#define HW_PERFORMANCE 1

float iTime, iTimeDelta, iFrameRate, iSampleRate;
int iFrame;
vec3 iResolution;
vec4 iDate;
float iChannelTime[4];
vec3 iChannelResolution[4];

void glint_measure_channels();
void mainImage(out vec4 fragColor, in vec2 fragCoord);

void main() {
    iTime = glint_time;
    iFrameRate = 60.0;
    iTimeDelta = 1.0 / iFrameRate;
    iFrame = int(round(iTime * iFrameRate));
    iSampleRate = 44100.0;
    iResolution = vec3(glint_resolution, 1.0);
    iDate = vec4(2000.0, 0.0, 1.0, iTime); // a fixed day, so that a shot is the same every time
    iChannelTime = float[4](iTime, iTime, iTime, iTime);
    glint_measure_channels();

    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    glint_output = vec4(color.rgb, 1.0);
}
