// Averages each block of SAMPLES by SAMPLES pixels into one.
#include "screen.glsl"

#ifndef VERTEX
uniform sampler2D u_picture;

void main() {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < SAMPLES * SAMPLES; ++i) {
    sum += texelFetch(u_picture, ivec2(gl_FragCoord.xy) * SAMPLES + ivec2(i % SAMPLES, i / SAMPLES), 0).rgb;
  }
  out_color = vec4(sum / float(SAMPLES * SAMPLES), 1.0);
}
#endif
