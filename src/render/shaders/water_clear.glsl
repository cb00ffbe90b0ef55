// Makes a mirror transparent wherever nothing was drawn in it.
#include "screen.glsl"

#ifndef VERTEX
void main() { out_color = vec4(0.0); }
#endif
