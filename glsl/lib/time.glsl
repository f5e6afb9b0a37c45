// Motion that stays smooth however long it has run.

// fract(rate * time): how far into its cycle something is that repeats `rate` times a second.
vec4 phase(vec4 rate) {
    return fract(fract(rate * TIME_ROLLED) + rate * TIME);
}

float phase(float rate) {
    return phase(vec4(rate)).x;
}
