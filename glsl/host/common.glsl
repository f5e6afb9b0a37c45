precision highp float;
precision highp int;
precision highp sampler2D;

uniform float glint_time;        // seconds
uniform float glint_time_rolled; // seconds taken off glint_time to keep it precise; 0 will do
uniform vec2 glint_resolution;   // of the frame, in pixels
uniform vec2 glint_corner;       // the frame's bottom left within the window; 0 will do
